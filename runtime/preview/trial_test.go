package preview_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func (tr traced) try(name string, row int, text string) string {
	part, err := tr.Try(tr.t.Context(), tr.table(name).Row(row-1), text)
	if err != nil {
		return err.Error()
	}
	return cellText(part.Value)
}

func TestAnyExpressionCanBeTriedOnARow(t *testing.T) {
	tr := trace(t, mt.New(t,
		mt.Reference("N integer, NAME", "2,two"),
		mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "R_NAME", "N"), "N integer"),
		mt.Source("N integer", "1 2 3"), mt.Expression("V integer := V + N", "O integer = V * 10"), mt.Filter("N > 1"),
		mt.LoopOver("@ITERATION <= 2", nil, mt.Out("", "N integer = in.N * @ITERATION")),
	).Declare("P integer 7"))
	assert.Equal(t, "3/30/7", tr.try("EXP", 2, "V || '/' || O || '/' || $$P"))
	assert.Equal(t, "6", tr.try("EXP", 3, "CUME(N)"))
	assert.Equal(t, "two", tr.try("SRC", 2, ":LKP.LKP(N)"))
	assert.Equal(t, "10", tr.try("FIL", 1, "O"), "a dropped row")
	assert.Equal(t, "#", tr.try("EXP", 1, "N / 0"))
	assert.Equal(t, "2 4 1 2 0",
		tr.try("XFM", 3, `N : " " : out.N : " " : @INROWNUM : " " : @ITERATION : " " : LastRow()`))
	assert.Equal(t, "1", tr.try("XFM", 6, "LastRowInGroup(in.N)"))
	assert.Contains(t, tr.try("EXP", 1, "N + M"), "column 5: these rows have no column \"M\"")
	assert.Contains(t, tr.try("EXP", 1, "SUM(N)"), "evaluated for one row")
	assert.Contains(t, tr.try("XFM", 1, "out.N"), `"N" has no value in this row`)
	assert.Contains(t, tr.try("EXP", 1, "N +"), "line 1")

	part, err := tr.Try(t.Context(), tr.table("EXP").Row(0), " ")
	assert.NoError(t, err)
	assert.Nil(t, part)
}

func TestFindRowFindsTheNextRowWhereAConditionHolds(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "1 0 5 2 5"), mt.Expression("V integer := V + N"))
	seek := func(from int, text string) int {
		found, err := tr.FindRow(t.Context(), tr.table("EXP"), from, text)
		require.NoError(t, err)
		return found
	}
	assert.Equal(t, 2, seek(0, "10 / N = 2"), "a row for which it fails is skipped")
	assert.Equal(t, 4, seek(3, "N = 5"))
	assert.Equal(t, 3, seek(3, "CUME(N) = V"))
	assert.Equal(t, -1, seek(0, "V > 99"))
	_, err := tr.FindRow(t.Context(), tr.table("EXP"), 0, "NOPE")
	assert.ErrorAs(t, err, new(*runtime.CheckError))
}
