package formattest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
)

// SketchOf inspects a file, and reads it with what that gives.
func SketchOf(t *testing.T, name, content string) (ports string, file model.File, rows string) {
	t.Helper()
	path := TempFile(t, name, content)
	sketch, err := formats.Inspect(t.Context(), path, model.File{})
	require.NoError(t, err)
	got := ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
	require.NoError(t, got.Err)
	require.Empty(t, got.Faults)
	var described []string
	for _, port := range sketch.Ports {
		described = append(described, port.ColumnName()+":"+port.Type.String())
	}
	return strings.Join(described, " "), sketch.File, strings.Join(got.Rows, " ")
}

// ReadGuessed reads a file as a new source does.
func ReadGuessed(t *testing.T, path string) (connect.Sketch, Result) {
	t.Helper()
	sketch, err := formats.InspectUnknown(t.Context(), path, model.File{})
	require.NoError(t, err)
	return sketch, ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
}

// ReadAsGuessed returns a file's sketch, and what a source made from it reads.
func ReadAsGuessed(t testing.TB, path string, given model.File) (connect.Sketch, Result) {
	t.Helper()
	sketch, err := formats.InspectUnknown(t.Context(), path, given)
	require.NoError(t, err)
	return sketch, ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
}
