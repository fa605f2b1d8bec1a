package edittest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// passNewOutputOnward gives EXP an output NEW, and passes it on.
func passNewOutputOnward(t *testing.T, nodes ...*mt.Node) (*mt.Job, model.Onward) {
	job := mt.New(t, append(mt.Chain(mt.Source("A", "x y"), mt.Expression("A")), nodes...)...)
	node := job.NodeNamed("EXP")
	node.Ports = append(node.Ports, model.Port{Name: "NEW", Role: model.Output, Expr: "UPPER(A)"})
	g := model.Resolve(job.Mapping)
	pins := g.UnlinkedOutputs(g.Vertex(node.ID))
	require.Equal(t, []int{1}, pins)
	var err error
	job.Mapping, err = job.With(model.PassOnward(node.ID, pins))
	require.NoError(t, err)
	return job, g.Onward(g.Vertex(node.ID), pins)
}

func TestANewOutputPassesARouterAUnionAndATransformer(t *testing.T) {
	job, onward := passNewOutputOnward(t, mt.Router("X: A = 'x'"), mt.Union([]string{"RTR.DEFAULT", "RTR.X"}),
		mt.Transformer(model.Transformer{Outputs: mt.Out("", "A = in.A")}), mt.Target("A"))
	assert.Equal(t, model.Onward{Reached: []string{"TGT"}}, onward)
	assert.Equal(t, "y,Y x,X", job.Output())
}

func TestANewOutputPassesAJoinersMaster(t *testing.T) {
	job, _ := passNewOutputOnward(t, mt.Reference("A, NEW", "y,other"),
		mt.Joiner("EXP", mt.JoinOn(model.NormalJoin, "A")), mt.Target("NEW"))
	assert.Equal(t, "other,Y", job.Output())
}

func TestANewOutputStopsWhereItWouldChangeTheRows(t *testing.T) {
	for _, node := range []*mt.Node{mt.Aggregator(mt.By("A")), mt.Sorter(model.Sorter{Distinct: true})} {
		job, onward := passNewOutputOnward(t, mt.Filter("TRUE"), node, mt.Target("A"))
		assert.Equal(t, []string{"FIL"}, onward.Reached)
		require.Len(t, onward.Stops, 1)
		assert.Equal(t, node.Name, onward.Stops[0].Node)
		assert.Equal(t, "x y", job.Output())
	}
}
