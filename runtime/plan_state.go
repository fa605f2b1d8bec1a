package runtime

import (
	"slices"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// Variable is the value of a parameter that the mapping's expressions set.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// variables lists the parameters that a run may set, in the mapping's order.
func (p *plan) variables() []int {
	var parameters []int
	for _, step := range p.steps {
		if step.Runs {
			parameters = append(parameters, step.Sets()...)
		}
	}
	slices.Sort(parameters)
	return slices.Compact(parameters)
}

// persistent lists the nodes of a run whose numbers go on from the last one.
func (p *plan) persistent() []*model.Vertex {
	return slices.DeleteFunc(slices.Clone(p.graph.Vertices), func(v *model.Vertex) bool { return !v.Runs || !p.graph.Persists(v) })
}

func (p *plan) keepsState() bool { return len(p.variables())+len(p.persistent()) > 0 }

// lastValues returns the variables as a run has left them.
func (p *plan) lastValues() []Variable {
	var variables []Variable
	for _, index := range p.variables() {
		variables = append(variables, Variable{p.graph.Mapping.Parameters[index].Name, p.env.Variables[index].Current.Format(0)})
	}
	return variables
}

// valuesToSave returns the variables as the next run is to start with them.
func (p *plan) valuesToSave() []Variable {
	variables := p.lastValues()
	for i, index := range p.variables() {
		start, last := p.env.Parameters[index], p.env.Variables[index].Current
		order := value.Comparer(start.Base())(start, 0, last, 0)
		aggregation := p.graph.Mapping.Parameters[index].Aggregation
		if aggregation == model.SaveMax && order > 0 || aggregation == model.SaveMin && order < 0 {
			variables[i].Value = start.Format(0)
		}
	}
	return variables
}

// isShared reports whether what one node does could change the rows of another that does not depend on it.
func (p *plan) isShared() bool {
	streams := map[*model.Vertex]model.Outlet{}
	for _, wire := range p.graph.Wires {
		sequence, reader := wire.From.Vertex, wire.To.Vertex
		if sequence.StreamRule() != model.Supplies {
			continue
		}
		stream := reader.Inlets[reader.Pins[wire.To.Pin].Input].Stream
		if other, seen := streams[sequence]; seen && other != stream {
			return true
		}
		streams[sequence] = stream
	}
	return slices.ContainsFunc(p.graph.Vertices, func(v *model.Vertex) bool { return p.steps[v].HasTrait(expr.Sets) })
}

// clock returns when the plan starts, or nothing if that cannot matter.
func (p *plan) clock() string {
	for _, step := range p.steps {
		if step.Runs && step.HasTrait(expr.Volatile) {
			return p.env.Started.Format(time.DateTime)
		}
	}
	return ""
}
