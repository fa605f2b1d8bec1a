package runtime_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

type tables = map[string][]model.Row

// cells reads rows with spaces between them and | between their cells. In a cell, _ is a space.
func cells(text string) []model.Row {
	rows := []model.Row{}
	for line := range strings.FieldsSeq(text) {
		var row model.Row
		for cell := range strings.SplitSeq(line, "|") {
			row = append(row, nil)
			if cell != "NULL" {
				row[len(row)-1] = new(strings.ReplaceAll(cell, "_", " "))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func written(source, expect string) model.Test {
	return model.Test{Sources: tables{"src": cells(source)}, Expect: tables{"tgt": cells(expect)}}
}

func differences(t *testing.T, job *mt.Job, test model.Test) (lines []string) {
	t.Helper()
	result := runtime.RunTest(t.Context(), job.Mapping, test)
	require.NoError(t, result.Err)
	for _, difference := range result.Differences {
		lines = append(lines, difference.String())
	}
	assert.Equal(t, lines == nil, result.Passed())
	return lines
}

func TestSavedTestNamesWhatDiffersAndTouchesNoFile(t *testing.T) {
	job := mt.New(t, mt.Source("N integer, S", ""), mt.Filter("N <> 2"), mt.Target("N, S"))
	require.NoError(t, os.Remove(job.File("in.csv")))
	assert.Equal(t, []string{
		`TGT, row 2 is missing: 2, "b"`, `TGT, row 3, S: expected NULL, got ""`,
		`TGT, row 4, S: expected "d", got "d "`, `TGT, row 5 is extra: 6, NULL`,
	}, differences(t, job, written("1|a 2|b 3| 4|d_ 5|e 6|NULL", "1|a 2|b 3|NULL 4|d 5|e")))
	assert.Empty(t, job.Files())

	result := runtime.RunTest(t.Context(), job.Mapping, written("1|a 3|b", "3|b 1|a"))
	assert.Equal(t, []string{"TGT got the expected rows in another order."}, result.Remarks())

	long := strings.Repeat("x", 200)
	assert.Equal(t, []string{`TGT, row 1, S: expected …"xxxxxxxxxxxxa", got …"xxxxxxxxxxxxb"`},
		differences(t, job, written("1|"+long+"b", "1|"+long+"a")))
}

func TestSavedTestComparesByType(t *testing.T) {
	for _, c := range []struct{ port, format, separator, given, same, other string }{
		{"decimal(5,2)", "", "", "1", "1 1.0 1.000", "1.001 one"},
		{"decimal", "", ",", "1.5", "1,5 1,50 1.5", "15"},
		{"integer", "", "", "7", "7 07 7.0", "7.4"},
		{"integer", "", "", "NULL", "NULL _", "0"},
		{"double", "", "", "1000", "1e3 1000.0", "1000.0000001"},
		{"datetime", "", "", "2024-01-05", "2024-01-05 2024-01-05_00:00:00", "2024-01-05_00:00:01"},
		{"date", "DD.MM.YYYY", "", "2024-01-05", "05.01.2024 2024-01-05", "01.05.2024"},
		{"date", "DY", "", "2024-01-05", "Fri", "Mon"},
		{"string", "", "", "1.0", "1.0", "1.00 NULL"},
	} {
		job := mt.New(t, mt.Source("V "+c.port, ""), mt.Target("V"))
		target := job.NodeNamed("TGT")
		target.Ports[0].Format, target.File().DecimalSeparator, target.File().Delimiter = c.format, c.separator, ";"
		for same := range strings.FieldsSeq(c.same) {
			assert.Empty(t, differences(t, job, written(c.given, same)), "%v", c)
		}
		for other := range strings.FieldsSeq(c.other) {
			assert.Len(t, differences(t, job, written(c.given, other)), 1, "%v", c)
		}
	}
}

func TestSavedTestExpectsTheFileThatARowGoesTo(t *testing.T) {
	job := mt.New(t, mt.Source("FileName, N integer", ""),
		mt.TransactionControl("IIF(N = 3, TC_COMMIT_BEFORE, TC_CONTINUE_TRANSACTION)"), mt.Target("FileName, N"))
	assert.Empty(t, differences(t, job, written("a|1 b|2 c|3", "a|1 a|2 c|3")))
}

func TestSavedTestSaysWhereItIsWrong(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", ""), mt.Filter("N > $$LEAST"), mt.Target("N")).Declare("LEAST integer 0")
	job.Mapping.Parameters = append(job.Mapping.Parameters, model.Parameter{Name: "FOLDER"})
	for want, damage := range map[string]func(*model.Test){
		`sources: the mapping has no source named "SRX"; did you mean "SRC"?`: func(test *model.Test) {
			test.Sources["SRX"] = nil
		},
		`expect: the mapping has no target named "FIL"`: func(test *model.Test) {
			test.Expect["FIL"] = nil
		},
		`sources: "SRC" is there twice`: func(test *model.Test) {
			test.Sources["SRC"] = nil
		},
		`sources: the test has no rows for "SRC"`: func(test *model.Test) {
			test.Sources = nil
		},
		"expect: the test names no target": func(test *model.Test) {
			test.Expect = nil
		},
		`sources: row 2 of "SRC" needs 1 cell, one for each port, but has 2`: func(test *model.Test) {
			test.Sources["src"] = cells("1 2|3")
		},
		`expect: row 1 of "TGT" needs 1 cell, one for each port, but has 0`: func(test *model.Test) {
			test.Expect["tgt"] = []model.Row{{}}
		},
		`parameters: the mapping has no parameter "LEST"; did you mean "LEAST"?`: func(test *model.Test) {
			test.Parameters = map[string]string{"LEST": "1"}
		},
		`parameters: parameter LEAST: "x"`: func(test *model.Test) {
			test.Parameters = map[string]string{"least": "x"}
		},
		`clock: "noon" is not a date and time`: func(test *model.Test) {
			test.Clock = "noon"
		},
		`SRC.N, line 2 of the test's SRC: "x"`: func(test *model.Test) {
			test.Sources["src"] = cells("1 x")
		},
	} {
		test := written("1", "1")
		require.Empty(t, differences(t, job, test), "no expression reads FOLDER")
		damage(&test)
		assert.ErrorContains(t, runtime.RunTest(t.Context(), job.Mapping, test).Err, want)
	}
	job.Mapping.Parameters[0].Default = nil
	assert.ErrorContains(t, runtime.RunTest(t.Context(), job.Mapping, written("1", "1")).Err, `"LEAST" has no default`)
}

func TestSavedTestHasARunsDemandAndErrorPolicy(t *testing.T) {
	job := mt.New(t, mt.Source("N integer, UNUSED integer", ""), mt.Expression("Q integer = 6 / N"), mt.Target("Q"))
	test := written("2|x 0|x", "3")
	assert.ErrorContains(t, runtime.RunTest(t.Context(), job.Mapping, test).Err,
		"EXP.Q, line 2 of the test's SRC: division by zero")

	result := runtime.RunTest(t.Context(), job.Rejecting().Mapping, test)
	assert.True(t, result.Passed())
	assert.Equal(t, []string{"1 row was rejected: EXP.Q, line 2 of the test's SRC: division by zero (N = 0)"},
		result.Remarks())
	assert.ErrorContains(t, runtime.RunTest(t.Context(), job.Mapping, written(strings.Repeat("0|0 ", 10), "")).Err,
		"all 10 rows were rejected")
}

func TestSavedTestHasItsOwnClock(t *testing.T) {
	job := mt.New(t, mt.Source("D date", "2020-01-01 9000-01-01"), mt.Filter("D <= SYSDATE"),
		mt.Expression("NOW datetime = SYSDATE"), mt.Target("NOW"))
	test := written("1999-12-31 2000-01-02", "2000-01-01_00:00:00")
	assert.Empty(t, differences(t, job, test))
	test.Clock = "2000-01-01 12:30:00"
	assert.Equal(t, []string{"TGT, row 1, NOW: expected 2000-01-01 00:00:00, got 2000-01-01 12:30:00"},
		differences(t, job, test))

	test = captured(t, job, 0)
	assert.Equal(t, []model.Row{{&test.Clock}}, test.Expect["TGT"])
	assert.LessOrEqual(t, test.Clock, time.Now().Add(time.Hour).Format(time.DateTime))
}
