package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSettingsAreRefusedWhereTheyCannotApply(t *testing.T) {
	const ports = `"ports": [{"name": "A"}]`
	const wantEscape = `"escape" is for delimited sources`
	file := func(kind, settings string) string {
		return `"kind": "` + kind + `", "file": {` + settings + `}, ` + ports
	}
	for node, want := range map[string]string{
		file("target", `"path": "a.csv", "escape": "\\"`):                                wantEscape,
		file("source", `"path": "a.csv", "quoting": "text"`):                             `"quoting" is for`,
		file("target", `"path": "a.csv", "quoting": "text", "quote": "none"`):            `"quoting" is for`,
		file("target", `"path": "a.csv", "header_prefix": "#", "header": false`):         `"header_prefix" is for`,
		file("source", `"path": "a.xlsx", "ragged": true`):                               `"ragged" is for`,
		file("source", `"path": "a", "format": "fixed", "trim": true`):                   `"trim" is for`,
		file("source", `"path": "a.csv", "keep_padding": true`):                          `"keep_padding" is for`,
		file("source", `"path": "a.csv", "null_character": "*"`):                         `"null_character" is for`,
		file("target", `"path": "a", "format": "fixed", "repeat_null": true`):            `"repeat_null" is for`,
		file("target", `"path": "a.csv", "indirect": true`):                              `"indirect" is for sources`,
		`"kind": "source", "rows": [], "ports": [{"name": "F", "role": "filename"}]`:     "no column to read",
		`"kind": "source", "database": {}, "ports": [{"name": "F", "role": "filename"}]`: "a table has no file",
		`"kind": "source", "ports": [{"name": "F", "role": "filename", "type": "date"}]`: "must be a string",
		`"kind": "lookup", "order": "sorted"`:                                            `"order" is for`,
		`"kind": "sequence", "cycle": true`:                                              "needs an end",
		`"kind": "sequence", "restart": 1`:                                               `"restart" is for`,
		`"kind": "sequence", "step": -1, "end": 2`:                                       "past its end",
		`"kind": "sequence", "end": 2, "cycle": true, "restart": 3`:                      "would restart at 3",
	} {
		m, err := Decode([]byte(`{"version": 1, "nodes": [{"name": "N", ` + node + `}]}`))
		require.NoError(t, err, node)
		var messages string
		for _, problem := range OutlineOf(m.Nodes[0]).Problems {
			if problem.Severity == Error {
				messages += problem.Message + "\n"
			}
		}
		assert.Contains(t, messages, want)
	}
}
