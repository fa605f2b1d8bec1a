package xlsx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/locate"
)

// locate returns the table on the one sheet that has it. If all are empty it returns [io.EOF].
func (b *book) locate(sheets []worksheet, file model.File, fields []connect.Field) (sheetTable, error) {
	var nearest *locate.Candidate
	missing := io.EOF
	for i, sheet := range sheets {
		table, search, err := b.tableOn(sheet, file, fields)
		switch {
		case err == nil:
			return table, b.checkAlone(table, sheets[i+1:], file, fields)
		case connect.IsEnd(err):
		case search == nil || search.IsFound():
			return sheetTable{}, inSheet(sheet, err)
		case search.Best.IsBetterThan(nearest):
			nearest, missing = search.Best, inSheet(sheet, err)
		}
	}
	if !connect.IsEnd(missing) && len(b.sheets) > 1 {
		missing = fmt.Errorf("%w. The workbook has the sheets %s", missing, connect.QuotedList(b.sheetNames()))
	}
	return sheetTable{}, missing
}

// checkAlone refuses a table if one of the later sheets has rows that fit as well.
func (b *book) checkAlone(table sheetTable, later []worksheet, file model.File, fields []connect.Field) error {
	continued, err := b.continuations(table.sheet, excelize.TotalRows)
	if err != nil {
		return inSheet(table.sheet, err)
	}
	names := []string{table.sheet.name}
	for _, sheet := range later {
		if slices.Contains(continued, sheet) {
			continue
		}
		if fits, err := b.fitsAsWell(sheet, table, file, fields); err != nil {
			return inSheet(sheet, err)
		} else if fits {
			names = append(names, sheet.name)
		}
	}
	if len(names) > 1 {
		return model.Errorf("the sheets %s all fit the source's ports: %v to the one to read. "+
			"To read several, give each its own source", connect.QuotedList(names), model.Set(model.FieldSheet, ""))
	}
	return nil
}

func (b *book) fitsAsWell(sheet worksheet, table sheetTable, file model.File, fields []connect.Field) (bool, error) {
	rival, search, err := b.tableOn(sheet, file, fields)
	if err != nil {
		// A sheet that is of no use need not be readable.
		return search != nil && search.IsFound(), nil
	}
	if countAbsent(rival) > countAbsent(table) {
		return false, nil
	}
	if file.Header == model.NoHeader {
		// With no names to go by, a sheet fits if it has values for all the ports.
		rows, err := b.head(sheet, file.Skip, locate.HeaderLines)
		isWide := func(row []string) bool { return len(row) >= len(fields) }
		if err != nil || isProse(rows) || !slices.ContainsFunc(rows, isWide) {
			return false, err
		}
	}
	return b.hasRows(rival, file)
}

func countAbsent(table sheetTable) int {
	return len(slices.DeleteFunc(slices.Clone(table.Positions), func(position int) bool {
		return position != locate.Absent
	}))
}

// notesSheetName matches the usual names of a sheet that describes the data, or sums it up.
var notesSheetName = lazyregexp.New(`(?i)^\PL*(read ?me|notes?|cover( ?(sheet|page))?|title( page)?|about|` +
	`info(rmation)?|intro(duction)?|instructions?|help|(table of )?contents|index|legend|meta ?data|disclaimer|` +
	`summary|overview|dashboard|(data )?dictionary|definitions|glossary|change ?log)\PL*$`)

// likeliestSheet returns the first sheet that is neither empty nor notes, or else the first that is not empty,
// with its first rows.
func (b *book) likeliestSheet(sheets []worksheet, file model.File) (worksheet, [][]string, error) {
	var chosen worksheet
	var chosenRows [][]string
	for _, sheet := range sheets {
		rows, err := b.head(sheet, file.Skip, 2*locate.HeaderLines)
		isBlank := leftEdge(rows) == excelize.MaxColumns
		if err == nil && isBlank {
			err = b.checkEmpty(sheet, file)
		}
		isNotes := isProse(rows) || notesSheetName().MatchString(sheet.name)
		switch {
		case err != nil && (chosenRows == nil || !errors.Is(err, errStartsLow)):
			return worksheet{}, nil, inSheet(sheet, err)
		case isBlank:
		case !isNotes && (chosenRows == nil || len(locate.NonBlank(slices.Concat(rows...))) > 1):
			return sheet, rows, nil
		case chosenRows == nil, isProse(chosenRows) && !isProse(rows) && isNotes:
			chosen, chosenRows = sheet, rows
		}
	}
	if chosenRows == nil {
		return worksheet{}, nil, connect.ErrNoColumns
	}
	return chosen, chosenRows, nil
}

// isProse tells a cover or a page of notes from a table. It has a few lines of one cell, or of a label that ends
// with a colon and its value. One of them is such a pair or a sentence, or else the first is a phrase.
func isProse(rows [][]string) bool {
	const mostLines, sentenceWords, phraseWords = 20, 4, 3
	lines, hasSentence := 0, false
	for _, row := range rows {
		cells := locate.NonBlank(row)
		if len(cells) == 0 {
			continue
		}
		isLabel := strings.HasSuffix(strings.TrimSpace(cells[0]), ":")
		lines++
		if len(cells) > 2 || len(cells) == 2 && !isLabel {
			return false
		}
		words := len(strings.Fields(cells[0]))
		hasSentence = hasSentence || words >= sentenceWords || lines == 1 && words >= phraseWords || len(cells) == 2
	}
	return lines <= mostLines && hasSentence
}

// otherSheets names the sheets that have values, hidden ones too, other than the chosen one and its continuations.
func (b *book) otherSheets(chosen worksheet) (names []string) {
	continued, _ := b.continuations(chosen, excelize.TotalRows) // They have just been read.
	for _, sheet := range b.sheets {
		if sheet != chosen && !slices.Contains(continued, sheet) && b.checkEmpty(sheet, model.File{}) != nil {
			names = append(names, sheet.name)
		}
	}
	return names
}
