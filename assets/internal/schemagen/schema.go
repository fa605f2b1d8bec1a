package main

import (
	"errors"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// schema has the keywords of JSON Schema 2020-12 that the mapping's schema uses.
type schema struct {
	Dialect     string `json:"$schema,omitzero"`
	Title       string `json:"title,omitzero"`
	Description string `json:"description,omitzero"`
	Ref         string `json:"$ref,omitzero"`

	Type     jsontext.Value `json:"type,omitzero"`
	Const    jsontext.Value `json:"const,omitzero"`
	Enum     []string       `json:"enum,omitzero"`
	Pattern  string         `json:"pattern,omitzero"`
	Minimum  jsontext.Value `json:"minimum,omitzero"`
	Maximum  jsontext.Value `json:"maximum,omitzero"`
	Default  jsontext.Value `json:"default,omitzero"`
	Examples jsontext.Value `json:"examples,omitzero"`

	Items         *schema            `json:"items,omitzero"`
	Required      []string           `json:"required,omitzero"`
	PropertyNames *schema            `json:"propertyNames,omitzero"`
	Additional    *schema            `json:"additionalProperties,omitzero"`
	Properties    map[string]*schema `json:"properties,omitzero"`

	AnyOf []*schema `json:"anyOf,omitzero"`
	AllOf []*schema `json:"allOf,omitzero"`
	If    *schema   `json:"if,omitzero"`
	Then  *schema   `json:"then,omitzero"`

	Defs map[string]*schema `json:"$defs,omitzero"`
}

// nothing is the schema that no value meets. JSON Schema writes it as false.
var nothing = &schema{}

func encode(root *schema) ([]byte, error) {
	writeFalse := json.MarshalToFunc(func(encoder *jsontext.Encoder, s *schema) error {
		if s != nothing {
			return errors.ErrUnsupported // This asks for the usual encoding.
		}
		return encoder.WriteToken(jsontext.False)
	})
	text, err := json.Marshal(root, json.WithMarshalers(writeFalse), json.Deterministic(true),
		jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// quoted returns a name as a JSON string. Names have only characters that Go and JSON quote alike.
func quoted(name string) jsontext.Value { return jsontext.Value(strconv.Quote(name)) }

func ofType(name string) *schema { return &schema{Type: quoted(name)} }
