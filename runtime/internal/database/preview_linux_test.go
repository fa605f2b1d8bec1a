package database_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/database/connections"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func previewOf(t *testing.T, job *mt.Job, cache *preview.Cache) *preview.Tracing {
	tracing, err := runtime.Trace(t.Context(), job.Mapping,
		runtime.PreviewOptions{Options: job.Options, AllowDatabases: true, Cache: cache})
	require.NoError(t, err)
	return tracing
}

func shown(job *mt.Job, tracing *preview.Tracing, node string) *preview.Table {
	return tracing.Nodes[job.NodeNamed(node).ID].Outputs[0]
}

func TestAPreviewOpensNoDatabaseUntilAskedAndNeverATargets(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.job(mt.Source("id integer, name", numbered(1500, "x")), r.target("t", "id, name", model.WriteInsert)).Run()
		job := r.job(r.source("t", "ID integer"), r.target("u", "ID", model.WriteTruncate))
		*job.NodeNamed("TGT").Database() = model.Database{Connection: "nowhere", Table: "u"}
		assert.ErrorIs(t, job.Preview(0)["SRC"].Err, runtime.ErrDatabase)
		tracing := previewOf(t, job, nil)
		target := tracing.Nodes[job.NodeNamed("TGT").ID]
		require.NoError(t, target.Err)
		assert.True(t, target.Partial)
		assert.Equal(t, "table u", target.Files[0].Name)
		assert.EqualValues(t, 1000, target.Written)
		assert.Equal(t, "row 12 of table t", tracing.Where(target.Outputs[0].Row(11)))
	})
}

func TestEditsAndQuestionsDoNotAskTheDatabaseAgain(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE t (id int, name text); INSERT INTO t VALUES (1, 'Ann')")
		job := r.job(r.source("t", "ID integer"), mt.Expression("TWICE integer = ID * 2"), mt.Target("TWICE"))
		cache := &preview.Cache{}
		uncached := previewOf(t, job, nil)
		previewOf(t, job, cache)
		r.sql("UPDATE t SET id = 5; CREATE TABLE grown (id int)")

		explanation, err := uncached.Explain(t.Context(), shown(job, uncached, "EXP").Spot(0, 1))
		require.NoError(t, err)
		assert.Equal(t, "2", explanation.Trail[0].Evaluations[0].Value.Text)

		job.Mapping, err = job.With(model.ChangeNode(job.NodeNamed("SRC").ID,
			func(n *model.Node) { n.Ports = append(n.Ports, model.Port{Name: "NAME"}) }))
		require.NoError(t, err)
		want := "10"
		if r.onServer() {
			want = "2"
		}
		assert.Equal(t, want, shown(job, previewOf(t, job, cache), "TGT").Cell(0, 0).Text,
			"only a file shows that it has changed")
		assert.Equal(t, "10", shown(job, previewOf(t, job, &preview.Cache{}), "TGT").Cell(0, 0).Text)
	})
}

func TestRowsTooManyToKeepAreShownButNotReadAgainForAQuestion(t *testing.T) {
	database.LimitSamples(t, 1)
	r := newSQLite(t)
	r.sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1)")
	job := r.job(r.source("t", "ID integer"), mt.Expression("TWICE integer = ID * 2"), mt.Target("TWICE"))
	tracing := previewOf(t, job, nil)
	assert.Equal(t, "2", shown(job, tracing, "TGT").Cell(0, 0).Text)
	_, err := tracing.Explain(t.Context(), shown(job, tracing, "EXP").Spot(0, 1))
	assert.ErrorContains(t, err, "too many rows to keep")
}

func TestATestCapturedFromADatabaseRunsWithoutIt(t *testing.T) {
	r := newPostgres(t)
	r.sql("CREATE TABLE t (ok boolean, day date, note text); INSERT INTO t VALUES (true, '2024-03-01', '')")
	job := r.job(r.source("t", "OK integer, DAY date, NOTE"), r.target("u", "OK, DAY, NOTE", model.WriteInsert))
	job.NodeNamed("SRC").Ports[1].Format = "DD.MM.YYYY"
	_, err := runtime.CaptureTest(t.Context(), job.Mapping, runtime.PreviewOptions{Options: job.Options})
	assert.ErrorIs(t, err, runtime.ErrDatabase)
	test, err := runtime.CaptureTest(t.Context(), job.Mapping,
		runtime.PreviewOptions{Options: job.Options, AllowDatabases: true})
	require.NoError(t, err)
	assert.Equal(t, []model.Row{{new("1"), new("01.03.2024"), new("")}}, test.Sources["SRC"])
	assert.Equal(t, []model.Row{{new("1"), new("2024-03-01"), new("")}}, test.Expect["TGT"])
	t.Setenv(connections.Variable(r.at.Connection), "not an address")
	assert.True(t, runtime.RunTest(t.Context(), job.Mapping, test).Passed())
}
