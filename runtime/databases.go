package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/transform"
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

// protectDatabase keeps outputs off a SQLite file that a source reads.
func (f *files) protectDatabase(path string, reader *model.Vertex) {
	for _, file := range sqliteFiles(path) {
		f.claims.Protect(file, "the database that "+reader.Name+" reads")
	}
}

// sqliteFiles lists a SQLite file and those that SQLite keeps beside it.
func sqliteFiles(path string) []string {
	paths := []string{path}
	for _, suffix := range database.Companions {
		paths = append(paths, path+suffix)
	}
	return paths
}
