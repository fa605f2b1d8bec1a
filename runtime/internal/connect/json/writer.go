package json

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
	"mapwright/runtime/internal/value"
)

func checkSettings(file model.File, forTarget bool) (problems []connect.SettingError) {
	if charset, err := textfile.FindEncoding(file.Encoding); forTarget && err == nil && charset != encoding.Nop {
		problems = append(problems, connect.SettingError{
			Key: "encoding", Err: errors.New("JSON is always written in UTF-8"),
		})
	}
	if forTarget && file.Append && file.EffectiveFormat() == model.JSON {
		problems = append(problems, connect.SettingError{
			Key: "append", Err: errors.New("rows cannot be appended to a JSON array: use JSON Lines (.jsonl)"),
		})
	}
	return problems
}

// writer writes an object on each line, with or without an array around them.
type writer struct {
	to     io.Writer
	fields []writtenField
	// before goes before the next record, between before each one after the first, and after behind each.
	before, between, after string
	// end closes the file.
	end string
}

type writtenField struct {
	connect.WrittenField
	// key is the name in quotes, with its colon.
	key []byte
}

func newWriter(out connect.Output) (connect.Writer, error) {
	if err := connect.CheckDistinct(out.Fields); err != nil {
		return nil, err
	}
	fields, err := out.WrittenFields()
	if err != nil {
		return nil, err
	}
	newline := cmp.Or(out.File.Newline, "\n")
	w := &writer{to: out.To, after: newline}
	for _, field := range fields {
		key, err := jsontext.AppendQuote(nil, field.Name)
		if err != nil {
			return nil, fmt.Errorf("port %q: %w", field.Port, err)
		}
		w.fields = append(w.fields, writtenField{field, append(key, ':')})
	}
	if out.File.EffectiveFormat() == model.JSON {
		w.before, w.between, w.after, w.end = newline, ","+newline, "", newline+"]"+newline
		_, err := io.WriteString(w.to, "[")
		return w, err
	}
	old, err := textfile.ReadOldContent(out.Existing, out.File)
	if err == nil && old.Charset != encoding.Nop {
		err = errors.New("cannot append: the file is in UTF-16, and JSON is always written in UTF-8")
	}
	if old.NeedsLineEnd {
		w.before = newline
	}
	return w, err
}

func (w *writer) Write(batch *value.Batch, rows value.Selection) (err error) {
	buffer := textfile.WriteBuffers.Get().(*[]byte)
	defer textfile.WriteBuffers.Put(buffer)
	*buffer = (*buffer)[:0]
	for i, row := range rows {
		*buffer, err = w.appendRecord(*buffer, batch, row)
		if err != nil {
			return err
		}
		if len(*buffer) >= connect.BlockBytes || i == len(rows)-1 {
			if _, err := w.to.Write(*buffer); err != nil {
				return err
			}
			*buffer = (*buffer)[:0]
		}
	}
	return nil
}

func (w *writer) appendRecord(text []byte, batch *value.Batch, row int) (_ []byte, err error) {
	text, w.before = append(append(text, w.before...), '{'), w.between
	for i := range w.fields {
		if i > 0 {
			text = append(text, ',')
		}
		field := &w.fields[i]
		column := batch.Columns[field.Column]
		text, err = field.appendValue(append(text, field.key...), column, row)
		if err != nil {
			return text, connect.CellError(field.Field, column.AppendText(nil, row), batch.Hidden[row].Origin, err)
		}
	}
	return append(append(text, '}'), w.after...), nil
}

func (f *writtenField) appendValue(text []byte, column *value.Column, row int) ([]byte, error) {
	switch {
	case column == nil || column.IsNull(row):
		return append(text, "null"...), nil
	case column.Base() == model.String:
		text, err := jsontext.AppendQuote(text, column.Text(row))
		if err != nil {
			return text, errors.New("is not valid UTF-8")
		}
		return text, nil
	case f.DateFormat != nil:
		var spelled [64]byte
		return jsontext.AppendQuote(text, f.DateFormat.Append(spelled[:0], column.Moment(row)))
	case column.Base().IsTemporal():
		return append(column.AppendText(append(text, '"'), row), '"'), nil
	case column.Base() == model.Double && (math.IsNaN(column.Float(row)) || math.IsInf(column.Float(row), 0)):
		return text, errors.New("cannot be written as a JSON number: replace it, or make the port a string")
	}
	return column.AppendText(text, row), nil
}

func (w *writer) Close() error {
	_, err := io.WriteString(w.to, w.end)
	return err
}

func (*writer) Abort() {}
