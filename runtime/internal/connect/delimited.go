package connect

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

func delimitedFormat() format {
	return format{open: openDelimited, inspect: inspectDelimited, create: newDelimitedWriter}
}

// delimitedLayout is what a file's first lines say about the rest. The parsers of its pieces share it.
type delimitedLayout struct {
	*input
	// dialect is a scanner with no text.
	dialect scanner
	// positions has the place in a record of each field.
	positions []int
	shape     recordShape
	batchRows int
	// looksAtText says that a field is not always meant as it stands.
	looksAtText bool
	// pointIsDoubtful is the result of [delimitedLayout.doubtsPoint].
	pointIsDoubtful bool
}

func openDelimited(in *input, rows *builder) (rowSource, error) {
	raw, err := stream(in)
	if err != nil {
		return nil, err
	}
	s, err := newDelimitedScanner(raw, in.file)
	if err != nil {
		return nil, err
	}
	layout := &delimitedLayout{input: in, batchRows: rows.batchRows()}
	if layout.positions, layout.shape, err = findLayout(s, in.file, in.fields); err != nil {
		return nil, err
	}
	layout.shape.doubtsQuotes = in.file.Quote == "" && !followsPowerCenter(in.fields) &&
		!s.provesQuoting(layout.shape.width)
	layout.pointIsDoubtful = layout.doubtsPoint(s)
	layout.looksAtText = in.file.Trim || in.file.Null != "" || layout.pointIsDoubtful
	layout.dialect = scanner{lineScanner: s.detached(), splitter: s.fresh()}
	return newDelimitedRows(layout, rows, s), nil
}

// piece is some lines of a file, which should start with a record.
type piece struct {
	text []byte
	// line is the number of the first, and blankLines is the parser's at the end of the piece before.
	line, blankLines int64
	lines, maxRows   int
	isLast           bool
	// err is why there is no text.
	err error
}

// pieceParser turns one piece after another into rows.
type pieceParser struct {
	*delimitedLayout
	*builder
	piece   piece
	scanner scanner
	// blankLines were seen just before the current record of a one-column file.
	// They are NULLs if a row follows them.
	blankLines int64

	// chunk is what the piece gave, but for the lines that were passed over. Err is what ended it.
	chunk      Chunk
	passedOver int64
	err        error
}

func (r *pieceParser) parse() *pieceParser {
	if r.chunk, r.passedOver, r.blankLines, r.err = (Chunk{}), 0, r.piece.blankLines, r.piece.err; r.err == nil {
		r.scanner = r.dialect
		r.scanner.reset(r.piece.text, r.piece.line, r.piece.isLast)
		r.chunk, r.err = r.collect(min(r.piece.maxRows, r.piece.lines+int(r.blankLines)+1), r.fill)
	}
	return r
}

func (r *pieceParser) fill() error {
	for s := &r.scanner; !r.isFull(); {
		if err := s.peek(); err != nil {
			return err
		}
		switch oneColumn := r.shape.width == 1; {
		case oneColumn && len(s.text) == 0:
			r.blankLines++
		case r.blankLines > 0:
			r.addRow(r.origin(s.line - r.blankLines))
			r.blankLines--
			continue
		case (!oneColumn || len(s.fields) > 1) && s.isBlank() && (!r.file.Ragged || len(s.fields) == 1):
			r.passedOver++
		default:
			r.convert(s)
		}
		s.advance()
	}
	return errPieceEnds
}

// convert adds the scanner's record as a row.
func (r *pieceParser) convert(s *scanner) {
	row := r.addRow(r.origin(s.line))
	if !r.shape.fits(s) {
		if !r.file.Ragged || s.strayText || r.shape.isHeader(s.text) || r.shape.isJoined(s) {
			r.fail(WholeRow, nil, string(s.text), r.shape.explain(s))
			return
		}
		r.ragged = append(r.ragged, row)
	}
	for i := range r.used {
		field := &r.used[i]
		position := r.positions[field.index]
		if position >= len(s.fields) {
			continue
		}
		text := s.field(position)
		var err error
		if r.looksAtText {
			err = r.parseMeant(s, field, row)
		} else if len(text) > 0 {
			err = field.parse(field.column, row, text)
		}
		if err != nil {
			r.fail(field.index, text, r.recordOf(func() string { return string(s.text) }), withFooterAdvice(err, s.text))
		}
	}
}

// parseMeant reads a field as the file's settings have it read.
func (l *delimitedLayout) parseMeant(s *scanner, field *usedField, row int) error {
	position := l.positions[field.index]
	text := s.field(position)
	if l.file.Trim {
		text = bytes.TrimRight(text, " ")
	}
	switch {
	case len(text) == 0, l.file.Null != "" && isNullText(text, l.file.Null, field.base) && !l.isQuotedValue(s, field):
		return nil
	case l.pointIsDoubtful && l.fields[field.index].isNumber() && mayBeThousands(text):
		return ambiguousPoint(text)
	}
	return field.parse(field.column, row, text)
}

// isQuotedValue reports whether a field that spells the null text is a value, since it is in quotes. That never holds
// for a null text that needs them. Where every field has them, a number such as -999 stands for NULL all the same.
func (l *delimitedLayout) isQuotedValue(s *scanner, field *usedField) bool {
	null, port := l.file.Null, &l.fields[field.index]
	switch {
	case !s.isLiteral(l.positions[field.index]), port.PowerCenter,
		strings.Contains(null, string(s.delimiter)), strings.ContainsAny(null, "\r\n"+string(s.quote)):
		return false
	case cmp.Or(port.Meant, field.base) == model.String:
		return true
	}
	hasBareField := slices.ContainsFunc(value.All(len(s.fields)), func(i int) bool { return !s.isLiteral(i) })
	return hasBareField && port.isNumber() && looksLikeNumber(null)
}
