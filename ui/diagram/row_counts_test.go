package diagram

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func TestAnInputCountsOnlyTheRowsThatReachIt(t *testing.T) {
	j := mt.New(t, mt.Reference("K", "1"), mt.Source("K, A integer", "1,1 2,0 3,1"),
		mt.Expression("A", "X integer = 1 / A"),
		mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K")).From("SRC", "EXP"), mt.Target("K, X")).Rejecting()
	results := j.Preview(0)
	joiner := drawnNode{Vertex: model.Resolve(j.Mapping).Vertex(j.NodeNamed("JNR").ID)}
	assert.Equal(t, "2 + 1", joiner.rowsIn(func(id model.NodeID) *runtime.NodePreview {
		return results[j.Node(id).Name]
	}))
}
