package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

const canonical = `{
  "version": 1,
  "name": "orders",
  "description": "Größe <b> & \"more\"\n",
  "on_error": "reject",
  "conversions": "powercenter",
  "parameters": [
    {"name": "LIMIT", "type": "integer"},
    {"name": "DIR", "type": "string", "default": ""}
  ],
  "nodes": [
    {
      "id": "00000000-0000-0000-0000-000000000001",
      "name": "S",
      "kind": "source",
      "file": {"path": "$$DIR/in.csv", "format": "delimited", "delimiter": "\t", "header": false, "bind": "position"},
      "rows": [
        ["a", "1.50"],
        ["", null]
      ],
      "ports": [
        {"name": "A", "type": "string(5)", "column": "the a"},
        {"name": "N", "type": "decimal(12,2)"}
      ]
    },
    {
      "id": "00000000-0000-0000-0000-000000000002",
      "name": "X",
      "kind": "transformer",
      "sort": [
        {"port": "A", "descending": true, "nulls": "last"}
      ],
      "stage_variables": [
        {"name": "TOTAL", "type": "decimal", "expr": "TOTAL + in.N", "initial": "0"}
      ],
      "loop": {"while": "@ITERATION <= 2"},
      "outputs": [
        {
          "name": "out",
          "constraint": "in.N > 0 & in.A <> ''",
          "ports": [
            {"name": "SUM", "type": "decimal", "auto_type": true, "expr": "TOTAL"}
          ]
        }
      ],
      "ports": [
        {"name": "A", "type": "string"},
        {"name": "N", "type": "decimal"}
      ]
    },
    {
      "id": "00000000-0000-0000-0000-000000000003",
      "name": "T",
      "kind": "target",
      "dialect": "datastage",
      "file": {"path": "out.csv"},
      "ports": [
        {"name": "SUM", "type": "decimal"}
      ]
    }
  ],
  "links": [
    {"from": "S.A", "to": "X.A"},
    {"from": "S.N", "to": "X.N"},
    {"from": "X.out.SUM", "to": "T.SUM"}
  ],
  "tests": [
    {
      "name": "one row",
      "parameters": {"DIR": ".", "LIMIT": "3"},
      "sources": {
        "S": [
          ["a", "1"]
        ]
      },
      "expect": {"T": []}
    }
  ],
  "layout": {
    "00000000-0000-0000-0000-000000000001": {"x": 0, "y": -20},
    "00000000-0000-0000-0000-000000000002": {"x": 300, "y": 0}
  }
}
`

func assertSameLines(t *testing.T, want string, m *model.Mapping) {
	t.Helper()
	assert.Equal(t, strings.Split(want, "\n"), strings.Split(encoded(t, m), "\n"))
}

func TestSavingASavedFileChangesNoByte(t *testing.T) {
	assertSameLines(t, canonical, decoded(t, canonical))
}

func TestEncodeOrdersKeysAndLeavesOutDefaults(t *testing.T) {
	m := decoded(t, `{"layout": {}, "notes": [], "conversions": "strict", "on_error": "stop", "version": 1, "nodes": [{
		"ports": [{"role": "through", "expr": "", "type": " DECIMAL( 5 )", "name": "\u0041"}, {"name": "B"}],
		"file": {"header": true, "bind": "name", "skip": 0, "path": "a\u0026b.csv"},
		"kind": "source", "name": "S", "id": "00000000-0000-0000-0000-00000000000A"}]}`)
	assertSameLines(t, `{
  "version": 1,
  "name": "",
  "nodes": [
    {
      "id": "00000000-0000-0000-0000-00000000000a",
      "name": "S",
      "kind": "source",
      "file": {"path": "a&b.csv"},
      "ports": [
        {"name": "A", "type": "decimal(5,0)"},
        {"name": "B", "type": "string"}
      ]
    }
  ],
  "links": []
}
`, m)
}

func TestOneEditChangesFewLines(t *testing.T) {
	m := decoded(t, canonical)
	id := m.NodeNamed("T").ID
	after := encoded(t, edited(t, m, model.ChangeNode(id, func(n *model.Node) { n.Ports[0].Name = "TOTAL" })))
	changed := slices.DeleteFunc(strings.Split(after, "\n"), func(line string) bool {
		return strings.Contains(canonical, line)
	})
	assert.Equal(t, []string{
		`        {"name": "TOTAL", "type": "decimal"}`,
		`    {"from": "X.out.SUM", "to": "T.TOTAL"}`,
	}, changed)
}

func TestBrokenMappingStillSaves(t *testing.T) {
	m := mapping("GONE.A>E.MISSING", expression("E", "1st", "B output = ((("), expression("E"))
	m.Nodes[1].ID, m.Description = idOf("other"), "pasted \xff bytes"
	again := decoded(t, encoded(t, m))
	assert.Equal(t, problemsOf(m), problemsOf(again))
	assert.Equal(t, "pasted \ufffd bytes", again.Description)
}

func TestLogicLeavesOutWhatOnlyTheDesignerUses(t *testing.T) {
	m := decoded(t, canonical)
	bare, withData := encoded(t, m.Logic(false)), encoded(t, m.Logic(true))
	for _, key := range []string{`"id"`, `"layout"`, `"auto_type"`} {
		assert.NotContains(t, withData, key)
	}
	for _, key := range []string{`"rows"`, `"tests"`} {
		assert.Contains(t, withData, key)
		assert.NotContains(t, bare, key)
	}
	assertSameLines(t, canonical, m)
}
