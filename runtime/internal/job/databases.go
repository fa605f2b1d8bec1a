package job

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/database/connections"
	"mapwright/runtime/internal/database/drivers"
)

// Database finds a node's database. It opens nothing.
func (p *Paths) Database(v *model.Vertex) (database.Location, error) {
	d, dir, advice := v.Database(), p.InDir(), redirectAdvice(v.Node)
	if v.Kind().Stream == model.Ends {
		dir = p.OutDir()
	}
	name, err := p.expand(cmp.Or(d.Path, d.Connection))
	switch {
	case err != nil:
		return database.Location{}, err
	case name == "":
		return database.Location{}, fmt.Errorf("%s %w: give its database a SQLite path or a connection, or %s",
			v.Name, ErrNeedsData, advice)
	case strings.Contains(name, "://"):
		return database.Location{}, errors.New("a parameter gives it a server's address; put that in a connection")
	case d.Path != "" && filepath.IsAbs(name):
		return drivers.File(name), nil
	case d.Path != "":
		return drivers.File(filepath.Join(dir, name)), nil
	}
	at, err := connections.Locate(name)
	if errors.Is(err, connections.ErrNotConfigured) {
		err = fmt.Errorf("%s %w: %w; or %s", v.Name, ErrNeedsData, err, advice)
	}
	return at, err
}

// Table returns the name of a node's table.
func (p *Paths) Table(v *model.Vertex) (string, error) {
	name, err := p.expand(v.Database().Table)
	if err == nil && name == "" {
		err = errors.New("the name of its table is empty")
	}
	return name, err
}

// Query is a node's table or query, with its parameters' values, and the database that it is for.
type Query struct {
	At database.Location
	database.Source
}

// Query returns what a node reads from its database.
func (p *Paths) Query(v *model.Vertex) (query Query, err error) {
	if query.At, err = p.Database(v); err != nil {
		return query, err
	}
	if v.Database().Query == "" {
		query.Table, err = p.Table(v)
		return query, err
	}
	var missing error
	query.Query, err = database.NewQuery(query.At, p.mapping, v.Database().Query, p.parameterText(&missing))
	return query, errors.Join(err, missing)
}
