package connect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/runtime/value"
)

// sampleReader reads the sample rows that a mapping holds.
type sampleReader struct {
	*builder
	rows      [][]*string
	next      int
	fileIndex int32
	text      []byte
}

// OpenRows reads a mapping's sample rows. A nil or missing cell is NULL, and an empty one is
// empty text in a string and NULL in any other type. A row's line is its number.
func OpenRows(rows [][]*string, fileIndex int32, file model.File, fields []Field) (Reader, error) {
	b, err := newBuilder(file, fields)
	if err != nil {
		return nil, err
	}
	return &sampleReader{builder: b, rows: rows, fileIndex: fileIndex}, nil
}

func (r *sampleReader) Read(maxRows int) (Chunk, error) {
	if r.next == len(r.rows) {
		return Chunk{}, io.EOF
	}
	r.start(min(maxRows, len(r.rows)-r.next))
	for size := 0; size < value.BatchBytes && !r.isFull(); r.next++ {
		size += r.convert(r.rows[r.next])
	}
	return r.finish(), nil
}

// convert adds one row and returns the size of its text.
func (r *sampleReader) convert(cells []*string) (size int) {
	row := r.addRow(value.Origin{Line: int64(r.next) + 1, File: r.fileIndex})
	if len(cells) > r.width {
		r.fail(WholeRow, nil, pastedRow(cells, ","),
			fmt.Errorf("the row has %s, but the source has %s", english.Plural(len(cells), "value", ""), english.Plural(r.width, "port", "")))
		return 0
	}
	for _, field := range r.used {
		if field.index >= len(cells) || cells[field.index] == nil {
			continue
		}
		r.text = append(r.text[:0], *cells[field.index]...)
		if err := field.parse(field.column, row, r.text); err != nil {
			r.fail(field.index, r.text, r.recordOf(func() string { return pastedRow(cells, ",") }), err)
		}
		size += len(r.text)
	}
	return size
}

func (r *sampleReader) Progress() (done, total int64) { return int64(r.next), int64(len(r.rows)) }

func (*sampleReader) Skipped() int64 { return 0 }

func (*sampleReader) Close() error { return nil }

// ParsePasted reads sample rows as a person types them or pastes them from a spreadsheet:
// separated by tabs if the first row has one, or else by commas. An empty field is NULL and a quoted
// empty one is empty text. A blank line is a NULL if no row has two fields, and otherwise nothing.
func ParsePasted(text string) ([][]*string, error) {
	unread := []byte(text)
	s := splitter{delimiter: []byte("\t"), quote: '"'}
	if s.split(bytes.TrimLeft(unread, "\r\n"), true) != splitDone || !slices.Contains(s.text, '\t') {
		s.delimiter = []byte(",")
	}
	var rows [][]*string
	for line := int64(1); len(unread) > 0; line += int64(s.breaks) + 1 {
		switch result := s.split(unread, true); {
		case result == splitUnclosed:
			return nil, atLine(line+int64(s.breaks), errors.New("a value starts with a quote that is not closed"))
		case result == splitTooWide:
			return nil, atLine(line, errTooWide)
		case s.strayText:
			return nil, atLine(line, errStrayText)
		}
		cells := make([]*string, len(s.fields))
		for i := range cells {
			if !s.isAbsent(i) {
				cells[i] = new(string(s.field(i)))
			}
		}
		rows, unread = append(rows, cells), unread[s.size:]
	}
	if hasSeveralColumns(rows) {
		rows = slices.DeleteFunc(rows, isBlankRow)
	}
	return rows, nil
}

// FormatPasted returns sample rows as the text that [ParsePasted] reads, one to a line.
func FormatPasted(rows [][]*string) string {
	delimiter := ","
	hasTab := func(cell *string) bool { return cell != nil && strings.Contains(*cell, "\t") }
	if len(rows) > 0 && slices.ContainsFunc(rows[0], hasTab) {
		delimiter = "\t"
	}
	several := hasSeveralColumns(rows)
	var text strings.Builder
	for _, cells := range rows {
		if several && isBlankRow(cells) {
			text.WriteString(delimiter)
		}
		text.WriteString(pastedRow(cells, delimiter))
		text.WriteByte('\n')
	}
	return text.String()
}

func hasSeveralColumns(rows [][]*string) bool {
	return slices.ContainsFunc(rows, func(cells []*string) bool { return len(cells) > 1 })
}

func isBlankRow(cells []*string) bool { return len(cells) == 0 || len(cells) == 1 && cells[0] == nil }

func pastedRow(cells []*string, delimiter string) string {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		switch {
		case cell == nil:
		case *cell == "" || strings.ContainsAny(*cell, ",\t\"\r\n"):
			fields[i] = `"` + strings.ReplaceAll(*cell, `"`, `""`) + `"`
		default:
			fields[i] = *cell
		}
	}
	return strings.Join(fields, delimiter)
}
