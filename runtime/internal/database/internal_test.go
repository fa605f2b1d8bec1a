package database

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestHostaddrStandsInForTheHostsLookup(t *testing.T) {
	a, err := ParseAddress("postgres://ann@db.invalid/sales?hostaddr=127.0.0.1&sslmode=require", PostgresDriver)
	require.NoError(t, err)
	config, err := postgresConfig(a)
	require.NoError(t, err)
	assert.Equal(t, "db.invalid", config.TLSConfig.ServerName)
	found, err := config.LookupFunc(t.Context(), config.Host)
	require.NoError(t, err)
	assert.Equal(t, []string{"127.0.0.1"}, found)
}

func FuzzISOTimesReadBack(f *testing.F) {
	f.Add("2024-03-05T10:00:00.50+02:00")
	f.Add("2024-03-05 10:00Z")
	f.Fuzz(func(t *testing.T, text string) {
		read, ok := ParseISO(text, model.Datetime)
		if ok && read.Year() >= 1 && read.Year() <= 9999 {
			assert.Zero(t, compareTimes(text, read.Format(time.RFC3339Nano)))
		}
	})
}

func TestColumnsThatAQueryJoinsByKeepTheirIndex(t *testing.T) {
	for _, ending := range []string{`ON a.k = b.id`, `ON b.id=a."K"`, "USING (id, [k])", "NATURAL JOIN c"} {
		assert.True(t, joinedColumns("SELECT * FROM a JOIN b "+ending)("k"), ending)
	}
	for _, ending := range []string{"k = 1", "k >= id", "k = ?1 AND a = b", "k = (SELECT max(k) FROM b)", "k.id = b.id"} {
		assert.False(t, joinedColumns("SELECT * FROM a WHERE "+ending)("k"), ending)
	}
}
