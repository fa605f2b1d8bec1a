package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func capture(t *testing.T, job *mt.Job, sample int) (model.Test, error) {
	return runtime.CaptureTest(t.Context(), job.Mapping, runtime.PreviewOptions{Options: job.Options, Sample: sample})
}

// captured also checks that the test passes once it has been saved and opened, and that nothing was written.
func captured(t *testing.T, job *mt.Job, sample int) model.Test {
	t.Helper()
	files := job.Files()
	test, err := capture(t, job, sample)
	require.NoError(t, err)
	m, err := job.With(model.AddTest(test))
	require.NoError(t, err)
	data, err := model.Encode(m)
	require.NoError(t, err)
	m, err = model.Decode(data)
	require.NoError(t, err)
	result := runtime.RunTest(t.Context(), m, m.Tests[0])
	require.NoError(t, result.Err)
	require.Empty(t, result.Differences)
	require.Equal(t, files, job.Files())
	return test
}

func TestCaptureReadsWhatThePreviewDoes(t *testing.T) {
	job := mt.New(t, mt.Reference("K integer, V", "3,c 2,b 1,a"), mt.Source("K integer, IDLE", "1,x 2,y 3,z"),
		mt.Lookup("REF", mt.LookupOn(model.MatchPolicy(0), "", "K")), mt.Target("K, R_V"))
	assert.Equal(t, model.Test{
		Sources: tables{"REF": cells("3|c 2|b 1|a"), "SRC": cells("1|x 2|y")}, Expect: tables{"TGT": cells("1|a 2|b")},
	}, captured(t, job, 2))

	job.NodeNamed("SRC").Settings.(*model.Source).Rows = cells("3")
	assert.Equal(t, cells("3|NULL"), captured(t, job, 0).Sources["SRC"], "sample rows come first")

	job.NodeNamed("REF").File().Path = "."
	_, err := capture(t, job, 0)
	assert.ErrorContains(t, err, "REF: ")
}

func TestCaptureKeepsBadRowsAsTheyWere(t *testing.T) {
	job := mt.New(t, mt.Source("D date, N decimal, S string(2)", ""), mt.Target("D, N, S"))
	source := job.NodeNamed("SRC")
	source.Ports[0].Format, source.File().DecimalSeparator, source.File().Null = "DD.MM.YYYY", ",", "NA"
	job.Write("in.csv", "D;N;S\n5.1.2024;1,50;long\nragged\n2024-01-05;1;a\nNA; NA ; NA\n")
	_, err := capture(t, job, 0)
	assert.ErrorContains(t, err, "SRC, line 3 of in.csv: the row has 1 field")

	test := captured(t, job.Rejecting(), 0)
	assert.Equal(t, cells("5.1.2024|1,50|long ragged|NULL|NULL|NULL 2024-01-05|1|a NULL|NULL|_NA"), test.Sources["SRC"])
	assert.Equal(t, cells("2024-01-05|1.50|lo NULL|NULL|_N"), test.Expect["TGT"])
	assert.Equal(t, job.Run().Rejects.Rows, runtime.RunTest(t.Context(), job.Mapping, test).Rejected)
}

func TestCapturedTestOwesNothingToTheStateFile(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "5 7"),
		mt.Expression("WAS integer = $$LAST", "NOW integer = SETMAXVARIABLE($$LAST, N)"),
		mt.Sequence(model.Sequence{Persist: new(true)}), mt.Target("NEXTVAL, WAS, NOW").From("SEQ",
			"EXP")).Declare("LAST integer 0")
	job.Run()
	test := captured(t, job, 0)
	assert.Equal(t, map[string]string{"LAST": "7"}, test.Parameters)
	assert.Equal(t, cells("1|7|7 2|7|7"), test.Expect["TGT"])
	job.Write("in.csv", "N\n9\n")
	job.Run()
	assert.Empty(t, differences(t, job, test))
}

func TestCaptureRefusesTooManyRows(t *testing.T) {
	job := mt.New(t, mt.Source("A", strings.Repeat("a ", 250_001)), mt.Target("A"))
	_, err := capture(t, job, runtime.AllRows)
	assert.EqualError(t, err,
		"a test holds at most 250,000 cells and 8 MiB of text, and the rows of \"SRC\" are more than that: "+
			"preview fewer rows, or "+
			"give it sample rows")

	job = mt.New(t, mt.Source("A", strings.Repeat("a ", 100)), mt.Expression("B = RPAD(A, 100000)"), mt.Target("B"))
	_, err = capture(t, job, 0)
	assert.ErrorContains(t, err, "the targets get more")
}

func TestCapturedTestPassesAndExpectsWhatARunWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	for round := range 25 {
		var file strings.Builder
		file.WriteString("K,D,S\n1,2024-01-05,a\n")
		for range random.IntN(20) + round/23*5000 {
			fmt.Fprintln(&file, pick("1,", "2,", "3,", ",", "0,", "x,", "")+pick("2024-02-29,", "1999-12-31,", ",",
				"soon,")+pick("a", "é", "NULL", "", `b\`))
		}
		job := mt.New(t, mt.Source("K integer, D date, S", ""),
			mt.Expression("K", "D", "S", "Q auto = "+pick("6 / K", "K * 0.1e0", "K * 1.50", "ADD_TO_DATE(D, 'HH', K)"),
				"V auto = "+pick("RAND()", "UUID4()", "SYSTIMESTAMP()")),
			mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: pick("K", "D", "S")}}}),
			mt.Target("K, D, S, Q"), mt.Target("V").Named("VARYING").At("varying.csv").From("EXP")).Rejecting()
		job.RejectLimit = limit(t, "100%")
		job.Write("in.csv", file.String())
		var lines []string
		for _, row := range captured(t, job, runtime.AllRows).Expect["TGT"] {
			fields := make([]string, len(row))
			for i, cell := range row {
				if cell != nil {
					fields[i] = *cell
				}
			}
			lines = append(lines, strings.Join(fields, ","))
		}
		require.Equal(t, job.Output(), strings.Join(lines, " "))
	}
}
