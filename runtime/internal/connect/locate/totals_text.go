package locate

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"unicode"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
)

// RowLister gives the rows of a text file from its start, for [FindTotals].
type RowLister func(raw io.Reader, file model.File, fields []connect.Field) iter.Seq2[Row, error]

// FindTextTotals returns the totals that a text file ends with, or nil. The whole file must have been read through end.
func FindTextTotals(
	in *connect.Input, end *textfile.TailReader, file model.File, fields []connect.Field, list RowLister,
) (*Totals, error) {
	if file.Footer != nil || !mayEndWithTotals(end) {
		return nil, nil //nolint:nilnil // Most tables have no totals.
	}
	raw, err := textfile.Reread(in)
	if err != nil {
		return nil, err
	}
	return FindTotals(list(raw, file, fields))
}

// CheckTextEnd returns [io.EOF], unless the file that has been read ends with totals.
func CheckTextEnd(in *connect.Input, end *textfile.TailReader, list RowLister) error {
	switch found, err := FindTextTotals(in, end, in.File, in.Fields, list); {
	case errors.Is(err, textfile.ErrPipe):
		in.Warn("the file is a pipe, so its last lines were not checked for totals: "+
			"%v to the number of lines to skip, or to 0", model.Set(model.FieldFooter, ""))
	case err != nil:
		return err
	case found != nil:
		return connect.AtLine(found.Line, found.Err())
	}
	return io.EOF
}

// InspectWithFooter gives the file a footer that skips its totals, and inspects it again.
func InspectWithFooter(
	ctx context.Context, in *connect.Input, found *Totals,
	inspect func(context.Context, *connect.Input) (connect.Sketch, error),
) (connect.Sketch, error) {
	in.File.Footer, in.File.CheckFooter = &found.Footer, true
	sketch, err := inspect(ctx, in)
	sketch.Notes = append(sketch.Notes, found.Notes("line")...)
	return sketch, err
}

// ListRecords gives the rest of a scanner's records. Peek finds each, and cells returns none for one that is blank.
func ListRecords(s *textfile.Scanner, err error, peek func() error, cells func() []string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for ; err == nil; s.Advance() {
			if err = peek(); err != nil {
				break
			}
			row := Row{Line: s.Line, breaks: int64(s.Breaks), Cells: cells()}
			if row.Cells != nil && !yield(row, nil) {
				return
			}
		}
		if !connect.IsEnd(err) {
			yield(Row{}, err)
		}
	}
}

// mayEndWithTotals reports whether the text that was read may end with a line of totals.
// Only then is it worth reading again, to add up its columns.
func mayEndWithTotals(r *textfile.TailReader) bool {
	const linesWithBlanks = 2 * MaxFooterRows
	tail := bytes.TrimRight(r.Tail, textfile.BlankBytes)
	if r.IsPartial && !bytes.ContainsAny(tail, "\r\n") {
		return true
	}
	lines := tail[textfile.StartOfLastLines(tail, linesWithBlanks):]
	return HasTotalsWord(lines) || lastLineLacksLabel(lines)
}

// lastLineLacksLabel is a quick form of [EndsWithoutLabel], for lines that are not yet cut into fields.
func lastLineLacksLabel(lines []byte) bool {
	start := textfile.StartOfLastLines(lines, 1)
	last, above := lines[start:], bytes.TrimRight(lines[:start], textfile.BlankBytes+"-=_")
	above = above[textfile.StartOfLastLines(above, 1):]
	startsEmpty := func(line []byte) bool {
		return bytes.IndexAny(bytes.TrimPrefix(line, []byte(`""`)), textfile.BlankBytes) == 0
	}
	return !bytes.ContainsFunc(last, unicode.IsLetter) &&
		(bytes.ContainsFunc(above, unicode.IsLetter) || startsEmpty(last) && !startsEmpty(above))
}
