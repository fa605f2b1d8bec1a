package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

// targetSheet returns the name of the sheet that a workbook target writes. Excel ignores the case of such names.
func targetSheet(file model.File) string { return cmp.Or(file.Sheet, firstSheet) }

// baseBook returns the workbook that a target puts its sheet into: the old one, or else a blank one.
func baseBook(out connect.Output, sheetRows int) (*book, error) {
	if out.Existing == nil || out.Existing.Size() == 0 {
		return blankBook(out.File)
	}
	old, err := readBook(out.Existing)
	switch {
	case out.File.Sheet == "" && errors.Is(err, errNotWorkbook):
		return blankBook(out.File)
	case err != nil:
		return nil, cannotKeepError(err)
	case out.File.Sheet != "":
		return old, nil
	}
	// With no sheet named, a workbook of one table is replaced like any other file.
	continued, err := old.continuations(old.sheets[0], sheetRows)
	switch {
	case err != nil:
		return nil, cannotKeepError(err)
	case len(old.tabs) == 1+len(continued) && targetOf(old.links, "vbaProject") == "":
		return blankBook(out.File)
	case !slices.ContainsFunc(old.tabs, func(tab string) bool { return strings.EqualFold(tab, firstSheet) }):
		return nil, model.Errorf("the workbook has the sheets %s, which would be lost: "+
			"%v to the one to replace, or to a new name", connect.QuotedList(old.tabs), model.Set(model.FieldSheet, ""))
	}
	return old, nil
}

func cannotKeepError(err error) error {
	if errors.Is(err, errNotWorkbook) {
		err = errors.New("it is not an .xlsx workbook, or is incomplete")
	}
	return fmt.Errorf("the file's other sheets cannot be kept, so move it away or write to another path: %w", err)
}

func blankBook(file model.File) (*book, error) {
	blank := excelize.NewFile()
	if file.Extension() == ".xlsm" {
		// Excel refuses a workbook whose content type is not that of its extension.
		blank.Path = "blank.xlsm"
	}
	var packed bytes.Buffer
	if err := errors.Join(blank.SetSheetName(firstSheet, targetSheet(file)), blank.Write(&packed)); err != nil {
		return nil, err
	}
	return readBook(io.NewSectionReader(bytes.NewReader(packed.Bytes()), 0, int64(packed.Len())))
}

// continuations returns the sheets that go on from a full one. After a sheet that is not full, a name such as
// "Data (2)" is that of a copy which somebody made.
func (b *book) continuations(first worksheet, sheetRows int) (sheets []worksheet, err error) {
	for last := first; ; {
		next, found := b.find(sheetName(first.name, len(sheets)+2))
		if !found || next == first {
			return sheets, nil
		}
		if rows, err := b.lastRow(last); err != nil || rows < sheetRows {
			return sheets, err
		}
		sheets, last = append(sheets, next), next
	}
}

// lastRow returns the number of the last row that has a value.
func (b *book) lastRow(sheet worksheet) (int, error) {
	var row, filledRow xmlTag
	err := b.parts.eachTag(sheet.part, func(tag xmlTag) {
		switch name, isClosing := tag.name(); {
		case isClosing:
		case string(name) == "row":
			row = append(row[:0], tag...)
		case string(name) == "v", string(name) == "is":
			filledRow = append(filledRow[:0], row...)
		}
	})
	number, _ := strconv.Atoi(filledRow.attribute("r")) // A sheet with no value has no such row.
	return number, err
}

// codeName returns the name by which macros know a sheet.
func (b *book) codeName(sheet worksheet) (string, error) {
	content, err := b.parts.open(sheet.part, maxSheetBytes)
	if err != nil {
		return "", err
	}
	defer func() { _ = content.Close() }() // It was only read.
	head, err := io.ReadAll(io.LimitReader(content, connect.BlockBytes))
	for tag := range bytes.SplitSeq(head, []byte("<")) {
		if name, _ := xmlTag(tag).name(); string(name) == "sheetPr" {
			return xmlTag(tag).attribute("codeName"), nil
		}
	}
	return "", damaged(err)
}

// dropReplaced omits the replaced sheets, with the drawings, comments and tables that only they use.
func (t *targetBook) dropReplaced() error {
	replaced := map[string]bool{}
	for _, sheet := range t.replaced {
		replaced[partKey(sheet.part)] = true
	}
	kept, err := t.parts.reachable("/", replaced)
	if err != nil {
		return err
	}
	for _, sheet := range t.replaced {
		own, err := t.parts.reachable(sheet.part, kept)
		if err != nil {
			return err
		}
		if err := t.checkReplaceable(sheet); err != nil {
			return err
		}
		for key := range own {
			if !kept[key] {
				t.edit.omit(key)
			}
		}
		t.edit.omitted[partKey(sheet.part)], t.edit.omitted[partKey(linksPart(sheet.part))] = true, true
	}
	// The order of calculation lists cells that are gone. Excel makes it again.
	for id, link := range t.links {
		if link.role == "calcChain" {
			t.unlink(id)
		}
	}
	others := maps.Clone(t.parts)
	maps.DeleteFunc(others, func(key string, _ *zip.File) bool { return t.edit.omitted[key] })
	return others.checkUnpackedSize(t.size)
}

// checkReplaceable refuses a sheet with something that other parts of the workbook cannot do without.
func (t *targetBook) checkReplaceable(sheet worksheet) error {
	links, err := t.parts.optionalRelations(sheet.part)
	if targetOf(links, "pivotTable")+targetOf(links, "slicer")+targetOf(links, "timeline") != "" {
		return model.Errorf("sheet %q has a pivot table or a slicer, which would be lost: "+
			"move that to another sheet, or %v to another name", sheet.name, model.Set(model.FieldSheet, ""))
	}
	return err
}
