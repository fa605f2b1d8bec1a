package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheFooterIsSetForTotalsAndCanBeChanged(t *testing.T) {
	u := newMappingUser(t)
	u.source("item,n\npen,4\nink,7\nTotal,11\n")
	assert.Equal(t, []string{"item|n", "pen|4", "ink|7"}, u.rows())
	u.fill("Footer lines", "")
	assert.Contains(t, u.words(), `set "Footer lines" to 1`)
	u.fill("Footer lines", "0")
	assert.Contains(t, u.rows(), "Total|11")
}

func TestWidthsCanCountBytes(t *testing.T) {
	u := newMappingUser(t)
	u.source("name  n\nZoë  1\nAnn   2\n")
	u.choose("Format", "Fixed-width text")
	u.press("More settings")
	u.choose("Widths count", "Bytes")
	u.press("Read the ports from the file")
	assert.Equal(t, []string{"name|n", "Zoë|1", "Ann|2"}, u.rows())
	u.choose("Widths count", "Characters, unless in doubt")
	assert.Contains(t, u.words(), `set "Widths count"`)
}
