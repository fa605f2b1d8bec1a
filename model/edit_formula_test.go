package model_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestAnOutputThatIsReadBecomesAVariableOnlyIfItsValueStays(t *testing.T) {
	for name, c := range map[string]struct {
		read model.Port
		want model.Role
	}{
		"plain":                  {model.Port{Name: "NET", Expr: "1"}, model.Variable},
		"named as an output":     {model.Port{Name: "o_NET", Expr: "1"}, model.Output},
		"with a default":         {model.Port{Name: "NET", Expr: "1", Default: "0"}, model.Output},
		"reads a later variable": {model.Port{Name: "NET", Expr: "rate"}, model.Output},
	} {
		c.read.Role = model.Output
		node := &model.Node{ID: uuid.New(), Name: "EXP", Settings: &model.Expression{}, Ports: []model.Port{
			c.read, {Name: "RATE", Role: model.Variable, Expr: "2"}, {Name: "TAX", Role: model.Output},
		}}
		m, err := (&model.Mapping{Nodes: []*model.Node{node}}).With(
			model.SetFormula(node.ID, model.PortID{Index: 2}, c.read.Name+" / 10"))
		require.NoError(t, err, name)
		assert.Equal(t, c.want, m.Nodes[0].Ports[0].Role, name)
	}
}
