package model

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// SQLTypeName is the type of a parameter whose value is put into a query as SQL text. No port has it.
const SQLTypeName = "sql"

// ParameterType is a port's type, or sql: text that is put into a query unchanged, and is a string elsewhere.
type ParameterType struct {
	value Type
	sql   bool
}

// ParseParameterType is [ParseType] for a parameter.
func ParseParameterType(text string) (ParameterType, error) {
	if strings.EqualFold(strings.TrimSpace(text), SQLTypeName) {
		return ParameterType{sql: true}, nil
	}
	t, err := ParseType(text)
	if err != nil {
		return ParameterType{}, fmt.Errorf("%w; a parameter may also be %s", err, SQLTypeName)
	}
	return ParameterType{value: t}, nil
}

func (t ParameterType) String() string {
	if t.sql {
		return SQLTypeName
	}
	return t.value.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (t ParameterType) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *ParameterType) UnmarshalText(text []byte) (err error) {
	*t, err = ParseParameterType(string(text))
	return err
}

// DeclaredType returns the type as the mapping file has it.
func (p *Parameter) DeclaredType() ParameterType { return ParameterType{p.Type, p.SQL} }

// SetType is the reverse of [Parameter.DeclaredType].
func (p *Parameter) SetType(t ParameterType) { p.Type, p.SQL = t.value, t.sql }

type parameterJSON struct {
	Name        string        `json:"name"`
	Type        ParameterType `json:"type"`
	Default     *string       `json:"default,omitzero"`
	Aggregation Aggregation   `json:"aggregation,omitzero"`
}

// MarshalJSONTo implements [json.MarshalerTo].
func (p *Parameter) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, parameterJSON{p.Name, p.DeclaredType(), p.Default, p.Aggregation})
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (p *Parameter) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var object parameterJSON
	err := json.UnmarshalDecode(decoder, &object)
	p.Name, p.Default, p.Aggregation = object.Name, object.Default, object.Aggregation
	p.SetType(object.Type)
	return err
}
