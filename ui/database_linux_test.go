package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/mappingtest/pgtest"
)

func TestAWorkbookIsLoadedIntoPostgreSQL(t *testing.T) {
	server, err := pgtest.Start()
	require.NoError(t, err)
	defer server.Stop()
	u := newMappingUser(t)
	t.Setenv("XDG_CONFIG_HOME", u.dir)
	u.dropFiles(fyne.Position{}, u.workbook("sales.xlsx"))
	u.menu("Make Target")
	u.choose("Writes", "A database")
	u.choose("Database", "Add or change a connection…")
	u.fill("Name", "warehouse")
	u.fill("Address", server.Address("postgres"))
	u.press("Test")
	assert.Contains(t, u.words(), "The connection works.")
	u.press("Save")
	u.press("Close")
	u.fill("Table", "sales")
	u.saveAs("m.json")
	u.press("Run")
	assert.Contains(t, u.words(), "Table sales in the connection warehouse: created, 2 inserted")

	connection, err := pgx.Connect(t.Context(), server.Address("postgres"))
	require.NoError(t, err)
	var rows string
	require.NoError(t, connection.QueryRow(t.Context(), "SELECT string_agg(s::text, ' ') FROM sales s").Scan(&rows))
	assert.Equal(t, "(007,12.5) (010,3)", rows)
	require.NoError(t, connection.Close(t.Context()))
}
