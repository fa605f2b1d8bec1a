package workspace_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/workspace"
)

func TestExplainNamesControlsAndShortensPaths(t *testing.T) {
	dir := t.TempDir()
	w := workspace.Resume(workspace.Draft{Mapping: &model.Mapping{}, Dir: dir})
	in, out := filepath.Join(dir, "in.csv"), filepath.Join(dir, "out.csv")
	err := model.Errorf("%s: it differs from %q: %v", in, out, model.Set(model.FieldFooter, "1"))
	assert.Equal(t, `in.csv: it differs from "out.csv": set "Footer lines" to 1`, w.Explain(err))
}
