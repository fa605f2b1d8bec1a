package model

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
)

// Database is a table or a query that a source or target uses instead of a file. With neither "path" nor "connection",
// a run must be given local tables, or a file for the node.
type Database struct {
	// Path is a SQLite file, relative to the mapping's folder. It may contain parameters.
	Path string `json:"path,omitzero"`
	// Connection names a connection, whose address is in the user's configuration or in the environment. It may contain
	// parameters.
	Connection string `json:"connection,omitzero"`
	// Dialect is the kind of database that the SQL was written for. Over local tables the SQL keeps that meaning, and
	// a server of another kind refuses it.
	Dialect sqltext.Dialect `json:"dialect,omitzero"`
	// Table is TABLE or SCHEMA.TABLE. It may contain parameters. A target creates the table if it is missing.
	Table string `json:"table,omitzero"`
	// Query is a source's SELECT statement. Each $$NAME in it is bound as a value.
	Query string `json:"query,omitzero"`
	// Filter is a condition in SQL for the rows of a source's table, without the word WHERE.
	Filter string `json:"filter,omitzero"`
	// Distinct reads rows of a source's table that are equal in all its ports only once.
	Distinct bool `json:"distinct,omitzero"`
	// OrderBy names the ports by which the database sorts the rows of a source's table.
	OrderBy  []string   `json:"order_by,omitempty"`
	Bind     Binding    `json:"bind,omitzero"`
	Write    WriteMode  `json:"write,omitzero"`
	OnUpdate UpdateMode `json:"on_update,omitzero"`
	// Key names the ports by which a target finds the row to update or delete.
	Key []string `json:"key,omitempty"`
	// Update is a statement that a target runs for each row to update, in place of its own.
	// :TU.PORT is the row's value.
	Update string `json:"update,omitzero"`
	// Statement is what a SQL transformation runs for each row. ?PORT? is the row's value.
	Statement string `json:"statement,omitzero"`
	// Before has statements that run before the rows of the node's load step are read.
	Before string `json:"before,omitzero"`
	// After has statements that run after the rows of the node's load step are written.
	After string `json:"after,omitzero"`
}

// WriteMode is what a target does with the rows that no update strategy has marked. "truncate" deletes all rows of the
// table, and then inserts.
type WriteMode uint8

// The modes. WriteTruncate deletes all the rows, and then inserts.
const (
	WriteInsert WriteMode = iota
	WriteTruncate
	WriteUpdate
	WriteUpsert
)

var writeModeNames = []string{"insert", "truncate", "update", "upsert"}

func (w WriteMode) String() string { return writeModeNames[w] }

// MarshalText implements [encoding.TextMarshaler].
func (w WriteMode) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (w *WriteMode) UnmarshalText(text []byte) error { return ParseChoice(w, writeModeNames, text) }

// NeedsKey reports whether the mode looks for rows that the table has.
func (w WriteMode) NeedsKey() bool { return w == WriteUpdate || w == WriteUpsert }

// UpdateMode is what a target does with the rows that an update strategy has marked for update. "upsert" inserts
// one whose key is new, and "insert" inserts them all.
type UpdateMode uint8

// The modes, named as PowerCenter's writer has them.
const (
	UpdateAsUpdate UpdateMode = iota
	UpdateElseInsert
	UpdateAsInsert
)

var updateModeNames = []string{"update", "upsert", "insert"}

func (u UpdateMode) String() string { return updateModeNames[u] }

// MarshalText implements [encoding.TextMarshaler].
func (u UpdateMode) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (u *UpdateMode) UnmarshalText(text []byte) error { return ParseChoice(u, updateModeNames, text) }

// NeedsData reports whether the database is nowhere yet, as in an imported mapping.
func (d *Database) NeedsData() bool { return d.Path == "" && d.Connection == "" }

// OverridesUpdate reports whether a target updates with a statement of the user's, which needs no key.
func (d *Database) OverridesUpdate() bool { return strings.TrimSpace(d.Update) != "" }

// LacksDatabase reports whether a problem is only that its node's database is nowhere yet.
func (p Problem) LacksDatabase() bool { return p.class == missingDatabase }

// Subject names what is read or written, as in "table orders".
func (d *Database) Subject() string {
	if d.Query != "" {
		return "the query"
	}
	return strings.TrimSpace("table " + d.Table)
}

var connectionName = lazyregexp.New(`^[\pL\pN_]([\pL\pM\pN_. -]*[\pL\pM\pN_])?$`)

// CheckConnectionName reports why a connection cannot have that name.
// The error does not repeat it, since the usual mistake is an address with a password in it.
func CheckConnectionName(name string) error {
	if !connectionName().MatchString(name) {
		return errors.New("a connection is a name, which may have letters, digits, spaces and the marks _ - and .; " +
			"an address belongs in this machine's connections")
	}
	return nil
}

func (d *Database) clone() *Database {
	if d == nil {
		return nil
	}
	c := *d
	c.Key, c.OrderBy = slices.Clone(d.Key), slices.Clone(d.OrderBy)
	return &c
}

// declare checks what a source's and a target's database have in common.
func (d *Database) declare(o *Outline) {
	place := At(FieldDatabase)
	switch {
	case o.File() != nil && o.File().IsNamed():
		o.fail(place, "it has both a file and a database: keep one")
	case d.Path != "" && d.Connection != "":
		o.fail(place, "it has both a SQLite file and a connection: keep one")
	case strings.Contains(d.Path, "://"):
		o.fail(place, "the path is for a SQLite file: for a server, give the name of a connection instead")
	case d.Statement != "" && o.File() != nil:
		o.fail(place, `"statement" is for a SQL transformation`)
	case d.NeedsData() && o.File() == nil:
		o.warn(place, "it needs data: choose a SQLite file or a connection, or give the run local tables")
	case d.NeedsData():
		o.report(Warning, missingDatabase, place,
			"it needs data: choose a SQLite file or a connection, or give the run local tables or a file for it")
	case d.Connection != "":
		if err := CheckConnectionName(parameterInPath().ReplaceAllString(d.Connection, "x")); err != nil {
			o.fail(place, "%v", err)
		}
	}
}

func (d *Database) declareSource(o *Outline) {
	d.declare(o)
	switch {
	case d.Table != "" && d.Query != "":
		o.fail(At(FieldQuery), "it has both a table and a query: keep one")
	case d.Table == "" && strings.TrimSpace(d.Query) == "" && !d.NeedsData():
		o.fail(At(FieldTable), "choose a table, or write a query")
	}
	if d.Write != WriteInsert || d.OnUpdate != UpdateAsUpdate || len(d.Key) > 0 || d.Update != "" {
		o.fail(At(FieldDatabase), `"write", "on_update", "key" and "update" are for a target`)
	}
	if d.Query != "" && (d.Filter != "" || d.Distinct || len(d.OrderBy) > 0) {
		o.fail(At(FieldQuery), `"filter", "distinct" and "order_by" are for a table: write them into the query`)
	}
	for i := range d.OrderBy {
		o.useOutputPort(At(FieldOrderBy), &d.OrderBy[i])
	}
}

func (d *Database) declareTarget(o *Outline) {
	d.declare(o)
	if d.Query != "" || d.Selects() || d.Bind != BindByName {
		o.fail(At(FieldDatabase), `"query", "filter", "distinct", "order_by" and "bind" are for a source`)
	}
	if d.Table == "" && !d.NeedsData() {
		o.fail(At(FieldTable), "name the table to write")
	}
	for i := range d.Key {
		if pin := o.usePort(At(FieldKey), &d.Key[i]); pin >= 0 && slices.Index(o.Uses, pin) < len(o.Uses)-1 {
			o.fail(At(FieldKey), "the key has the port %q twice: remove one", d.Key[i])
		}
	}
	if d.Write.NeedsKey() && len(d.Key) == 0 && !d.OverridesUpdate() {
		o.fail(At(FieldKey), "to %s, it needs a key: choose the ports by which a row is found", d.Write)
	}
	for i, port := range o.Ports {
		if port.Role == FileName {
			o.fail(PortID{Index: i}.At(FieldRole), "a table has no file name, so a port cannot have that role")
		}
	}
}

// Stores reports whether a database target gives a pin's column any value. The others are left to the database.
func (v *Vertex) Stores(pin int) bool {
	return v.Feeds[pin].Vertex != nil || v.Ports[pin].Default != ""
}

// SQLiteExtensions are those that SQLite files usually have.
var SQLiteExtensions = []string{".db", ".db3", ".sqlite", ".sqlite3"}

// IsSQLite reports whether a file is named as SQLite's usually are.
func IsSQLite(path string) bool {
	return slices.Contains(SQLiteExtensions, strings.ToLower(filepath.Ext(path)))
}
