package runtime_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// cure applies the only cure of the first problem, which must leave no problem.
func cure(t *testing.T, job *mt.Job) (label string) {
	t.Helper()
	problems := runtime.Check(job.Mapping)
	require.NotEmpty(t, problems)
	require.Len(t, problems[0].Cures, 1, problems[0].Error())
	cured, err := job.With(problems[0].Cures[0].Edit)
	require.NoError(t, err)
	assert.Empty(t, runtime.Check(cured))
	job.Mapping = cured
	return problems[0].Cures[0].Label
}

func TestAMistakeInAnExpressionIsCured(t *testing.T) {
	for formula, want := range map[string]string{
		"'é' || NAEM":             "épen",
		"UPPPER(NAME)":            "PEN",
		"2 * NVL(NULL, 1 + 2)":    "6",
		"TRIM(' $2 ') || NAME":    "$2pen",
		"Left(NAME, 2)":           "pe",
		"REPLACE(NAME, 'e', 'i')": "pin",
		"$$REGOIN":                "north",
		"REGION":                  "north",
		"TrimF(CHR(9) || NAME)":   "pen",
		"SRC.NAME":                "pen",
	} {
		t.Run(formula, func(t *testing.T) {
			job := mt.New(t, mt.Source("NAME", "pen"), mt.Expression("X string = "+formula), mt.Target("X")).
				Declare("REGION string north")
			cure(t, job)
			assert.Equal(t, want, job.Output())
		})
	}
}

func TestTwoEquallyNearNamesGiveNoCure(t *testing.T) {
	job := mt.New(t, mt.Source("QTY1, QTY2", "1,2"), mt.Expression("X string = QTY3"), mt.Target("X"))
	assert.Empty(t, runtime.Check(job.Mapping)[0].Cures)
}

func TestNoCureChangesWhatAnExpressionMeans(t *testing.T) {
	for _, formula := range []string{
		"ACOS(N)", "ROUNDUP(N)", "ISNOTNULL(N)", "LOG10(N)", "ADD_MONTHS(SYSDATE, 1)", "PHONE2", "MAX_PRICE",
		"OLD.N - NEW.N",
	} {
		job := mt.New(t, mt.Source("N integer, PHONE1, MIN_PRICE", "1,a,b"), mt.Expression("X string = "+formula),
			mt.Target("X"))
		assert.Empty(t, runtime.Check(job.Mapping)[0].Cures, formula)
	}
	job := mt.New(t, mt.Source("A", "1"), mt.Expression("X string = $$MAX_DAY"), mt.Target("X")).
		Declare("MIN_DAY string 1")
	assert.Equal(t, `add the parameter "MAX_DAY"`, cure(t, job))
}

func TestARemedyIsRefusedOnceTheSourceReadsSomethingElse(t *testing.T) {
	job := mt.New(t, mt.Source("A date, B date", ""), mt.Target("A"))
	source := job.Nodes[0]
	remedy := model.Remedy{model.Set(model.FieldFormat, "DD.MM.YYYY")}.Edit(source, model.PortID{}.At(model.FieldType))
	_, err := job.With(remedy)
	require.NoError(t, err)
	for _, change := range []func(*model.Node){
		func(n *model.Node) { n.File().Path = "other.csv" },
		func(n *model.Node) { slices.Reverse(n.Ports) },
	} {
		_, err = job.With(model.InTurn(model.ChangeNode(source.ID, change), remedy))
		assert.ErrorContains(t, err, "has changed since its rows were read")
	}
}

func TestSettingsAndLinksAreCured(t *testing.T) {
	job := mt.New(t, mt.Source("A", "1"), mt.Target("A").At("out.xls"))
	assert.Equal(t, `write "out.xlsx"`, cure(t, job))

	job = mt.New(t, mt.Source("A", "1"), mt.Target("A").At("$$DAY.csv"))
	assert.Equal(t, `add the parameter "DAY"`, cure(t, job))
	parameters, err := runtime.ParametersOfRun(job.Mapping, job.Options)
	require.NoError(t, err)
	assert.Len(t, parameters.Missing, 1)

	job = mt.New(t, mt.Source("A, B", "1,2"), mt.Target("A, B"))
	job.Links = slices.Delete(job.Links, 1, 2)
	assert.Equal(t, "link from SRC.B", cure(t, job))
	assert.Equal(t, "1,2", job.Output())

	job = mt.New(t, mt.Source("A, B", "1,2"), mt.Router("ALL: TRUE"), mt.Target("A, B").From("RTR.ALL"))
	job.Links = job.Links[:len(job.Links)-1]
	assert.Equal(t, "link from RTR.ALL.B", cure(t, job))
}

func TestAPreviewKnowsWhenTheFilesOfAPatternChange(t *testing.T) {
	job := mt.New(t, mt.Source("A", "1"), mt.Target("A"))
	job.Nodes[0].File().Path = "part*.csv"
	for _, change := range []func(){
		func() { job.Write("part1.csv", "A\n1\n") },
		func() { job.Write("part2.csv", "A\n2\n") },
		func() { job.Write("part1.csv", "A\n10\n") },
		func() { require.NoError(t, os.Remove(job.File("part2.csv"))) },
	} {
		tracing, err := runtime.Trace(t.Context(), job.Mapping, runtime.PreviewOptions{Options: job.Options})
		require.NoError(t, err)
		job.Write("other.csv", "A\n")
		assert.Nil(t, tracing.ChangedSource())
		change()
		assert.Equal(t, job.Nodes[0], tracing.ChangedSource())
	}
}

func TestReplaceRenamesAndRewritesEachNameOnce(t *testing.T) {
	for _, c := range []struct {
		search     model.Search
		with, want string
	}{
		{model.Search{Text: "qty"}, "QTY_A", "QTY_A + QTY_A_2 + LENGTH('qty')"},
		{model.Search{Text: "qty", WholeWord: true}, "N", "N + QTY_2 + LENGTH('qty')"},
		{model.Search{Text: "qty", OnlyExpressions: true, WholeWord: true}, "7", "7 + QTY_2 + LENGTH('7')"},
		{model.Search{Text: "QTY", MatchCase: true}, "N", "N + N_2 + LENGTH('qty')"},
		{model.Search{Text: "QTY_2", OnlyExpressions: true}, "(QTY + 1)", "qty + (QTY + 1) + LENGTH('qty')"},
	} {
		job := mt.New(t, mt.Source("QTY integer, QTY_2 integer", "1,2"),
			mt.Expression("X integer = qty + QTY_2 + LENGTH('qty')"), mt.Target("X"))
		replaced, err := job.With(model.Replace(c.search, model.Resolve(job.Mapping).Find(c.search), c.with))
		require.NoError(t, err)
		ports := replaced.NodeNamed("EXP").Ports
		assert.Equal(t, c.want, ports[len(ports)-1].Expr)
		job.Mapping = replaced
		assert.NotEmpty(t, job.Output(), "the links and the file's columns are still found")
	}
}
