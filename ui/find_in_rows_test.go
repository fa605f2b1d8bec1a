package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cursor names the row and the column that the preview's cursor is on.
func (u *user) cursor() string {
	u.settle()
	cursor, ok := u.editor.preview.Cursor()
	require.True(u.t, ok)
	return cursor.Table.Row(cursor.Row).Label() + " " + cursor.Table.Columns[cursor.Column].Name
}

func TestFindStepsThroughColumnsAndThenValues(t *testing.T) {
	u := newMappingUser(t)
	u.samples("SRC", "OLD_ID,NOTE,ID\n1,none,2\n3,IDLE,4\n5,void,6\n")
	u.searchIn("Find in rows", "id")
	visited := []string{u.cursor()}
	for range 4 {
		u.key(fyne.KeyReturn)
		visited = append(visited, u.cursor())
	}
	assert.Equal(t, []string{"1 ID", "2 NOTE", "3 NOTE", "1 OLD_ID", "1 ID"}, visited)

	u.write("x")
	assert.Contains(t, u.words(), `No column name or value contains "idx".`)
}

func TestFindReachesADroppedRowBeyondTheSample(t *testing.T) {
	var table strings.Builder
	table.WriteString("N,CODE\n")
	for n := range 1500 {
		fmt.Fprintf(&table, "%d,c%d.\n", n, n)
	}
	u := newMappingUser(t)
	u.source(table.String())
	u.press("Filter")
	u.fill("Condition", "N != 1234")
	u.searchIn("Find in rows", "c1234.")
	assert.Contains(t, u.words(), "in these 1,000 rows")

	u.press("Look in 100,000 rows")
	u.menu("Follow This Row")
	assert.Contains(t, u.answer(), "N != 1234 is false")
	assert.NotContains(t, u.words(), "Look in")
}

func TestTheFailedRowsAreVisitedInTurn(t *testing.T) {
	u := newMappingUser(t)
	u.source("ITEM,QTY\npen,2\nink,few\npad,1\nclip,many\n")
	assert.NotContains(t, u.words(), "Next failed row")
	u.click("SRC.QTY")
	u.fill("Type", "integer")
	assert.Regexp(t, `^ink\|few\|"few" is not .*, at line 3 of .*src.csv$`, u.rows()[2])

	var visited []string
	for range 3 {
		u.press("Next failed row")
		visited = append(visited, u.cursor())
	}
	assert.Equal(t, []string{"2 QTY", "4 QTY", "2 QTY"}, visited)
}

func TestFindReachesValuesWhenEveryRowIsDropped(t *testing.T) {
	u := newMappingUser(t)
	u.source("A,B\n1,b1\n")
	u.press("Filter")
	u.fill("Condition", "A = 2")
	u.searchIn("Find in rows", "b\n")
	assert.Contains(t, u.words(), `B (string): "b1"`)
}
