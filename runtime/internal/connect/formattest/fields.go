package formattest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

// FieldsOf reads a list such as "id:integer town day:date:DD.MM.YYYY".
func FieldsOf(t testing.TB, list string) []connect.Field {
	t.Helper()
	var fields []connect.Field
	for item := range strings.FieldsSeq(list) {
		name, rest, typed := strings.Cut(item, ":")
		typeName, format, _ := strings.Cut(rest, ":")
		field := connect.Field{Name: name, Port: name, Format: format}
		if typed {
			require.NoError(t, field.Type.UnmarshalText([]byte(typeName)))
		}
		fields = append(fields, field)
	}
	return fields
}

// FixedFields is [FieldsOf] for a list such as "id:integer/4 amount:decimal/6v2 code/3@12". A width follows the slash,
// an implied scale follows the v, and an offset follows the @.
func FixedFields(t testing.TB, list string) (fields []connect.Field) {
	t.Helper()
	for item := range strings.FieldsSeq(list) {
		port, place, _ := strings.Cut(item, "/")
		field := FieldsOf(t, port)[0]
		place, offset, hasOffset := strings.Cut(place, "@")
		_, err := fmt.Sscanf(place+"v0", "%dv%d", &field.Width, &field.ImpliedScale)
		require.NoError(t, err)
		if hasOffset {
			field.Offset = new(int)
			_, err = fmt.Sscan(offset, field.Offset)
			require.NoError(t, err)
		}
		fields = append(fields, field)
	}
	return fields
}

// ThreeWide returns a string field "name" and an integer field "n", each with a width of 3.
func ThreeWide(t *testing.T) []connect.Field {
	fields := FieldsOf(t, "name n:integer")
	fields[0].Width, fields[1].Width = 3, 3
	return fields
}

// PortsText returns ports in the form that [FieldsOf] reads.
func PortsText(ports []model.Port) string {
	texts := make([]string, len(ports))
	for i, port := range ports {
		text := port.Name + ":" + port.Type.String() + ":" + port.Format
		texts[i] = strings.TrimSuffix(strings.TrimSuffix(text, ":"), ":string")
	}
	return strings.Join(texts, " ")
}

// Common settings of delimited files.
var (
	NoHeader   = model.File{Header: model.NoHeader}
	ByPosition = model.File{Bind: model.BindByPosition}
)

// Common settings of fixed-width files.
var (
	Fixed         = model.File{Format: model.Fixed}
	FixedNoHeader = model.File{Format: model.Fixed, Header: model.NoHeader}
	FixedNoLines  = model.File{Format: model.Fixed, Header: model.NoHeader, Newline: model.NoNewline}
)
