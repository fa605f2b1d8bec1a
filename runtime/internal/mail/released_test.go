package mail

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Release 0.2.0 wrote the file, which must never be changed. Its password is made up.
func TestReleasedSettingsAreFound(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	dir, err := os.UserConfigDir()
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(filepath.Join(dir, "mapwright"), os.DirFS("testdata/released/0.2.0")))
	t.Setenv(ServerVariable, "")
	t.Setenv(FromVariable, "")

	sender, err := Server()
	require.NoError(t, err)
	require.NotNil(t, sender)
	assert.Equal(t, "smtp://etl:made%20up%2Fp%40ss@mail.example.com:587", sender.address.WithSecrets)
	assert.Equal(t, "loads@example.com", sender.from.Address)
}
