package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/connect"
	"mapwright/runtime/connect/database"
	"mapwright/runtime/transform"
)

var (
	// ErrDatabase is why a preview did not read a source's database.
	ErrDatabase = errors.New("a preview opens no database until it is told to")
	// ErrNeedsData is wrapped by the error for a file or a database that is nowhere, or a connection that this machine lacks.
	ErrNeedsData = errors.New("needs data")
)

// locateDatabase finds a node's database. It opens nothing.
func (f *files) locateDatabase(v *model.Vertex) (database.Location, error) {
	d, dir, advice := v.Database(), f.options.inDir(), redirectAdvice(v.Node)
	if v.Kind().Stream == model.Ends {
		dir = f.options.outDir()
	}
	name, err := f.expand(cmp.Or(d.Path, d.Connection))
	switch {
	case err != nil:
		return database.Location{}, err
	case name == "":
		return database.Location{}, fmt.Errorf("%s %w: give its database a SQLite path or a connection, or %s", v.Name, ErrNeedsData, advice)
	case strings.Contains(name, "://"):
		return database.Location{}, errors.New("a parameter gives it an address, which belongs in a connection")
	case d.Path != "" && filepath.IsAbs(name):
		return database.File(name), nil
	case d.Path != "":
		return database.File(filepath.Join(dir, name)), nil
	}
	at, err := database.Named(name)
	if errors.Is(err, database.ErrNotConfigured) {
		err = fmt.Errorf("%s %w: %w; or %s", v.Name, ErrNeedsData, err, advice)
	}
	return at, err
}

// tableOf fills in the parameters of a node's table.
func (f *files) tableOf(v *model.Vertex) (string, error) {
	name, err := f.expand(v.Database().Table)
	if err == nil && name == "" {
		err = errors.New("the name of its table is empty")
	}
	return name, err
}

// databaseSource is a source's table or query, with its parameters' values.
type databaseSource struct {
	at database.Location
	database.Source
	// sample is set in a preview.
	sample *database.Sample
}

func (f *files) databaseSourceOf(v *model.Vertex) (source databaseSource, err error) {
	if source.at, err = f.locateDatabase(v); err != nil {
		return source, err
	}
	if v.Database().Query == "" {
		source.Table, err = f.tableOf(v)
		return source, err
	}
	var missing error
	source.Query, err = database.NewQuery(f.mapping, v.Database(), f.parameterText(&missing))
	return source, errors.Join(err, missing)
}

// addDatabaseSource is [files.locate] for a source that has a database.
func (f *files) addDatabaseSource(v *model.Vertex, vet func(path string) error) sourceFiles {
	source, err := f.databaseSourceOf(v)
	if err == nil {
		err = vet(source.at.Path())
	}
	found := sourceFiles{first: transform.FirstTable - int32(len(f.tables)), err: err, database: &source}
	f.tables = append(f.tables, source.String())
	return found
}

func (found sourceFiles) reading(source *model.Vertex, fields []connect.Field) database.Reading {
	return database.Reading{Fields: fields, Bind: source.Database().Bind, Origin: found.first}
}

// protectDatabase keeps outputs off a SQLite file and those that SQLite keeps beside it. What reads like "the database that SRC reads".
func (f *files) protectDatabase(path, what string) {
	for _, suffix := range append([]string{""}, database.Companions...) {
		f.claims.Protect(path+suffix, what)
	}
}

var sqliteExtensions = []string{".db", ".db3", ".sqlite", ".sqlite3"}

// redirectNode gives a node another file. If that is named like a SQLite file, a node that has a database keeps its table or query.
func redirectNode(n *model.Node, path string) {
	switch d := n.Database(); {
	case d == nil:
		n.File().Path = path
		n.File().DropStrayOptions(n.Kind())
	case slices.Contains(sqliteExtensions, strings.ToLower(filepath.Ext(path))):
		d.Path, d.Connection = path, ""
	default:
		n.SetDatabase(nil)
		*n.File() = model.File{Path: path, ForTable: true}
		// PowerCenter itself may have exported the table.
		if n.Kind() == model.SourceKind && n.File().EffectiveFormat() == model.Delimited {
			n.File().HeaderPrefix = "#"
		}
	}
	if source, ok := n.Settings.(*model.Source); ok {
		source.Rows = nil
	}
}

// standIn says what is read instead of a source's query, or written instead of a target's updates.
// Used is the node as the options have left it.
func standIn(written, used *model.Node, preferSamples bool) string {
	if d := written.Database(); d != nil && d.Write.NeedsKey() && used.Database() == nil {
		return fmt.Sprintf("%s stands in for %s, so nothing was updated: it has the rows that were sent to %s", filepath.Base(used.File().Path), d.Subject(), d.Write)
	}
	source, ok := used.Settings.(*model.Source)
	if !ok || written.Database() == nil || written.Database().Query == "" {
		return ""
	}
	const consequence = " in for the query, so its SQL was not applied: no filter, join or order of it"
	switch {
	case source.Database == nil:
		return filepath.Base(source.File.Path) + " stands" + consequence
	case readsSamples(source, preferSamples):
		return "the sample rows stand" + consequence
	}
	return ""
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
