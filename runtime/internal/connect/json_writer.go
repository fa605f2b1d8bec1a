package connect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

func checkJSON(file model.File, forTarget bool) (problems []SettingError) {
	if charset, err := findEncoding(file.Encoding); forTarget && err == nil && charset != encoding.Nop {
		problems = append(problems, SettingError{Key: "encoding", Err: errors.New("JSON is always written in UTF-8")})
	}
	if forTarget && file.Append && file.EffectiveFormat() == model.JSON {
		problems = append(problems, SettingError{Key: "append", Err: errors.New("rows cannot be appended to a JSON array: use JSON Lines (.jsonl)")})
	}
	return problems
}

// jsonWriter writes an object on each line, with or without an array around them.
type jsonWriter struct {
	to     io.Writer
	fields []jsonField
	// before goes before the next record, between before each one after the first, and after behind each.
	before, between, after string
	// end closes the file.
	end string
}

type jsonField struct {
	writtenField
	// key is the name in quotes, with its colon.
	key []byte
}

func newJSONWriter(out Output) (Writer, error) {
	if err := checkDistinct(out.Fields); err != nil {
		return nil, err
	}
	fields, err := out.writtenFields()
	if err != nil {
		return nil, err
	}
	newline := cmp.Or(out.File.Newline, "\n")
	w := &jsonWriter{to: out.To, after: newline}
	for _, field := range fields {
		key, err := jsontext.AppendQuote(nil, field.Name)
		if err != nil {
			return nil, fmt.Errorf("port %s: %w", field.Port, err)
		}
		w.fields = append(w.fields, jsonField{field, append(key, ':')})
	}
	if out.File.EffectiveFormat() == model.JSON {
		w.before, w.between, w.after, w.end = newline, ","+newline, "", newline+"]"+newline
		_, err := io.WriteString(w.to, "[")
		return w, err
	}
	old, err := readOldContent(out.Existing, out.File)
	if err == nil && old.charset != encoding.Nop {
		err = errors.New("cannot append: the file is in UTF-16, and JSON is always written in UTF-8")
	}
	if old.lacksLineEnd {
		w.before = newline
	}
	return w, err
}

func (w *jsonWriter) Write(batch *value.Batch, rows value.Selection) (err error) {
	buffer := writeBuffers.Get().(*[]byte)
	defer writeBuffers.Put(buffer)
	*buffer = (*buffer)[:0]
	for i, row := range rows {
		if *buffer, err = w.appendRecord(*buffer, batch, row); err != nil {
			return err
		}
		if len(*buffer) >= blockBytes || i == len(rows)-1 {
			if _, err := w.to.Write(*buffer); err != nil {
				return err
			}
			*buffer = (*buffer)[:0]
		}
	}
	return nil
}

func (w *jsonWriter) appendRecord(text []byte, batch *value.Batch, row int) (_ []byte, err error) {
	text, w.before = append(append(text, w.before...), '{'), w.between
	for i := range w.fields {
		if i > 0 {
			text = append(text, ',')
		}
		field := &w.fields[i]
		column := batch.Columns[field.column]
		if text, err = field.appendValue(append(text, field.key...), column, row); err != nil {
			return text, cellError(field.Field, column.AppendText(nil, row), batch.Hidden[row].Origin, err.Error())
		}
	}
	return append(append(text, '}'), w.after...), nil
}

func (f *jsonField) appendValue(text []byte, column *value.Column, row int) ([]byte, error) {
	switch {
	case column == nil || column.IsNull(row):
		return append(text, "null"...), nil
	case column.Base() == model.String:
		text, err := jsontext.AppendQuote(text, column.Text(row))
		if err != nil {
			return text, errors.New("is not valid UTF-8")
		}
		return text, nil
	case f.format != nil:
		var spelled [64]byte
		return jsontext.AppendQuote(text, f.format.Append(spelled[:0], column.Moment(row)))
	case column.Base().IsTemporal():
		return append(column.AppendText(append(text, '"'), row), '"'), nil
	case column.Base() == model.Double && (math.IsNaN(column.Float(row)) || math.IsInf(column.Float(row), 0)):
		return text, errors.New("is not a number that JSON has: replace it, or make the port a string")
	}
	return column.AppendText(text, row), nil
}

func (w *jsonWriter) Close() error {
	_, err := io.WriteString(w.to, w.end)
	return err
}

func (*jsonWriter) Abort() {}
