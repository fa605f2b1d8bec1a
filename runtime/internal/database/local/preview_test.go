package local_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database/local"
	runtimejob "mapwright/runtime/internal/job"
	"mapwright/runtime/internal/storage"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

// trace previews the job, which must write nothing. The cache may be nil.
func (j job) trace(cache *preview.Cache) *runtime.Tracing {
	j.t.Helper()
	before := j.Files()
	tracing, err := runtime.Trace(j.t.Context(), j.Mapping, runtime.PreviewOptions{Options: j.Options, Cache: cache})
	require.NoError(j.t, err)
	assert.Equal(j.t, before, j.Files())
	return tracing
}

func (j job) at(tracing *runtime.Tracing, name string) *preview.Node {
	return tracing.Nodes[j.NodeNamed(name).ID]
}

func (j job) shown(cache *preview.Cache, name string) string {
	j.t.Helper()
	node := j.at(j.trace(cache), name)
	require.NoError(j.t, node.Err)
	return mt.Shown(node.Outputs[0])
}

// edit changes a node's database, as the designer does.
func (j job) edit(name string, change func(*model.Database)) {
	var err error
	j.Mapping, err = j.With(model.ChangeNode(j.NodeNamed(name).ID, func(n *model.Node) { change(n.Database()) }))
	require.NoError(j.t, err)
}

func changesOf(tracing *runtime.Tracing) (lines []string) {
	for _, table := range tracing.Changes {
		for _, row := range table.Rows {
			lines = append(lines, strings.Join([]string{
				table.Table, row.Operation.String(), connect.JoinCells(row.Old, ","), connect.JoinCells(row.New, ","),
			}, " "))
		}
	}
	return lines
}

func TestThePreviewShowsWhatARunWouldChange(t *testing.T) {
	j := loading(t, "nut,5 pin,6 cog,2", model.Database{
		Write: model.WriteUpsert, Key: []string{"ITEM"}, Before: "DELETE FROM STOCK WHERE ITEM = 'rod'",
		After: "INSERT INTO LOG SELECT SUM(QTY) FROM STOCK",
	}).with("STOCK.csv", "ITEM,QTY\nnut,1\nrod,9\ncog,2.0\n").with("LOG.csv", "TOTAL\n1\n")
	cache := &preview.Cache{}
	for range 2 {
		tracing := j.trace(cache)
		assert.Equal(t, []string{"STOCK update nut,1, nut,5,", "STOCK delete rod,9, ", "STOCK insert  pin,6,",
			"LOG insert  13"},
			changesOf(tracing))
		stock := tracing.Changes[0]
		assert.Equal(t, []int64{1, 1, 1}, []int64{stock.Inserted, stock.Updated, stock.Deleted})
		assert.Equal(t, []string{"ITEM", "QTY", "NOTE"}, stock.Columns)
		assert.False(t, stock.Partial)
	}
}

func TestChangesAreMarkedIfASourceWasOnlySampled(t *testing.T) {
	j := loading(t, "a,1 b,2 c,3", model.Database{})
	tracing, err := runtime.Trace(t.Context(), j.Mapping, runtime.PreviewOptions{Options: j.Options, Sample: 2})
	require.NoError(t, err)
	assert.True(t, tracing.Changes[0].Partial)
	assert.True(t, tracing.Changes[0].Created)
}

func TestARunThatWouldFailChangesNothing(t *testing.T) {
	for _, d := range []model.Database{{After: "UPDATE STOCK SET QTY = 1 / (QTY - 1)"}, {Before: "DELETE FROM GONE"}} {
		j := loading(t, "a,1", d)
		tracing := j.trace(nil)
		assert.Error(t, tracing.Nodes[j.Nodes[1].ID].Err)
		assert.Equal(t, "a,1", mt.Shown(j.at(tracing, "SRC").Outputs[0]))
		assert.Empty(t, tracing.Changes)
	}
}

func TestThePreviewShowsATablesBadRows(t *testing.T) {
	j := loading(t, "nut,2 cog,3", model.Database{}).with("STOCK.csv", "ITEM,QTY\nnut,1\n")
	j.Rejecting()
	assert.Equal(t, "!nut,2 cog,3", j.shown(nil, j.Nodes[1].Name))
}

func TestAPreviewedSourceSeesBeforeSQLAndEarlierSteps(t *testing.T) {
	j := newJob(t, mt.Source("N", "b"), into("N", model.Database{Table: "T"}),
		from("N", model.Database{Table: "T", Before: "DELETE FROM T WHERE N = 'gone'"}).Named("LATER"),
		mt.Expression("BIG = UPPER(N)"), inStep(1, mt.Target("BIG").Named("LAST"))).with("T.csv", "N\na\ngone\n")
	for _, cache := range []*preview.Cache{nil, {}} {
		j.Write(j.NodeNamed("SRC").File().Path, "N\nb\n")
		assert.Equal(t, "A B", j.shown(cache, "LAST"))
		j.Write(j.NodeNamed("SRC").File().Path, "N\ncc\n")
		tracing := j.trace(cache)
		table := j.at(tracing, "EXP").Outputs[0]
		assert.Equal(t, "a,A cc,CC", mt.Shown(table))
		why, err := tracing.Explain(t.Context(), table.Spot(1, 1))
		require.NoError(t, err)
		assert.Equal(t, "CC", why.Trail[0].Evaluations[0].Value.Text)
	}
}

func TestTheSQLOfASourceThatFeedsNothingIsNoPartOfARun(t *testing.T) {
	j := newJob(t, from("N", model.Database{Table: "T", Before: "DELETE FROM T WHERE N = 'a'"})).
		with("T.csv", "N\na\nb\n")
	assert.Equal(t, "b", j.shown(nil, "SRC"))
	assert.Empty(t, j.trace(nil).Changes)
}

func TestACacheFollowsEditsAndFiles(t *testing.T) {
	j := newJob(t, from("N", model.Database{Query: "SELECT A AS N FROM T"}), mt.Target("N")).
		defining("T", "A varchar2(5); B number").with("T.csv", "A,B\nx,1.25\n")
	cache := &preview.Cache{}
	first := j.trace(cache)
	assert.Same(t, j.at(first, "SRC"), j.at(j.trace(cache), "SRC"))
	j.edit("SRC", func(d *model.Database) { d.Query = "SELECT A || B AS N FROM T" })
	assert.Equal(t, "x1.25", j.shown(cache, "SRC"))
	j.Mapping.Tables[0].Columns[1].Type = "number(2,1)"
	assert.Equal(t, "x1.3", j.shown(cache, "SRC"))
	assert.Nil(t, first.ChangedSource())
	j.with("T.csv", "A,B\nlong,2\n")
	assert.NotNil(t, first.ChangedSource())
	assert.Equal(t, "long2", j.shown(cache, "SRC"))
	require.NoError(t, os.Remove(j.File("tables/T.csv")))
	assert.ErrorIs(t, j.at(j.trace(cache), "SRC").Err, runtime.ErrNoTableFile)
}

func TestABadTableStopsOnlyTheNodesThatUseIt(t *testing.T) {
	j := newJob(t, from("N", model.Database{Query: "SELECT N FROM BAD"}),
		from("N", model.Database{Query: "SELECT N FROM GOOD"}).Named("OTHER")).
		defining("BAD", "N number").with("BAD.csv", "N\n1\nx\n").with("GOOD.csv", "N\na\n")
	cache := &preview.Cache{}
	assert.ErrorContains(t, j.at(j.trace(cache), "SRC").Err, `line 3, column "N"`)
	assert.Equal(t, "a", j.shown(cache, "OTHER"))
}

func TestTablesComeBeforeSampleRows(t *testing.T) {
	j := newJob(t, from("N", model.Database{Table: "T", Filter: "N = 'a'"})).with("T.csv", "N\na\nb\n")
	settings, _ := j.Nodes[0].Settings.(*model.Source)
	settings.Rows = []model.Row{{new("sample")}}
	assert.Equal(t, "a", j.shown(nil, "SRC"))
	j.Options.Tables = ""
	assert.Equal(t, "sample", j.shown(nil, "SRC"))
	assert.Contains(t, j.at(j.trace(nil), "SRC").SampleNote, "these are its sample rows")
}

func TestAFolderOnTheNetworkNeedsPermission(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("on Windows, no local path looks like one on the network")
	}
	j := newJob(t, from("N", model.Database{Table: "T"})).with("T.csv", "N\na\n")
	// This is the job's own folder, written as a network path is.
	j.Options.Tables = "/" + j.Options.Tables
	assert.ErrorIs(t, j.at(j.trace(nil), "SRC").Err, runtime.ErrNetworkPath)
}

func TestRowsInMemoryMayStandForTheFiles(t *testing.T) {
	j := newJob(t, from("N", model.Database{Table: "T", Before: "UPDATE T SET N = N * 2 WHERE N > 9"}))
	planned, err := runtimejob.New(j.Mapping, j.Options)
	require.NoError(t, err)
	planned.Plan.ComputeDemand(true)
	source := planned.Plan.Graph.Vertices[0]
	planned.Sources.Locate(source, false, runtimejob.AnyPath)
	given := local.Memory{Tables: []local.Rows{
		{Table: "t", Columns: []string{"N", "M"}, Rows: []model.Row{{new("9"), nil}, {new("10"), new("")}}},
	}}
	scratch, err := storage.NewScratch(t.Context(), planned, []*model.Vertex{source}, given, nil)
	require.NoError(t, err)
	defer scratch.Close()
	require.NoError(t, scratch.BeginStep(source.LoadOrder()))
	require.NoError(t, scratch.Err(source))
	got, err := scratch.Rows(t.Context())
	require.NoError(t, err)
	require.Len(t, got, 1)
	assert.Equal(t, []string{"N", "M"}, got[0].Columns)
	assert.Equal(t, []model.Row{{new("9"), nil}, {new("20"), new("")}}, got[0].Rows)
}

func TestTheDesignerListsAndDescribesLocalTables(t *testing.T) {
	j := newJob(t, from("N", model.Database{Table: "STOCK"})).defining("STOCK", stockColumns).
		with("hr.T.csv", "DAY\n2024-03-05\n").with("mapwright-sequences.json", "{}")
	describe := func() (ports []string, key []string) {
		sketch, err := catalog.InspectDatabase(t.Context(), j.Mapping, j.Nodes[0].ID, j.Options)
		require.NoError(t, err)
		for _, port := range sketch.Ports {
			ports = append(ports, port.Name+" "+port.Type.String())
		}
		return ports, sketch.Key
	}
	names, err := catalog.ListTables(t.Context(), j.Mapping, j.Nodes[0].ID, j.Options)
	require.NoError(t, err)
	assert.Equal(t, []string{"hr.T"}, names)
	ports, key := describe()
	assert.Equal(t, []string{"ITEM string(5)", "QTY decimal(5,1)", "NOTE string(10)"}, ports)
	assert.Equal(t, []string{"ITEM"}, key)
	j.edit("SRC", func(d *model.Database) { d.Table, d.Query = "", "SELECT T.*, S.QTY FROM HR.T, STOCK S" })
	ports, _ = describe()
	assert.Equal(t, []string{"DAY datetime", "QTY decimal(5,1)"}, ports)
}
