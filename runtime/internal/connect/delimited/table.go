package delimited

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/locate"
)

// findTable returns the first line of a file's table, which is its header or else its first row,
// and the file's settings with the quote and the lack of a header if those were found.
func findTable(in *connect.Input, file model.File) (locate.Outline, model.File, error) {
	records, start, err := locateTable(in, file)
	if err == nil && file.Quote == "" && isSingleQuoted(records[start]) {
		file.Quote = "'"
		records, start, err = locateTable(in, file)
	}
	if err != nil {
		return locate.Outline{}, file, err
	}
	if in.MayLackHeader && !locate.StartsWithHeader(locate.CellsOf(records[start:])) {
		// With no header to mark the table's start, only a line with no separator is surely not a row.
		file.Header = model.NoHeader
		start = slices.IndexFunc(records, func(r locate.Outline) bool {
			return r.Width > 1 || records[start].Width == 1
		})
	}
	records[start].Titles += start
	return records[start], file, nil
}

func isSingleQuoted(o locate.Outline) bool {
	return o.Filled > 1 && !slices.ContainsFunc(o.Cells, func(cell string) bool {
		return len(cell) < 2 || cell[0] != '\'' || cell[len(cell)-1] != '\''
	})
}

// locateTable returns the first records under the likeliest delimiter, and the place among them of the table's first.
func locateTable(in *connect.Input, file model.File) (records []locate.Outline, start int, err error) {
	s, err := rescan(in, file)
	if err != nil {
		return nil, 0, err
	}
	var best, lone []locate.Outline
	bestWidth, bestCount := 0, 0
	for _, delimiter := range s.delimiters {
		records, err := outlines(in, file, delimiter)
		if err != nil {
			return nil, 0, err
		}
		if len(records) == 0 {
			return nil, 0, connect.ErrNoColumns
		}
		records = locate.WithoutComments(records)
		width, count := usualShape(records)
		// Commas are common inside values, so another delimiter that does as well is the real one.
		if count > bestCount || count > 0 && count == bestCount && best[0].Delimiter == "," {
			best, bestWidth, bestCount = records, width, count
		}
		if lone == nil || countSplit(records) < countSplit(lone) {
			lone = records
		}
	}
	switch {
	case best == nil:
		return lone, 0, nil
	case file.Header == model.NoHeader:
		return best, slices.IndexFunc(best, func(r locate.Outline) bool { return r.Width > 1 }), nil
	}
	at := locate.FindHeader(best, bestWidth)
	if at == 1 && best[0].Width == 1 && !best[0].BlankAfter && best[1].IsOneValue() && countSplit(lone) == 0 {
		return lone, 0, nil
	}
	return best, at, nil
}

// outlines describes the first records that are not blank.
func outlines(in *connect.Input, file model.File, delimiter string) ([]locate.Outline, error) {
	s, err := rescan(in, file)
	if err != nil {
		return nil, err
	}
	s.delimiter, s.skipsSpace = []byte(delimiter), file.Delimiter == ""
	var records []locate.Outline
	for size := 0; err == nil && len(records) < 2*locate.HeaderLines && size < connect.MaxRecordBytes; size += s.Size {
		record := locate.Outline{Delimiter: delimiter, Line: s.Line, Width: 1, Reach: 1}
		switch err = s.peek(); {
		case isEndless(err):
			records, err = append(records, record), s.SkipLine()
		case err != nil:
		case !s.isBlank():
			record.IsComment = locate.CommentStart.Match(s.text)
			if !s.strayText {
				record.SetCells(s.cells())
				record.Spaced = max(record.Spaced, s.spaced)
			}
			records = append(records, record)
			s.Advance()
		default:
			if len(records) > 0 {
				records[len(records)-1].BlankAfter = true
			}
			s.Advance()
		}
	}
	if connect.IsEnd(err) {
		return records, nil
	}
	return records, err
}

func countSplit(records []locate.Outline) int {
	return locate.CountRecords(records, func(r locate.Outline) bool { return r.Width > 1 })
}

// usualShape returns the commonest width above one and how many records have it.
// The count is 0 unless the delimiter splits most of the records from the first of those on.
func usualShape(records []locate.Outline) (width, count int) {
	counts := map[int]int{}
	for _, record := range records {
		counts[record.Width]++
		if record.Width > 1 && counts[record.Width] >= count {
			width, count = record.Width, counts[record.Width]
		}
	}
	first := slices.IndexFunc(records, func(r locate.Outline) bool { return r.Width == width })
	if first < 0 || 2*countSplit(records[first:]) <= len(records)-first {
		return 0, 0
	}
	// One split line at the end of a list is a value that happens to hold the delimiter.
	if countSplit(records) == 1 && first > 0 && !records[first-1].BlankAfter {
		return 0, 0
	}
	return width, count
}
