package runtime

import (
	"context"
	"fmt"
	"os"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
)

// SketchFile returns the source that a data file suggests, keeping the settings that it is given.
// Unless hasHeader says that the first row is one, that is guessed too.
func SketchFile(ctx context.Context, file model.File, hasHeader bool, options Options) (connect.Sketch, error) {
	paths, err := connect.Expand(options.inDir(), file.Path)
	if err != nil {
		return connect.Sketch{}, err
	}
	inspect := connect.InspectUnknown
	if hasHeader {
		inspect = connect.Inspect
	}
	return safely(func() (connect.Sketch, error) { return inspect(ctx, paths[0], file) })
}

// Inspect finds the columns of a source's file, or of the first file that its pattern matches.
func Inspect(ctx context.Context, m *model.Mapping, source model.NodeID, options Options) (connect.Sketch, error) {
	path, err := firstPath(m, source, options, anyPath)
	if err != nil {
		return connect.Sketch{}, err
	}
	return safely(func() (connect.Sketch, error) { return connect.Inspect(ctx, path, *m.Node(source).File()) })
}

// FirstFile returns the file that [Inspect] would look into, if that is safe to do unasked: it is a regular file on this machine.
func FirstFile(m *model.Mapping, source model.NodeID, options Options) (string, error) {
	path, err := firstPath(m, source, options, vetLocal)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	return path, nil
}

func firstPath(m *model.Mapping, source model.NodeID, options Options, vet func(path string) error) (string, error) {
	f, err := newFiles(m, options)
	if err != nil {
		return "", err
	}
	node := m.Node(source)
	if node == nil || node.Kind() != model.SourceKind || node.File().Path == "" {
		return "", fmt.Errorf("%s is not a source that has a file", source)
	}
	paths, _, err := f.pathsOf(node, vet)
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// ListTables connects to the database of a source or target, read-only, and lists its tables and views.
func ListTables(ctx context.Context, m *model.Mapping, node model.NodeID, options Options) ([]string, error) {
	f, v, err := databaseOf(m, node, options)
	if err != nil {
		return nil, err
	}
	at, err := f.locateDatabase(v)
	if err != nil {
		return nil, err
	}
	return safely(func() ([]string, error) { return database.Tables(ctx, at) })
}

// InspectDatabase connects to the database of a source or target, read-only, and describes its table or query as ports.
func InspectDatabase(ctx context.Context, m *model.Mapping, node model.NodeID, options Options) (database.Sketch, error) {
	f, v, err := databaseOf(m, node, options)
	if err != nil {
		return database.Sketch{}, err
	}
	source, err := f.databaseSourceOf(v)
	if err != nil {
		return database.Sketch{}, err
	}
	return safely(func() (database.Sketch, error) { return database.Describe(ctx, source.at, source.Source) })
}

// databaseOf returns the files of a mapping, and one of its nodes that has a database.
func databaseOf(m *model.Mapping, node model.NodeID, options Options) (*files, *model.Vertex, error) {
	f, err := newFiles(m, options)
	v := model.Resolve(m).Vertex(node)
	if err == nil && (v == nil || v.Database() == nil) {
		err = fmt.Errorf("%s is not a node that has a database", node)
	}
	return f, v, err
}
