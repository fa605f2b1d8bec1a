package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

const (
	linksNamespace  = "http://schemas.openxmlformats.org/package/2006/relationships"
	strictNamespace = "http://purl.oclc.org/ooxml/spreadsheetml/main"
)

// mainSections are the first children of a workbook's main part, in the order that the schema demands.
var mainSections = []string{
	"fileVersion", "fileSharing", "workbookPr", "AlternateContent", "revisionPtr", "workbookProtection", "bookViews",
	"sheets", "functionGroups", "externalReferences", "definedNames", "calcPr",
}

// targetBook is the workbook that a target's sheet goes into. It takes care of everything but that sheet's cells.
type targetBook struct {
	*book
	edit *packageEdit
	// root is the main part, and rootLinks are its links.
	root, rootLinks *etree.Element
	styleSheet      *styleSheet
	references      *references

	// name is that of the target's sheet. Its header is nil if it has none.
	name   string
	header []string
	// replaced has the old sheet of that name and its continuations, and written the new ones so far.
	replaced, written []worksheet
	// table, if there is one, is to cover the first sheet.
	table *excelTable
}

func openTargetBook(out connect.Output, sheetRows int) (*targetBook, error) {
	base, err := baseBook(out, sheetRows)
	if err != nil {
		return nil, err
	}
	t := &targetBook{book: base, name: targetSheet(out.File)}
	if out.File.Header == model.WithHeader {
		t.header = connect.NamesOf(out.Fields)
	}
	if err := t.openParts(sheetRows); err != nil {
		return nil, cannotKeepError(err)
	}
	if err := t.dropReplaced(); err != nil {
		return nil, err
	}
	tables, err := t.excelTables()
	if err == nil {
		err = t.readReferences(tables)
	}
	if err != nil {
		return nil, cannotKeepError(err)
	}
	return t, t.chooseTable(tables)
}

func (t *targetBook) openParts(sheetRows int) (err error) {
	t.edit, err = newPackageEdit(t.parts)
	if err != nil {
		return err
	}
	t.root, err = t.edit.change(t.main)
	if err != nil {
		return err
	}
	t.rootLinks, err = t.edit.change(linksPart(t.main))
	if err != nil {
		return err
	}
	if old, found := t.find(t.name); found {
		continued, err := t.continuations(old, sheetRows)
		if err != nil {
			return err
		}
		t.name, t.replaced = old.name, append([]worksheet{old}, continued...)
	}
	part := targetOf(t.links, "styles")
	if part == "" {
		part = t.edit.reserve(t.folder()+"styles%d.xml", "styles")
		t.edit.create(part, "styleSheet", t.namespace())
		addLink(t.rootLinks, t.linkNamespace()+"/styles", t.main, part)
	}
	styles, err := t.edit.change(part)
	if err == nil {
		t.styleSheet = newStyleSheet(styles)
	}
	return err
}

func (t *targetBook) readReferences(tables []excelTable) (err error) {
	wanted := map[string]bool{}
	for _, tab := range t.tabs {
		wanted[sheetReference(tab)] = true
	}
	for _, table := range tables {
		wanted[strings.ToLower(table.name)] = true
	}
	for name := range t.root.FindElementsSeq("definedNames/definedName") {
		wanted[strings.ToLower(name.SelectAttrValue("name", ""))] = true
	}
	t.references, err = t.findReferences(wanted, t.edit.omitted)
	if err != nil {
		return err
	}
	for _, table := range tables {
		t.references.addDependent(sheetReference(table.sheet), strings.ToLower(table.name))
	}
	return nil
}

func (t *targetBook) folder() string { return strings.TrimSuffix(t.main, path.Base(t.main)) }

// namespace is that of the workbook's own parts, and linkNamespace that of its links. Strict workbooks have others.
func (t *targetBook) namespace() string {
	if t.root.NamespaceURI() == strictNamespace {
		return strictNamespace
	}
	return "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
}

func (t *targetBook) linkNamespace() string {
	if t.namespace() == strictNamespace {
		return "http://purl.oclc.org/ooxml/officeDocument/relationships"
	}
	return "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
}

func (t *targetBook) section(name string) *etree.Element {
	return ensureElement(t.root, name, mainSections[:slices.Index(mainSections, name)]...)
}

// startSheet makes room for the target's next sheet, and returns its name in the archive and its opening tags.
func (t *targetBook) startSheet() (part, opening string, err error) {
	opening = fmt.Sprintf(`%s<worksheet xmlns=%q>`, xml.Header, t.namespace())
	if len(t.written) >= len(t.replaced) {
		part, err = t.addSheet(sheetName(t.name, len(t.written)+1))
		return part, opening, err
	}
	sheet := t.replaced[len(t.written)]
	t.written = append(t.written, sheet)
	codeName, err := t.codeName(sheet)
	if err != nil {
		return "", "", err
	}
	if codeName != "" {
		opening += `<sheetPr codeName="` + html.EscapeString(codeName) + `"/>`
	}
	return t.parts[partKey(sheet.part)].Name, opening, nil
}

func (t *targetBook) addSheet(name string) (part string, err error) {
	if len(t.written) > 0 && name == t.name {
		return "", model.Errorf("the rows continue in a sheet %q, but the first sheet has that name: "+
			"%v to another name", name, model.Set(model.FieldSheet, ""))
	}
	if slices.ContainsFunc(t.tabs, func(tab string) bool { return strings.EqualFold(tab, name) }) {
		return "", model.Errorf("the rows need a sheet %q, but the workbook has a chart or another sheet of that "+
			"name: rename that one, or %v to another name", name, model.Set(model.FieldSheet, ""))
	}
	part = t.edit.reserve(t.folder()+"worksheets/sheet%d.xml", "worksheet")
	sheets := t.section("sheets")
	addElement(sheets, "sheet", "name", name, "sheetId", strconv.Itoa(nextNumber(sheets, "sheetId", 1)),
		"xmlns:r", t.linkNamespace(), "r:id", addLink(t.rootLinks, t.linkNamespace()+"/worksheet", t.main, part))
	t.written = append(t.written, worksheet{name: name, part: part})
	return strings.TrimPrefix(part, "/"), nil
}

// endSheet returns what follows the cells of the current sheet, which has that many rows.
func (t *targetBook) endSheet(rows int) string {
	if t.table == nil || len(t.written) > 1 {
		return "</worksheet>"
	}
	return t.addTable(t.written[0], rows) + "</worksheet>"
}

// hasReferencedLeftover reports whether a formula refers to an old continuation that the new rows do not reach.
// That one must stay, though with no rows.
func (t *targetBook) hasReferencedLeftover() bool {
	return slices.ContainsFunc(t.leftovers(), func(sheet worksheet) bool {
		return t.references.isUsed[sheetReference(sheet.name)]
	})
}

func (t *targetBook) leftovers() []worksheet {
	return t.replaced[min(len(t.written), len(t.replaced)):]
}

// finish adds every part but the written sheets to the archive.
func (t *targetBook) finish(archive *zip.Writer) error {
	var changed []string
	for _, sheet := range t.replaced {
		changed = append(changed, sheetReference(sheet.name))
		// The sheet's filter is gone, and with it the hidden name of its range.
		t.removeLocalNames(t.tabPlace(sheet), "_xlnm._FilterDatabase")
	}
	for _, sheet := range t.leftovers() {
		t.removeTab(sheet)
	}
	// A sheet's frozen header belongs to the workbook's first view.
	ensureElement(t.section("bookViews"), "workbookView")
	if err := t.askToRecalculate(); err != nil {
		return err
	}
	// Programs that do not calculate, this one among them, must not find the results of the old rows.
	affected, filters := t.references.affectedBy(changed), map[string]func(io.Writer) error{}
	for _, sheet := range t.sheets {
		if affected[sheetReference(sheet.name)] {
			filters[partKey(sheet.part)] = func(to io.Writer) error {
				return t.parts.copyWithoutResults(to, sheet.part)
			}
		}
	}
	if texts := targetOf(t.links, "sharedStrings"); len(t.replaced) > 0 && texts != "" {
		filters[partKey(texts)] = func(to io.Writer) error { return t.references.texts.copyUsed(to, t.parts, texts) }
	}
	return t.edit.save(archive, filters)
}

// askToRecalculate has Excel work out the formulas and pivot tables again when it opens the workbook.
func (t *targetBook) askToRecalculate() error {
	if t.references.hasFormulas && !t.isUncalculated {
		t.section("calcPr").CreateAttr("fullCalcOnLoad", "1")
		t.section("calcPr").CreateAttr("calcCompleted", "0")
	}
	for _, link := range t.links {
		if link.role != "pivotCacheDefinition" {
			continue
		}
		cache, err := t.edit.change(link.target)
		if err != nil {
			return err
		}
		if cache.FindElement("cacheSource/worksheetSource") != nil {
			cache.CreateAttr("refreshOnLoad", "1")
		}
	}
	return nil
}
