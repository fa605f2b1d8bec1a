package sqlite

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/database"
)

func FuzzISOTimesReadBack(f *testing.F) {
	f.Add("2024-03-05T10:00:00.50+02:00")
	f.Add("2024-03-05 10:00Z")
	f.Fuzz(func(t *testing.T, text string) {
		read, ok := database.ParseISO(text, model.Datetime)
		if ok && read.Year() >= 1 && read.Year() <= 9999 {
			assert.Zero(t, compareTimes(text, read.Format(time.RFC3339Nano)))
		}
	})
}

func TestColumnsThatAQueryJoinsByKeepTheirIndex(t *testing.T) {
	for _, ending := range []string{`ON a.k = b.id`, `ON b.id=a."K"`, "USING (id, [k])", "NATURAL JOIN c"} {
		assert.True(t, joinedColumns("SELECT * FROM a JOIN b "+ending)("k"), ending)
	}
	endings := []string{"k = 1", "k >= id", "k = ?1 AND a = b", "k = (SELECT max(k) FROM b)", "k.id = b.id"}
	for _, ending := range endings {
		assert.False(t, joinedColumns("SELECT * FROM a WHERE "+ending)("k"), ending)
	}
}
