package connect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
)

// inspectWorkbook sketches the first sheet that has a table, or else the first that has anything on it.
func inspectWorkbook(ctx context.Context, in *input) (Sketch, error) {
	b, err := loadBook(in.handle)
	if isEnd(err) {
		return Sketch{}, errNoColumns
	} else if err != nil {
		return Sketch{}, err
	}
	sheets, err := b.candidates(in.file.Sheet)
	if err != nil {
		return Sketch{}, err
	}
	var cover *worksheet
	var coverRows [][]string
	for _, sheet := range sheets {
		rows, err := b.head(sheet, in.file.Skip, 2*headerLines)
		switch {
		case err != nil:
		case leftEdge(rows) == excelize.MaxColumns:
			err = b.checkEmpty(sheet, in.file)
		case cover == nil && isProse(rows):
			cover, coverRows = &sheet, rows
		case cover == nil || slices.ContainsFunc(rows, func(cells []string) bool { return len(filled(cells)) > 1 }):
			sketch, err := b.sketch(ctx, sheet, rows, in)
			if cover != nil {
				sketch.Notes = append(sketch.Notes, fmt.Sprintf("sheet %q was passed over, as it looks like notes", cover.name))
			}
			return sketch, inSheet(sheet, err)
		}
		if err != nil {
			return Sketch{}, inSheet(sheet, err)
		}
	}
	if cover == nil {
		return Sketch{}, errNoColumns
	}
	sketch, err := b.sketch(ctx, *cover, coverRows, in)
	return sketch, inSheet(*cover, err)
}

// isProse tells a cover or a page of notes from a table: it has a few lines of one cell each, and a sentence among them.
func isProse(rows [][]string) bool {
	const mostLines, leastWords = 20, 4
	var lines []string
	for _, cells := range rows {
		if len(filled(cells)) > 1 {
			return false
		}
		lines = append(lines, filled(cells)...)
	}
	return len(lines) <= mostLines && slices.ContainsFunc(lines, func(line string) bool { return len(strings.Fields(line)) >= leastWords })
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}

// sketch makes a source of a sheet that starts with these rows.
func (b *book) sketch(ctx context.Context, sheet worksheet, rows [][]string, in *input) (Sketch, error) {
	file := in.file
	left, inset := leftEdge(rows), make([][]string, len(rows))
	for i, cells := range rows {
		inset[i] = cells[min(left, len(cells)):]
	}
	start, isHeader := findTableStart(inset)
	line := int64(file.Skip + start + 1)
	if len(b.sheets) > 1 {
		file.Sheet = sheet.name
	}
	table := sheetTable{sheet: sheet, layout: layout{width: excelize.MaxColumns}, above: line - 1}
	var header []string
	if file.Header == model.WithHeader && (isHeader || !in.mayLackHeader) {
		// A header of two rows has its lower one filled in from the cells that are merged downwards.
		table.above, table.left = b.headerEnd(sheet, line), leftEdge(rows[start:])
		if lower := start + int(table.above-line); lower < len(rows) && len(rows[lower]) > 0 {
			start, line = lower, table.above
		}
		header = rows[start]
	} else {
		file.Header, file.Skip = model.NoHeader, int(table.above)
	}
	k := newSketcher(file)
	width, err := b.takeTable(ctx, k, table, header, file)
	if err != nil {
		return Sketch{}, err
	}
	sketch := k.sketch()
	sketch.Ports = sketch.Ports[table.left:width]
	if found, err := b.locate([]worksheet{sheet}, sketch.File, fieldsOfPorts(sketch.Ports)); err != nil || found.above != table.above {
		sketch.File.Skip = int(line) - 1
	}
	return sketch, nil
}

// takeTable shows the sketcher every value of a table and its continuations, and returns how many columns there are.
func (b *book) takeTable(ctx context.Context, k *sketcher, table sheetTable, header []string, file model.File) (width int, err error) {
	for _, name := range header {
		width = k.addColumn(name) + 1
	}
	var buffer [64]byte
	for first, number, goesOn := table.sheet, 2, true; goesOn; number++ {
		rows, err := b.openRows(table, file)
		if err != nil {
			return 0, err
		}
		for err = rows.next(); err == nil && ctx.Err() == nil; err = rows.next() {
			for width < len(rows.cells) {
				width = k.addColumn("") + 1
			}
			for i, cell := range rows.cells {
				k.takeDatum(i, b.datumOf(cell, model.String, buffer[:]), model.Double)
			}
		}
		if isEnd(err) {
			err = nil
		}
		if err = errors.Join(err, ctx.Err(), rows.Close()); err != nil {
			return 0, err
		}
		table.sheet, goesOn = rows.continuation(first, number)
		table.above = int64(min(len(header), 1))
	}
	return width, nil
}
