package xlsx

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
)

// excelTable is a range that Excel's "Format as Table" has named, so that formulas can say Orders[Amount].
type excelTable struct {
	part, name, sheet string
	root              *etree.Element
}

func (b *book) excelTables() (tables []excelTable, err error) {
	for _, sheet := range b.sheets {
		links, err := b.parts.optionalRelations(sheet.part)
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			if link.role != "table" {
				continue
			}
			document, err := b.parts.document(link.target)
			if err != nil {
				return nil, err
			}
			root := document.Root()
			tables = append(tables, excelTable{link.target, root.SelectAttrValue("displayName", ""), sheet.name, root})
		}
	}
	slices.SortFunc(tables, func(a, b excelTable) int { return strings.Compare(a.part, b.part) })
	return tables, nil
}

// columnIDs returns the id of each column, by its name in lower case.
func (t excelTable) columnIDs() map[string]int {
	ids := map[string]int{}
	for column := range t.root.FindElementsSeq("tableColumns/tableColumn") {
		name := unescapeCell([]byte(column.SelectAttrValue("name", "")))
		ids[strings.ToLower(string(name))] = numberAttribute(column, "id")
	}
	return ids
}

// fits reports whether a table with that header is valid, and has every column that formulas may refer to.
func (t excelTable) fits(header []string) bool {
	const longestName = 255
	lacking, seen := t.columnIDs(), map[string]bool{}
	for _, name := range header {
		name = strings.ToLower(name)
		if name == "" || seen[name] || utf8.RuneCountInString(name) > longestName {
			return false
		}
		seen[name] = true
		delete(lacking, name)
	}
	return len(header) > 0 && len(lacking) == 0
}

// chooseTable finds the table of the replaced sheet that can cover the new rows. Any other one is dropped, unless
// something refers to it: Excel takes a reference to a table that is gone for damage.
func (t *targetBook) chooseTable(tables []excelTable) error {
	for _, table := range tables {
		at := slices.IndexFunc(t.replaced, func(sheet worksheet) bool { return sheet.name == table.sheet })
		number := tableNumberReference(table.root.SelectAttrValue("id", ""))
		switch {
		case at < 0:
		case at == 0 && t.table == nil && table.fits(t.header):
			t.table = &table
		case t.references.isUsed[strings.ToLower(table.name)] || t.references.isUsed[number]:
			return model.Errorf("the workbook refers to the table %q on sheet %q, "+
				"but the target's header does not have all of its columns: "+
				"give the target those columns, or %v to another name",
				table.name, table.sheet, model.Set(model.FieldSheet, ""))
		}
	}
	return nil
}

var cellLineBreaks = strings.NewReplacer("\n", "_x000a_", "\r", "_x000d_", "\t", "_x0009_")

// addTable writes the chosen table again over that many rows of the sheet, and returns what the sheet must say of it.
func (t *targetBook) addTable(sheet worksheet, rows int) string {
	old := t.table.root
	// A table has at least one row below its header.
	corner, _ := excelize.CoordinatesToCellName(len(t.header), max(rows, 2)) // The sheet has held them.
	part := t.edit.reserve(t.folder()+"tables/table%d.xml", "table")
	root := t.edit.create(part, "table", t.namespace())
	for _, name := range []string{"id", "name", "displayName"} {
		root.CreateAttr(name, old.SelectAttrValue(name, t.table.name))
	}
	root.CreateAttr("ref", "A1:"+corner)
	addElement(root, "autoFilter", "ref", "A1:"+corner)
	columns := addElement(root, "tableColumns", "count", strconv.Itoa(len(t.header)))
	ids, newID := t.table.columnIDs(), nextNumber(ensureElement(old, "tableColumns"), "id", 1)
	for i, name := range t.header {
		id, known := ids[strings.ToLower(name)]
		if !known {
			id = newID + i
		}
		addElement(columns, "tableColumn",
			"id", strconv.Itoa(id), "name", cellLineBreaks.Replace(string(escapeCell([]byte(name)))))
	}
	if style := old.SelectElement("tableStyleInfo"); style != nil {
		style.Space = ""
		root.AddChild(style)
	}
	links := t.edit.create(linksPart(sheet.part), "Relationships", linksNamespace)
	id := addLink(links, t.linkNamespace()+"/table", sheet.part, part)
	return fmt.Sprintf(`<tableParts count="1"><tablePart xmlns:r=%q r:id=%q/></tableParts>`, t.linkNamespace(), id)
}
