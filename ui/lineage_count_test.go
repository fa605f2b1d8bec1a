package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheLineageOfACountHasTheNodesThatGaveTheRows(t *testing.T) {
	u := newMappingUser(t)
	u.source("CITY\na\nb\n")
	u.onColumn("CITY", "Group and Total", "Count the Rows")
	u.click("AGG_BY_CITY.ROW_COUNT")
	assert.Contains(t, u.graph().Highlight().Boxes, u.box("SRC").ID)
	assert.Len(t, u.graph().Highlight().Wires, 1)
}
