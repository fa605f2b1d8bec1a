package preview_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func sums() model.Pivot { return model.Pivot{GroupBy: []string{"K"}, ColumnsFrom: "C", Value: "V"} }

func TestAPivotedCellListsOnlyItsOwnRows(t *testing.T) {
	tr := traceOf(t, mt.Source("K, C, V integer", "a,x,1 a,y,2 b,x,4 a,x,8"),
		mt.Pivot(sums(), "X bigint = x", "Y bigint = y"), mt.Target("K, X, Y"))
	assertLines(t, "K X Y\n1: a 9 2\n2: b 4 NULL", tr.grid("PVT"))
	for _, c := range []struct {
		row    int
		column string
		want   []string
	}{{1, "X", []string{"SRC row 1", "SRC row 4"}}, {1, "Y", []string{"SRC row 2"}}, {2, "Y", nil}} {
		hop := tr.explanation("TGT", c.row, c.column).Trail[1]
		var rows []string
		for _, input := range hop.Inputs {
			rows = append(rows, input.Row.String())
		}
		assert.Equal(t, preview.Pivoted, hop.Cause)
		assert.Equal(t, c.want, rows)
	}
	assertLines(t, "SRC: 1 in, 1 out\nPVT: 1 in, 1 out\nTGT: 1 in, 1 out", tr.path("SRC", 2))
}

func TestAPivotNotesTheValuesThatHaveNoColumn(t *testing.T) {
	for name, c := range map[string]struct {
		kind, rows string
		columns    []string
		want       string
	}{
		"before it has columns": {"integer", "a,10,1 a,,1 a,9,1 a,10,1", nil, `"9" "10" NULL`},
		"bad rows":              {"string", "a,z,1 a,x,1 a,b,1", []string{"X bigint = x"}, `"b" "z"`},
		"other":                 {"string", "a,z,1 a,x,1", []string{"X bigint = x", "O bigint = *"}, `"z"`},
		"names of months":       {"string", "a,Mar,1 a,Feb,1 a,Jan,1", nil, `"Jan" "Feb" "Mar"`},
	} {
		t.Run(name, func(t *testing.T) {
			job := mt.New(t, mt.Source("K, C "+c.kind+", V integer", c.rows), mt.Pivot(sums(), c.columns...))
			values, more := job.Preview(0)["PVT"].NewValues(new(sums()))
			var texts []string
			for _, value := range values {
				texts = append(texts, model.PivotColumn{Value: value}.Describe())
			}
			assert.Equal(t, c.want, strings.Join(texts, " "))
			assert.False(t, more)
		})
	}
}

func TestADuplicateNamesTheRowThatWasKept(t *testing.T) {
	for keep, c := range map[model.KeptRow]struct {
		grid, keptAt string
		dropped      int
	}{
		model.KeepFirst: {"K N\n1: a 1\n2: b 2\n-: a 3\n-: a 4", "line 2 of in.csv", 4},
		model.KeepLast:  {"K N\n-: a 1\n1: b 2\n-: a 3\n2: a 4", "line 5 of in.csv", 1},
	} {
		tr := traceOf(t, mt.Source("K, N integer", "a,1 b,2 a,3 a,4"),
			mt.RemoveDuplicates(model.RemoveDuplicates{Key: []string{"K"}, Keep: keep}))
		assertLines(t, c.grid, tr.grid("DUP"))
		assert.Equal(t, c.keptAt, tr.Where(tr.explanation("DUP", c.dropped, "N").Decision.Kept))
		assert.False(t, tr.explanation("DUP", 2, "N").Decision.Kept.Exists())
	}
}
