package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/ui/form"
)

func TestATableWithoutADatabaseIsNotShownAsASQLiteFile(t *testing.T) {
	u := newUser(t)
	u.openOrFocus(u.create("m.json", `{"version": 1, "name": "m", "nodes": [{"name": "SRC", "kind": "source",
		"database": {"table": "ITEMS", "dialect": "oracle"}, "ports": [{"name": "N", "type": "integer"}]}]}`))
	u.settle()
	u.click("SRC")
	u.tab("Data")
	shown := func() string { return find[*form.Select](u, "Database").Selected }
	assert.Equal(t, "Not chosen yet", shown())
	u.press("Make up local tables")
	assert.Equal(t, "None: local tables stand in", shown())
	u.choose("Database", "A SQLite file")
	assert.Equal(t, "A SQLite file", shown())
}
