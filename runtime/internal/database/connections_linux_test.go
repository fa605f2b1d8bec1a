package database_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/database"
	"mapwright/runtime/mappingtest/pgtest"
)

func connectionNamed(t *testing.T, name string) database.Connection {
	connections, err := database.Connections()
	require.NoError(t, err)
	for _, connection := range connections {
		if connection.Name == name {
			return connection
		}
	}
	return database.Connection{}
}

func TestConnectionsAreSavedPrivatelyAndListedWithoutPasswords(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	r := newPostgres(t)
	public := strings.Replace(r.address, ":"+pgtest.Password, "", 1)
	assert.ErrorIs(t, database.TestConnection(t.Context(), "Sales db", "", ""), database.ErrNotConfigured)
	assert.ErrorContains(t, database.TestConnection(t.Context(), "Sales db", public, "p@ss/word?"), "password authentication failed")
	require.NoError(t, database.SaveConnection("Sales db", public, pgtest.Password))
	assert.Equal(t, database.Connection{Name: "Sales db", Address: public, HasPassword: true}, connectionNamed(t, "Sales db"))
	path := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "mapwright", "connections.json")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	require.NoError(t, database.SaveConnection("Sales db", public+"&connect_timeout=5", ""))
	assert.NoError(t, database.TestConnection(t.Context(), "SALES DB", "", ""), "the password is kept")
	require.NoError(t, database.SaveConnection("Sales db", strings.Replace(public, "tester", "other", 1), ""))
	assert.False(t, connectionNamed(t, "Sales db").HasPassword, "but not for another account")

	t.Setenv("MAPWRIGHT_CONNECTION_SALES_DB", public+"&password="+pgtest.Password)
	assert.Equal(t, database.Connection{Name: "Sales db", Address: public, HasPassword: true, FromEnvironment: true}, connectionNamed(t, "Sales db"))
	assert.NoError(t, database.TestConnection(t.Context(), "Sales db", "", ""))
	require.NoError(t, database.DeleteConnection("sales db"))
	assert.Error(t, database.DeleteConnection("sales db"))

	require.NoError(t, os.WriteFile(path, []byte(`{"a": hunter2}`), 0o600))
	assert.ErrorContains(t, database.SaveConnection("b", public, ""), "mend it")
}

func TestABadAddressIsRefusedWithoutBeingRepeated(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, address := range []string{
		"postgres://u:12/hunter2@h/d", "postgres://u:x@hunter2@h/d", "postgres://u:1?hunter2@h/d", "postgres://u:1#hunter2@h/d",
		"postgres://u:hunter2%@h/d", "postgres://u:hunter2/d", "postgres://h/d?password=x&hunter2", "host=h password=hunter2", "oracle://u:hunter2@h/d",
	} {
		t.Setenv("MAPWRIGHT_CONNECTION_BAD", address)
		listed := connectionNamed(t, "BAD")
		_, asName := database.Named(address)
		assert.ErrorContains(t, listed.Err, "the address must look like")
		assert.NotContains(t, fmt.Sprint(listed, asName, database.SaveConnection("x", address, "")), "hunter2")
	}
}
