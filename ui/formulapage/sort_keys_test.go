package formulapage

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestSortKeysAreTypedAsInSQL(t *testing.T) {
	old := []model.SortKey{{Port: "CITY", IgnoreCase: true, Descending: true}}
	assert.Equal(t,
		[]model.SortKey{{Port: "SOLD", Descending: true}, {Port: "city", IgnoreCase: true}, {Port: "desc"}},
		parseKeys(" SOLD desc,city ASC,, desc", old))
	assert.Nil(t, parseKeys(" ", old))
}

func FuzzSortKeys(f *testing.F) {
	f.Add("CITY, SOLD DESC")
	f.Fuzz(func(t *testing.T, text string) {
		keys := parseKeys(text, nil)
		assert.Len(t, parseKeys(formatKeys(keys), nil), len(keys))
	})
}
