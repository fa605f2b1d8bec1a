package guess_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func TestInspectSketchesASourceThatReadsTheFile(t *testing.T) {
	comma := model.File{DecimalSeparator: ","}
	for name, c := range map[string]struct {
		content      string
		given, found model.File
		ports, first string
	}{
		"clean":         {content: "id,town\n1,a\n", ports: "id:integer town", first: "1/a"},
		"only a header": {content: "id|town\n", ports: "id town"},
		"European": {
			"Sales\r\n\r\nitem;price\r\npen;1,50\r\n", model.File{}, comma, "item price:decimal", "pen/1.50",
		},
		"title with a comma": {
			content: "Towns, as of March\nid,town\n1,a\n2,b\n", ports: "id:integer town", first: "1/a",
		},
		"names of groups": {content: "Who,,What,\na,b,c,d\nx,x,1,x\n", ports: "a b c:integer d", first: "x/x/1/x"},
		"a spaced header": {content: "a, b\nx,y\nx,1\nx,y\n", ports: "a b", first: "x/y"},
		"padded title": {
			content: "Towns,,\n,,\nid,town,n\n1,a,2\n", ports: "id:integer town n:integer", first: "1/a/2",
		},
		"export details":   {content: "By:,me\nOn:,today\n\na,b,c\nx,y,z\nx,y,z\n", ports: "a b c", first: "x/y/z"},
		"Excel's sep line": {content: "sep=;\nid;town\n1;a\n", ports: "id:integer town", first: "1/a"},
		"commas in values": {content: "a\tb\nAsh, Green\tx\n", ports: "a b", first: "Ash, Green/x"},
		"odd names":        {content: ",note,note,\n1,a,b,\n", ports: "COLUMN1:integer note note", first: "1/a/b"},
		"one column":       {content: "town\na\nb;c\nd\ne\n", ports: "town", first: "a"},
		"one comma column": {"price\n1,50\n2,25\n", model.File{}, comma, "price:decimal", "1.50"},
		"one column of names": {
			"town\nAsh, Green\nElm, Red\n", model.File{}, model.File{Delimiter: ";"}, "town", "Ash, Green",
		},
		"no header": {
			"1;a\n2;b\n", formattest.NoHeader, formattest.NoHeader, "COLUMN1:integer COLUMN2", "1/a",
		},
		"far header": {
			strings.Repeat("\n", 120) + "a,b\nx,y\n", model.File{}, model.File{Skip: 120}, "a b", "x/y",
		},
		"null is given": {
			"a,b\nNA,x\n1,y\n", model.File{Null: "NA"}, model.File{Null: "NA"}, "a:integer b", "∅/x",
		},
		"1.234 among semicolons": {content: "a;b\n1.234;1,234\n", ports: "a b", first: "1.234/1,234"},
		"both decimal marks":     {content: "a;b\n1.5;1,5\n", ports: "a:decimal b", first: "1.5/1,5"},
	} {
		t.Run(name, func(t *testing.T) {
			sketch, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.csv", c.content), c.given)
			require.NoError(t, err)
			var names []string
			var types []model.Type
			for _, field := range formattest.FieldsOf(t, c.ports) {
				names, types = append(names, field.Name), append(types, field.Type)
			}
			require.Equal(t, model.PortsForColumns(names, types), sketch.Ports)
			require.Equal(t, c.found, sketch.File)
			got := formattest.ReadText(t, c.content, sketch.File, c.ports)
			assert.NoError(t, got.Err)
			assert.Empty(t, got.Faults)
			assert.Equal(t, c.first, append(got.Rows, "")[0])
		})
	}
}

func TestAGuessedTypeChangesNoValue(t *testing.T) {
	for want, columns := range map[model.Base][]string{
		model.Integer:  {"1 -2 0"},
		model.Bigint:   {"1 2147483648"},
		model.Decimal:  {"1 1.50 2.125", "98765432109876543211", "1.234"},
		model.Date:     {"2024-02-29"},
		model.Datetime: {"2024-02-29\u00a001:02:03.5"},
		model.String: {
			"1 007", "+44", "-0", ".5", "1e3", "12_10_3", "01/02/2024", "2023-02-29", "1 2024-02-29", "2024-02-29 1",
			"2024-02-29 2024-02-29\u00a001:02:03", "2024-02-29T01:02:03Z", "2024.1.5", "3:45", "10-20-3000", "13/01/24",
			"13/01/2024 01/13/2024", "192.168.100.200", strings.Repeat("9", 39), strings.Repeat("1 ", 40_000) + "x",
		},
	} {
		for _, values := range columns {
			rows := strings.NewReplacer(" ", ",x\n", "\u00a0", " ").Replace(values + " ")
			sketch, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.csv", "a,b\n"+rows), model.File{})
			require.NoError(t, err)
			assert.Equal(t, want, sketch.Ports[0].Type.Base, "%.40s", values)
		}
	}
}

func TestInspectRefuses(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"in.csv", "\n", "in.csv: the file is empty"},
		{"in.png", "\x89PNG\r\n\x1a\n\x00\x00", "the file is not text"},
		{"in.csv", "a,b\n1,\xe9\n", "in.csv, line 2: the text is not valid UTF-8"},
		{"in.csv", "a,b\n1,2\n3,4\n5,\"x\n", "line 4: a field starts with a quote"},
	} {
		_, err := formats.Inspect(t.Context(), formattest.TempFile(t, c.name, c.content), model.File{})
		assert.ErrorContains(t, err, c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := formats.Inspect(ctx, formattest.TempFile(t, "in.csv", "a\n1\n"), model.File{})
	assert.ErrorIs(t, err, context.Canceled)
}
