package connect

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"unicode"

	"mapwright/model"
)

// rowLister gives the rows of a text file from its start, for [findTotals].
type rowLister func(raw io.Reader, file model.File, fields []Field) iter.Seq2[textRow, error]

// totalsOfText returns the totals that a text file ends with, or nil. All of it has been read through end.
func totalsOfText(in *input, end *tailReader, file model.File, fields []Field, list rowLister) (*totals, error) {
	if file.Footer != nil || !mayEndWithTotals(end) {
		return nil, nil //nolint:nilnil // Most tables have no totals.
	}
	raw, err := reread(in)
	if err != nil {
		return nil, err
	}
	return findTotals(list(raw, file, fields))
}

// endOfText returns [io.EOF], unless the file that has been read ends with totals.
func endOfText(in *input, end *tailReader, list rowLister) error {
	switch found, err := totalsOfText(in, end, in.file, in.fields, list); {
	case errors.Is(err, errPipe):
		in.warn("it is a pipe, so its last lines were not checked for totals: " +
			"set footer to the number of lines to pass over, or to 0")
	case err != nil:
		return err
	case found != nil:
		return atLine(found.line, found.err())
	}
	return io.EOF
}

// inspectAbove gives the file a footer that passes over its totals, and inspects it again.
func inspectAbove(
	ctx context.Context, in *input, found *totals, inspect func(context.Context, *input) (Sketch, error),
) (Sketch, error) {
	in.file.Footer = &found.footer
	sketch, err := inspect(ctx, in)
	sketch.Notes = append(sketch.Notes, found.notes("line")...)
	return sketch, err
}

// listRecords gives the rest of a scanner's records. Peek finds each, and cells returns none for one that is blank.
func listRecords(s *lineScanner, err error, peek func() error, cells func() []string) iter.Seq2[textRow, error] {
	return func(yield func(textRow, error) bool) {
		for ; err == nil; s.advance() {
			if err = peek(); err != nil {
				break
			}
			row := textRow{line: s.line, breaks: int64(s.Breaks), cells: cells()}
			if row.cells != nil && !yield(row, nil) {
				return
			}
		}
		if !isEnd(err) {
			yield(textRow{}, err)
		}
	}
}

// mayEndWithTotals reports whether the text that was read may end with a line of totals.
// Only then is it worth reading again, to add up its columns.
func mayEndWithTotals(r *tailReader) bool {
	const linesWithBlanks = 2 * maxFooterRows
	tail := bytes.TrimRight(r.tail, blankBytes)
	if r.isPartial && !bytes.ContainsAny(tail, "\r\n") {
		return true
	}
	lines := tail[startOfLastLines(tail, linesWithBlanks):]
	return hasTotalsWord(lines) || lastLineLacksLabel(lines)
}

// lastLineLacksLabel is a quick form of [endsWithoutLabel], for lines that are not yet cut into fields.
func lastLineLacksLabel(lines []byte) bool {
	start := startOfLastLines(lines, 1)
	last, above := lines[start:], bytes.TrimRight(lines[:start], blankBytes+"-=_")
	above = above[startOfLastLines(above, 1):]
	startsEmpty := func(line []byte) bool {
		return bytes.IndexAny(bytes.TrimPrefix(line, []byte(`""`)), blankBytes) == 0
	}
	return !bytes.ContainsFunc(last, unicode.IsLetter) &&
		(bytes.ContainsFunc(above, unicode.IsLetter) || startsEmpty(last) && !startsEmpty(above))
}
