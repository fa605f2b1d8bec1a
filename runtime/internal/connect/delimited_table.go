package connect

import (
	"slices"

	"mapwright/model"
)

// findTable returns the first line of a file's table, which is its header or else its first row,
// and the file's settings with the quote and the lack of a header if those were found.
func findTable(in *input, file model.File) (outline, model.File, error) {
	records, start, err := locateTable(in, file)
	if err == nil && file.Quote == "" && isSingleQuoted(records[start]) {
		file.Quote = "'"
		records, start, err = locateTable(in, file)
	}
	if err != nil {
		return outline{}, file, err
	}
	if in.mayLackHeader && !startsWithHeader(cellsOf(records[start:])) {
		// With no header to mark the table's start, only a line with no separator is surely not a row.
		file.Header = model.NoHeader
		start = slices.IndexFunc(records, func(r outline) bool { return r.width > 1 || records[start].width == 1 })
	}
	records[start].titles += start
	return records[start], file, nil
}

func isSingleQuoted(o outline) bool {
	return o.filled > 1 && !slices.ContainsFunc(o.cells, func(cell string) bool {
		return len(cell) < 2 || cell[0] != '\'' || cell[len(cell)-1] != '\''
	})
}

// locateTable returns the first records under the likeliest delimiter, and the place among them of the table's first.
func locateTable(in *input, file model.File) (records []outline, start int, err error) {
	s, err := rescan(in, file)
	if err != nil {
		return nil, 0, err
	}
	var best, lone []outline
	bestWidth, bestCount := 0, 0
	for _, delimiter := range s.delimiters {
		records, err := outlines(in, file, delimiter)
		if err != nil {
			return nil, 0, err
		}
		if len(records) == 0 {
			return nil, 0, errNoColumns
		}
		records = withoutComments(records)
		width, count := usualShape(records)
		// Commas are common inside values, so another delimiter that does as well is the real one.
		if count > bestCount || count > 0 && count == bestCount && best[0].delimiter == "," {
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
		return best, slices.IndexFunc(best, func(r outline) bool { return r.width > 1 }), nil
	}
	at := findHeader(best, bestWidth)
	if at == 1 && best[0].width == 1 && !best[0].blankAfter && best[1].isOneValue() && countSplit(lone) == 0 {
		return lone, 0, nil
	}
	return best, at, nil
}

// outlines describes the first records that are not blank.
func outlines(in *input, file model.File, delimiter string) ([]outline, error) {
	s, err := rescan(in, file)
	if err != nil {
		return nil, err
	}
	s.delimiter, s.skipsSpace = []byte(delimiter), file.Delimiter == ""
	var records []outline
	for size := 0; err == nil && len(records) < 2*headerLines && size < maxRecordBytes; size += s.Size {
		record := outline{delimiter: delimiter, line: s.line, width: 1, reach: 1}
		switch err = s.peek(); {
		case isEndless(err):
			records, err = append(records, record), s.skipLine()
		case err != nil:
		case !s.isBlank():
			record.isComment = commentStart.Match(s.text)
			if !s.strayText {
				record.describe(s.cells())
				record.spaced = max(record.spaced, s.spaced)
			}
			records = append(records, record)
			s.advance()
		default:
			if len(records) > 0 {
				records[len(records)-1].blankAfter = true
			}
			s.advance()
		}
	}
	if isEnd(err) {
		return records, nil
	}
	return records, err
}

func countSplit(records []outline) int {
	return countRecords(records, func(r outline) bool { return r.width > 1 })
}

// usualShape returns the commonest width above one and how many records have it.
// The count is 0 unless the delimiter splits most of the records from the first of those on.
func usualShape(records []outline) (width, count int) {
	counts := map[int]int{}
	for _, record := range records {
		if counts[record.width]++; record.width > 1 && counts[record.width] >= count {
			width, count = record.width, counts[record.width]
		}
	}
	first := slices.IndexFunc(records, func(r outline) bool { return r.width == width })
	if first < 0 || 2*countSplit(records[first:]) <= len(records)-first {
		return 0, 0
	}
	// One split line at the end of a list is a value that happens to hold the delimiter.
	if countSplit(records) == 1 && first > 0 && !records[first-1].blankAfter {
		return 0, 0
	}
	return width, count
}
