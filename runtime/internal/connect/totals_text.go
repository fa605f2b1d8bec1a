package connect

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"mapwright/model"
)

// rowLister gives the rows of a text file from its start, for [findTotals].
type rowLister func(raw io.Reader, file model.File, fields []Field) iter.Seq2[textRow, error]

// totalsOfText returns the totals that a text file ends with, or nil. All of it has been read through end.
func (in *input) totalsOfText(end *tailReader, file model.File, fields []Field, list rowLister) (*totals, error) {
	if file.Footer != nil || !end.mayEndWithTotals() {
		return nil, nil //nolint:nilnil // Most tables have no totals.
	}
	raw, err := in.reread()
	if err != nil {
		return nil, err
	}
	return findTotals(list(raw, file, fields))
}

// endOfText returns [io.EOF], unless the file that has been read ends with totals.
func (in *input) endOfText(end *tailReader, list rowLister) error {
	switch found, err := in.totalsOfText(end, in.file, in.fields, list); {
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
func (in *input) inspectAbove(
	ctx context.Context, found *totals, inspect func(context.Context, *input) (Sketch, error),
) (Sketch, error) {
	in.file.Footer = &found.footer
	sketch, err := inspect(ctx, in)
	sketch.Notes = append(sketch.Notes, found.notes("line")...)
	return sketch, err
}

// listRecords gives the rest of a scanner's records. Peek finds each, and cells returns none for one that is blank.
func listRecords(s *scanner, err error, peek func() error, cells func() []string) iter.Seq2[textRow, error] {
	return func(yield func(textRow, error) bool) {
		for ; err == nil; s.advance() {
			if err = peek(); err != nil {
				break
			}
			row := textRow{s.line, int64(s.breaks), cells()}
			if row.cells != nil && !yield(row, nil) {
				return
			}
		}
		if !isEnd(err) {
			yield(textRow{}, err)
		}
	}
}

func listDelimited(raw io.Reader, file model.File, fields []Field) iter.Seq2[textRow, error] {
	s, err := newDelimitedScanner(raw, file)
	if err == nil {
		_, _, err = findLayout(s, file, fields)
	}
	return listRecords(s, err, s.peek, func() []string {
		if s.isBlank() {
			return nil
		}
		return s.cells()
	})
}

func listFixed(raw io.Reader, file model.File, fields []Field) iter.Seq2[textRow, error] {
	s, err := openFixedTable(raw, file, fields)
	if err != nil {
		return listRecords(nil, err, nil, nil)
	}
	spans := withGaps(s.spans)
	return listRecords(s.scanner, nil, s.peekRecord, func() []string {
		if len(bytes.TrimSpace(s.text)) == 0 {
			return nil
		}
		// A label may run over several fields, so all that comes before the first number is a cell too.
		label := s.text
		if at := bytes.IndexAny(label, "0123456789"); at >= 0 {
			label = label[:at]
		}
		return append(cutLine(s.text, spans, s.ruler), string(bytes.TrimSpace(label)))
	})
}

// withGaps adds a span for each part of a record that no port reads.
func withGaps(spans []span) (all []span) {
	end := 0
	byStart := func(a, b span) int { return cmp.Compare(a.start, b.start) }
	for _, next := range slices.SortedFunc(slices.Values(spans), byStart) {
		if next.start > end {
			all = append(all, span{end, next.start})
		}
		all, end = append(all, next), max(end, next.end)
	}
	return append(all, span{end, maxRecordWidth})
}
