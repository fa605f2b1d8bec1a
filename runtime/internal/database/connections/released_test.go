package connections_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/database/connections"
)

// Release 0.1.0 wrote the file, which must never be changed. Its password is made up.
func TestReleasedConnectionsAreFound(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	dir, err := os.UserConfigDir()
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(filepath.Join(dir, "mapwright"), os.DirFS("testdata/released/0.1.0")))

	for name, want := range map[string]string{
		"DWH":      "postgres://etl:made%20up%2Fp%40ss@db.example.com:5433/sales?sslmode=require",
		"OLD_SHOP": "postgresql://reader@shop.example.com/shop",
	} {
		t.Setenv(connections.Variable(name), "")
		at, err := connections.Locate(name)
		require.NoError(t, err)
		assert.Equal(t, want, at.Address().WithSecrets)
	}
}
