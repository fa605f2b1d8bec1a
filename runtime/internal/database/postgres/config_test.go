package postgres

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/database"
)

func TestHostaddrStandsInForTheHostsLookup(t *testing.T) {
	a, err := database.ParseAddress("postgres://ann@db.invalid/sales?hostaddr=127.0.0.1&sslmode=require", Driver)
	require.NoError(t, err)
	config, err := parseConfig(a)
	require.NoError(t, err)
	assert.Equal(t, "db.invalid", config.TLSConfig.ServerName)
	found, err := config.LookupFunc(t.Context(), config.Host)
	require.NoError(t, err)
	assert.Equal(t, []string{"127.0.0.1"}, found)
}
