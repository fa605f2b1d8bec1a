package transform

import (
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// checkDateFormats finds the mistakes in the date formats of a port of a source or target.
func checkDateFormats(v *model.Vertex, id model.PortID) (problems []model.Problem) {
	port := v.Port(id)
	var earlier []*value.DateFormat
	check := func(field model.Field, text string) {
		format, err := value.CompileDateFormat(text)
		if err != nil {
			problems = append(problems, v.ProblemAt(id.At(field), err.Error()))
			return
		}
		for _, other := range earlier {
			if example, conflicts := other.Conflict(format); conflicts {
				problem := v.ProblemAt(id.At(field), fmt.Sprintf(
					"%s and %s read %q as different dates, so a row with such a text fails", other, format, example))
				problem.Severity = model.Warning
				problems = append(problems, problem)
			}
		}
		earlier = append(earlier, format)
	}
	if port.Format != "" {
		check(model.FieldFormat, port.Format)
	}
	for _, text := range port.OtherFormats[:min(len(port.OtherFormats), model.MaxOtherFormats)] {
		check(model.FieldOtherFormats, text)
	}
	return problems
}
