package database

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

func sqliteName(name string) string { return table{schema: sqliteSchema, name: name}.sql() }

func (s *sqliteSession) tables(ctx context.Context) ([]table, error) {
	rows, err := s.ask(ctx, `SELECT name, type FROM sqlite_schema
		WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name COLLATE NOCASE`)
	tables := make([]table, len(rows))
	for i, row := range rows {
		tables[i] = table{schema: sqliteSchema, name: row[0].text, visible: true, view: row[1].text == "view"}
	}
	return tables, err
}

func (s *sqliteSession) columns(ctx context.Context, t table) ([]column, error) {
	rows, err := s.ask(ctx, "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid", t.name)
	columns := make([]column, len(rows))
	for i, row := range rows {
		columns[i] = sqliteColumn(row[0].text, row[1].text)
		columns[i].key, _ = strconv.Atoi(row[2].text)
	}
	return columns, err
}

func (s *sqliteSession) references(ctx context.Context) ([]reference, error) {
	rows, err := s.ask(ctx, `SELECT child.name, parent.name, k."from", k.seq, k.on_delete,
		coalesce(k."to", (SELECT name FROM pragma_table_info(parent.name) WHERE pk = k.seq + 1))
		FROM sqlite_schema child, pragma_foreign_key_list(child.name) k
		JOIN sqlite_schema parent ON parent.type = 'table' AND parent.name = k."table" COLLATE NOCASE
		WHERE child.type = 'table' ORDER BY child.name, k.id, k.seq`)
	var references []reference
	for _, row := range rows {
		if row[3].text == "0" {
			references = append(references, reference{
				child: sqliteName(row[0].text), parent: sqliteName(row[1].text),
				spreads: !slices.Contains([]string{"NO ACTION", "RESTRICT"}, row[4].text),
			})
		}
		last := &references[len(references)-1]
		last.columns, last.parentColumns = append(last.columns, row[2].text), append(last.parentColumns, row[5].text)
	}
	return references, err
}

// place takes a dot for part of the name, since a file has only one schema.
func (*sqliteSession) place(_ context.Context, text string) (table, error) {
	schema, name := splitName(text)
	if schema != "" && !strings.EqualFold(schema, sqliteSchema) {
		name = text
	}
	return table{schema: sqliteSchema, name: name, visible: true}, nil
}

func (s *sqliteSession) traits(ctx context.Context, t table) (traits, error) {
	skippers, err := s.ask(ctx, `SELECT 1 FROM sqlite_schema
		WHERE tbl_name = ? COLLATE NOCASE AND (type IN ('trigger', 'view') OR sql LIKE '%CONFLICT%IGNORE%')`, t.name)
	storage := []string{t.sql()}
	if err == nil && t.view {
		storage, err = s.tablesBehind(t)
	}
	return traits{storage: storage, related: storage, maySkip: len(skippers) > 0}, s.explain(ctx, err)
}

// tablesBehind lists a view and all that it reads, which SQLite names while it compiles a query of the view.
func (s *sqliteSession) tablesBehind(view table) ([]string, error) {
	names := []string{view.sql()}
	note := func(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
		if action == sqlite.AuthRead {
			names = append(names, sqliteName(name))
		}
		return sqlite.AuthorizerOK
	}
	if err := s.conn.RegisterAuthorizer(note); err != nil {
		return nil, err
	}
	_, err := s.conn.ColumnInfo("SELECT * FROM " + view.sql())
	return names, errors.Join(err, s.conn.RegisterAuthorizer(nil))
}

// empty watches the rows only if a trigger or a foreign key can act, since SQLite then deletes them
// one at a time anyway.
func (s *sqliteSession) empty(ctx context.Context, t table) (emptying, error) {
	facts, err := s.ask(ctx, `SELECT (SELECT count(*) FROM `+t.sql()+`), EXISTS (SELECT 1 FROM sqlite_schema
		WHERE type = 'trigger' AND tbl_name = ?1 COLLATE NOCASE OR type = 'table' AND EXISTS (
			SELECT 1 FROM pragma_foreign_key_list(name) WHERE "table" = ?1 COLLATE NOCASE))`, t.name)
	if err != nil {
		return emptying{}, err
	}
	result := emptying{changes: map[string]change{}}
	result.rows, _ = strconv.ParseInt(facts[0][0].text, 10, 64)
	changes := map[string]change{}
	if facts[0][1].text == "1" {
		s.conn.RegisterPreUpdateHook(func(row sqlite.SQLitePreUpdateData) {
			c := changes[row.TableName]
			switch row.Op {
			case sqlite3.SQLITE_DELETE:
				c.deleted++
			case sqlite3.SQLITE_UPDATE:
				c.updated++
			}
			changes[row.TableName] = c
		})
		defer s.conn.RegisterPreUpdateHook(nil)
	}
	if _, err := s.exec(ctx, "DELETE FROM "+t.sql()); err != nil {
		return result, err
	}
	// This leaves out the tables in which a full-text or spatial index keeps itself.
	ordinary, err := s.ask(ctx, "SELECT name FROM pragma_table_list WHERE type = 'table'")
	for _, row := range ordinary {
		result.changes[sqliteName(row[0].text)] = changes[row[0].text]
	}
	return result, err
}
