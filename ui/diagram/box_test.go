package diagram

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestABoxNamesTheOutputThatItReadsAndExplainsItsMarks(t *testing.T) {
	j := mt.New(t, mt.Source("A integer", "1"), mt.Router("ONE: A = 1"),
		mt.Aggregator(mt.By("A")).From("RTR.ONE"), mt.Target("A").From("RTR.DEFAULT"))
	j.NodeNamed("TGT").Ports[0].Column = "Order no"
	graph := model.Resolve(j.Mapping)
	aggregator, _ := drawNode(graph.Vertex(j.NodeNamed("AGG").ID), nil, model.Position{})
	assert.Equal(t, "from RTR.ONE", aggregator.Summary.Extra)
	assert.Equal(t, "The rows are grouped by this port", aggregator.Rows[0].Tip)
	target, _ := drawNode(graph.Vertex(j.NodeNamed("TGT").ID), nil, model.Position{})
	assert.Equal(t, "from RTR.DEFAULT: Order no", target.Summary.Extra)
}
