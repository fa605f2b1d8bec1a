package preview_test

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
	"mapwright/runtime/preview"
)

// cachedJob has branches that meet again, a sort, a lookup, a router and a sequence, over several batches.
func cachedJob(t *testing.T) *mt.Job {
	var rows strings.Builder
	for id := range 700 {
		fmt.Fprintf(&rows, "%d,%d,%d ", id, id*7%50, id%11)
	}
	return mt.New(t,
		mt.Reference("K integer, NAME", "1,one 2,two 3,three"),
		mt.Source("ID integer, N integer, K integer", rows.String()),
		mt.Expression("A string = N").Named("LEFT"), mt.Expression("B string = ID").Named("RIGHT").From("SRC"),
		mt.Expression("C string = A || B").Named("BOTH").From("LEFT", "RIGHT"),
		mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "N"}}}),
		mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")),
		mt.Expression("D string = R_NAME").Named("LAST"), mt.Router("LOW: N < 25"), mt.Sequence(model.Sequence{}),
		mt.Target("ID, C, D, NEXTVAL").From("RTR.LOW", "SEQ"),
	).Rejecting()
}

func previewWith(t *testing.T, job *mt.Job, cache *preview.Cache, sample int) map[string]*runtime.NodePreview {
	nodes, err := runtime.Preview(t.Context(), job.Mapping,
		runtime.PreviewOptions{Options: job.Options, Cache: cache, Sample: sample})
	require.NoError(t, err)
	byName := map[string]*runtime.NodePreview{}
	for id, node := range nodes {
		byName[job.Node(id).Name] = node
	}
	return byName
}

func setFormula(t *testing.T, job *mt.Job, node, formula string) {
	var err error
	job.Mapping, err = job.With(model.ChangeNode(job.NodeNamed(node).ID, func(n *model.Node) {
		n.Ports[len(n.Ports)-1].Expr = formula
	}))
	require.NoError(t, err)
}

func everythingIn(node *runtime.NodePreview) string {
	var all strings.Builder
	fmt.Fprintln(&all, node.Counts, node.Partial, node.Broken, node.Err, node.BlockedBy != nil)
	for _, table := range node.Outputs {
		for row := range table.Len() {
			for column := range table.Columns {
				cell := table.Cell(row, column)
				fmt.Fprint(&all, cell.State, cell.Text[:min(len(cell.Text), 12)], len(cell.Text), " ")
			}
			fmt.Fprintln(&all, table.Failure(row) != nil)
		}
	}
	return all.String()
}

func TestOnlyWhatAnEditReachesIsComputedAgain(t *testing.T) {
	job, cache := cachedJob(t), &preview.Cache{}
	before := previewWith(t, job, cache, 0)
	setFormula(t, job, "RIGHT", "ID + 1")
	after := previewWith(t, job, cache, 0)
	for name, node := range after {
		assert.Equal(t, name == "REF" || name == "SRC" || name == "LEFT", node == before[name], name)
	}

	job.Write("in.csv", "ID,N,K\n1,2,3\n")
	assert.Equal(t, int64(1), previewWith(t, job, cache, 0)["LEFT"].Written, "a file that has changed is read again")
}

func TestACacheChangesNoPreview(t *testing.T) {
	job, cache, random := cachedJob(t), &preview.Cache{}, rand.New(rand.NewPCG(1, 1))
	// Long texts make the stream's batches smaller, so that those in the cache no longer line up with them.
	formulas := []string{
		"N", "ID || 'x'", "100 / N", "100 / K", "RPAD(ID, 30000)", "N +", "IIF(ID = 600, ABORT('late'), ID)",
	}
	sample := 0
	for step := range 60 {
		node := []string{"LEFT", "RIGHT", "BOTH", "LAST"}[random.IntN(4)]
		setFormula(t, job, node, formulas[random.IntN(len(formulas))])
		if random.IntN(2) == 0 {
			previewWith(t, job, cache, sample)
			setFormula(t, job, node, formulas[random.IntN(3)])
		}
		if random.IntN(10) == 0 {
			sample = 300 - sample
		}
		cached := previewWith(t, job, cache, sample)
		for name, fresh := range previewWith(t, job, nil, sample) {
			if fresh.BlockedBy == nil {
				require.Equal(t, everythingIn(fresh), everythingIn(cached[name]), "%s after step %d", name, step)
			} else {
				require.NotNil(t, cached[name].BlockedBy, "%s after step %d", name, step)
			}
		}
	}
}

func TestASortedLookupIsPreviewedAgainWhenAnotherPortLeadsToATarget(t *testing.T) {
	settings := mt.LookupOn(model.FirstMatch, "", "K")
	settings.Order = model.SortedOrder
	job := mt.New(t, mt.Reference("K, A, B", "k,1,z k,2,y"), mt.Source("K", "k"), mt.Lookup("REF", settings),
		mt.Expression("X string = R_B"), mt.Target("X"))
	cache := &preview.Cache{}
	before := everythingIn(previewWith(t, job, cache, 0)["LKP"])
	setFormula(t, job, "EXP", "R_A || R_B")
	fresh := everythingIn(previewWith(t, job, nil, 0)["LKP"])
	require.NotEqual(t, before, fresh)
	assert.Equal(t, fresh, everythingIn(previewWith(t, job, cache, 0)["LKP"]))
}

func TestARouterIsCountedAgainWhenAnotherGroupLeadsToATarget(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1 2 3"), mt.Router("ONE: N = 1"),
		mt.Target("N").From("RTR.ONE"), mt.Target("N").From("RTR.DEFAULT").Named("REST").At("rest.csv"))
	links, cache := job.Links, &preview.Cache{}
	job.Links = links[:len(links)-1]
	assert.EqualValues(t, 2, previewWith(t, job, cache, 0)["RTR"].Filtered)
	job.Links = links
	assert.Zero(t, previewWith(t, job, cache, 0)["RTR"].Filtered)
}

func TestAStandInIsReadAgainWhenAColumnThatItLacksLeadsToATarget(t *testing.T) {
	job := mt.New(t, mt.Source("A, B", ""), mt.Target("A, B"))
	job.Write("in.csv", "A\n1\n")
	job.NodeNamed("SRC").File().ForTable = true
	links, cache := job.Links, &preview.Cache{}
	job.Links = links[:1]
	assert.NoError(t, previewWith(t, job, cache, 0)["SRC"].Err)
	job.Links = links
	assert.ErrorContains(t, previewWith(t, job, cache, 0)["SRC"].Err, `no column "B"`)
}
