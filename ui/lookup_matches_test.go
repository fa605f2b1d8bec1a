package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALookupCountsTheRowsWithoutAMatch(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID\n1\n2\n3\n")
	u.press("Lookup")
	u.pickReference("names.csv", "ID,NAME\n1,pen\n")
	u.press("Condition")
	assert.Contains(t, u.words(), "3 rows · 2 without a match")
	assert.Contains(t, u.words(), "The lookup found no match for 2 rows.")
	u.choose("With no match", "The row is dropped")
	assert.Contains(t, u.words(), "1 out · 2 without a match")
	assert.NotContains(t, u.words(), "filtered")
}
