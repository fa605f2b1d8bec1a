package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/value"
)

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
