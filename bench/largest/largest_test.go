package largest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/bench/largest"
	"mapwright/runtime"
)

func TestMappingIsValidAndHasItsMeasures(t *testing.T) {
	m := largest.Mapping()
	var ports, expression int
	for _, node := range m.Nodes {
		ports = max(ports, len(node.Ports))
		for _, port := range node.Ports {
			expression = max(expression, len(port.Expr))
		}
	}
	assert.Equal(t, []int{59, 2091, 883, 6565}, []int{len(m.Nodes), len(m.Links), ports, expression})
	assert.Empty(t, runtime.Check(m))
}
