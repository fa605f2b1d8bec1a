package parquet

import (
	"cmp"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/parquet/parquetfile"
)

// nestedType reads a list or a map as JSON text, if each of its leaves can be read.
func nestedType(leaves []valueType) valueType {
	for _, leaf := range leaves {
		if leaf.noun != "" {
			return valueType{noun: "a list or a map with a value that is " + leaf.noun}
		}
	}
	return valueType{port: model.Type{Base: model.String}}
}

// nestedValues gives the JSON text of each row's list or map.
type nestedValues struct {
	cursor *parquetfile.NestedCursor
	leaves []valueType
	buffer [64]byte
	// fault is why one of the values in the current row cannot be read.
	fault error
}

func (t *fileTable) nestedValues(column parquetfile.Column) *nestedValues {
	v := &nestedValues{leaves: t.leaves}
	v.cursor = t.NestedCursor(column, connect.MaxRecordBytes, v.appendLeaf)
	return v
}

func (v *nestedValues) next() (connect.Datum, error) {
	v.fault = nil
	text, isPresent, err := v.cursor.Next()
	if errors.Is(err, parquetfile.ErrTooLong) {
		err = connect.ErrLongRecord
	}
	if !isPresent {
		return connect.Datum{}, err
	}
	d := connect.Datum{Kind: connect.TextDatum, Text: text, Err: v.fault}
	if d.Err != nil {
		d.Kind = connect.InvalidDatum
	}
	return d, nil
}

func (v *nestedValues) appendLeaf(dst []byte, leaf int, raw []byte) []byte {
	d := v.leaves[leaf].spell(v.buffer[:0], raw)
	switch {
	case d.Kind == connect.InvalidDatum:
		v.fault = cmp.Or(v.fault, d.Err)
		return append(dst, "null"...)
	// JSON has no NaN or infinity, so those are text.
	case d.Kind == connect.ExactDatum, d.Kind == connect.BoolDatum,
		d.Kind == connect.NumberDatum && jsontext.Value(d.Text).IsValid():
		return append(dst, d.Text...)
	}
	dst, _ = jsontext.AppendQuote(dst, d.Text) // The text is known to be UTF-8.
	return dst
}
