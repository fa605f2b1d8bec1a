package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// writeBuffers are shared, because a run may have a writer open for each of thousands of keys.
var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// rowAppender appends one row with its line end.
type rowAppender func(text []byte, batch *value.Batch, row int) ([]byte, error)

// textWriter is what the writers of delimited and fixed-width files share.
type textWriter struct {
	to io.Writer
	// encoder is to, or nil when the file is UTF-8.
	encoder       *transform.Writer
	charset       encoding.Encoding
	charsetName   string
	fields        []writtenField
	newline, null string
	// mark is the thousands separator, or 0.
	point, mark byte
	formatRow   rowAppender
}

func newTextWriter(out Output, formatRow rowAppender) (*textWriter, error) {
	w := &textWriter{
		to: out.To, charsetName: out.File.Encoding, null: out.File.Null,
		point: cmp.Or(out.File.DecimalSeparator, ".")[0], formatRow: formatRow,
	}
	if out.File.Newline != model.NoNewline {
		w.newline = cmp.Or(out.File.Newline, "\n")
	}
	var err error
	if w.mark, err = value.ThousandsMark(out.File.ThousandsSeparator, w.point); err != nil {
		return nil, err
	}
	w.fields, err = out.writtenFields()
	return w, err
}

// begin writes whatever must come before the first row. If the file has content already, checkHeader
// says why new rows would not match its header, or returns [io.EOF] if it has not even that.
func (w *textWriter) begin(out Output, header []byte, checkHeader func(existing io.Reader) error) error {
	old, err := readOldContent(out.Existing, out.File)
	if err != nil {
		return err
	}
	if w.charset = old.charset; w.charset != encoding.Nop {
		w.encoder = transform.NewWriter(w.to, w.charset.NewEncoder())
		w.to = w.encoder
	}
	var text []byte
	if old.lacksLineEnd {
		text = append(text, w.newline...)
	}
	needsHeader := out.File.Header == model.WithHeader
	if needsHeader && out.Existing.Size() > 0 && !out.File.IsLaterPart {
		err := checkHeader(out.Existing)
		if needsHeader = isEnd(err); err != nil && !needsHeader {
			return fmt.Errorf("cannot append: %w", err)
		}
	}
	if needsHeader {
		text = append(append(text, header...), w.newline...)
	}
	if lacking, found := firstLacking(w.charset, append([]byte(out.File.Delimiter+w.null+out.File.NullCharacter), text...)); found {
		return fmt.Errorf("the header, the delimiter or the null text %s", w.lacks(lacking))
	}
	return w.flush(text)
}

func (w *textWriter) Write(batch *value.Batch, rows value.Selection) error {
	for len(rows) > 0 {
		count, write := w.format(batch, rows)
		if err := write(); err != nil {
			return err
		}
		rows = rows[count:]
	}
	return nil
}

// format makes the text of the first rows, and returns their number and the function that writes it.
// It takes no more than a bound, since many columns may share one long value.
func (w *textWriter) format(batch *value.Batch, rows value.Selection) (count int, write func() error) {
	buffer := writeBuffers.Get().(*[]byte)
	text := (*buffer)[:0]
	var err error
	for ; count < len(rows) && len(text) < value.BatchBytes && err == nil; count++ {
		text, err = w.formatRow(text, batch, rows[count])
	}
	*buffer = text
	return count, func() error {
		defer writeBuffers.Put(buffer)
		if err != nil {
			return err
		}
		if err := w.flush(*buffer); err != nil {
			return cmp.Or(w.findUnencodable(batch, rows[:count]), err)
		}
		return nil
	}
}

func (w *textWriter) flush(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := w.to.Write(text)
	return err
}

func (w *textWriter) appendValue(text []byte, field *writtenField, column *value.Column, row int) []byte {
	if field.format != nil {
		return field.format.Append(text, column.Moment(row))
	}
	start := len(text)
	text = column.AppendText(text, row)
	if field.Type.Base.IsNumber() {
		if at := bytes.IndexByte(text[start:], '.'); at >= 0 {
			text[start+at] = w.point
		}
		if w.mark != 0 && field.ImpliedScale == 0 {
			text = value.MarkThousands(text, start, w.mark)
		}
	}
	return text
}

var errLikeNull = errors.New("is also the text for NULL, and the file has no quotes to tell them apart: " +
	"set null to a text that no value has")

// spellsNull reports whether a value is text that a file without quotes could not tell from NULL.
func (w *textWriter) spellsNull(field *writtenField, text []byte) bool {
	return w.null != "" && string(text) == w.null && field.Type.Base == model.String && !field.PowerCenter
}

// findUnencodable names the first value among the rows that the file's encoding cannot hold, if any.
func (w *textWriter) findUnencodable(batch *value.Batch, rows value.Selection) error {
	for _, row := range rows {
		for i, field := range w.fields {
			column := batch.Columns[field.column]
			if column == nil || column.IsNull(row) {
				continue
			}
			text := w.appendValue(nil, &w.fields[i], column, row)
			if lacking, found := firstLacking(w.charset, text); found {
				return cellError(field.Field, text, batch.Hidden[row].Origin, w.lacks(lacking))
			}
		}
	}
	return nil
}

func (w *textWriter) lacks(character rune) string {
	return fmt.Sprintf("has the character %q, which %s lacks: replace it, or set encoding to UTF-8", character, w.charsetName)
}

func (w *textWriter) Close() error {
	if w.encoder == nil {
		return nil
	}
	return w.encoder.Close()
}

func (*textWriter) Abort() {}
