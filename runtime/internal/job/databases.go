package job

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

// LocateDatabase finds a node's database. It opens nothing.
func (f *Files) LocateDatabase(v *model.Vertex) (database.Location, error) {
	d, dir, advice := v.Database(), f.Options.inDir(), redirectAdvice(v.Node)
	if v.Kind().Stream == model.Ends {
		dir = f.Options.outDir()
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

// TableOf fills in the parameters of a node's table.
func (f *Files) TableOf(v *model.Vertex) (string, error) {
	name, err := f.expand(v.Database().Table)
	if err == nil && name == "" {
		err = errors.New("the name of its table is empty")
	}
	return name, err
}

// databaseSource is a source's table or query, with its parameters' values.
type databaseSource struct {
	At database.Location
	database.Source
	// Sample is set in a preview.
	Sample *database.Sample
}

func (f *Files) DatabaseSourceOf(v *model.Vertex) (source databaseSource, err error) {
	if source.At, err = f.LocateDatabase(v); err != nil {
		return source, err
	}
	if v.Database().Query == "" {
		source.Table, err = f.TableOf(v)
		return source, err
	}
	var missing error
	source.Query, err = database.NewQuery(f.Mapping, v.Database(), f.parameterText(&missing))
	return source, errors.Join(err, missing)
}

// addDatabaseSource is [files.locate] for a source that has a database.
func (f *Files) addDatabaseSource(v *model.Vertex, vet func(path string) error) sourceFiles {
	source, err := f.DatabaseSourceOf(v)
	if err == nil {
		err = vet(source.At.Path())
	}
	found := sourceFiles{First: transform.FirstTable - int32(len(f.tables)), Err: err, Database: &source}
	f.tables = append(f.tables, source.String())
	return found
}

func (found sourceFiles) Reading(source *model.Vertex, fields []connect.Field) database.Reading {
	return database.Reading{Fields: fields, Bind: source.Database().Bind, Origin: found.First}
}

// ProtectDatabase keeps outputs off a SQLite file that a source reads.
func (f *Files) ProtectDatabase(path string, reader *model.Vertex) {
	for _, file := range SqliteFiles(path) {
		f.Claims.Protect(file, "the database that "+reader.Name+" reads")
	}
}

// SqliteFiles lists a SQLite file and those that SQLite keeps beside it.
func SqliteFiles(path string) []string {
	paths := []string{path}
	for _, suffix := range database.Companions {
		paths = append(paths, path+suffix)
	}
	return paths
}
