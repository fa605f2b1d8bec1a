package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/ui/workspace"
)

func TestThePreviewOfSampleRowsNamesTheMadeUpFileThatARunReads(t *testing.T) {
	for file, when := range map[string]string{
		`{"path": "absent.csv"}`: "While its own file is not there",
		`{"command": "echo N"}`:  "Unless you let its command run",
	} {
		t.Run(when, func(t *testing.T) {
			u := newUser(t)
			madeUp := filepath.Join("tables", "made-up", "m", "SRC.csv")
			require.NoError(t, os.MkdirAll(filepath.Dir(u.path(madeUp)), 0o750))
			u.create(madeUp, "N\n7\n")
			u.openOrFocus(u.create("m.json", fmt.Sprintf(`{"version": 1, "name": "m", "nodes": [{"name": "SRC",
				"kind": "source", "file": %s, "rows": [["1"]], "ports": [{"name": "N", "type": "integer"}]}]}`, file)))
			u.settle()
			u.editor.SetLocal(workspace.Local{Tables: u.path("tables")})
			u.click("SRC")
			assert.Contains(t, u.words(), when+", a run with these local tables reads the made-up rows in ")
			assert.Contains(t, u.words(), madeUp)
			assert.NotContains(t, u.words(), "A run reads")
		})
	}
}
