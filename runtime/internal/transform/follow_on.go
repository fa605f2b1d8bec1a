package transform

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
)

func isError(problem model.Problem) bool { return problem.Severity != model.Warning }

// dropFollowOnErrors removes the errors that come only from reading a variable whose type should follow its
// expression, while that expression has a mistake. Such a type is left over from before, and means nothing.
func (s *Step) dropFollowOnErrors() {
	if !slices.ContainsFunc(s.Problems, isError) {
		return
	}
	scope := s.scope()
	scope.Untyped = s.untypedVariables()
	for _, formula := range s.Formulas {
		if !readsAny(formula, scope.Untyped) {
			continue
		}
		_, own := s.compileIn(scope, formula)
		s.Problems = slices.DeleteFunc(s.Problems, func(problem model.Problem) bool {
			isSame := func(other model.Problem) bool { return other.Span == problem.Span }
			return problem.Place == formula.Place && problem.Expression != "" && isError(problem) &&
				!slices.ContainsFunc(own, isSame)
		})
	}
}

// untypedVariables marks the pins of the variables that have a mistake of their own, or take their type from one.
func (s *Step) untypedVariables() map[int]bool {
	formulas, scope := map[int]*model.Formula{}, s.scope()
	scope.Untyped = map[int]bool{}
	for index, pin := range s.Pins {
		if !pin.IsVariable() || !s.Port(pin.Port).AutoType {
			continue
		}
		if formula := s.Formula(pin.Port.At(model.FieldExpr)); formula != nil {
			formulas[index], scope.Untyped[index] = formula, true
		}
	}
	untyped := map[int]bool{}
	for pin, formula := range formulas {
		if _, own := s.compileIn(scope, formula); formula.Tree == nil || slices.ContainsFunc(own, isError) {
			untyped[pin] = true
		}
	}
	for known := 0; known != len(untyped); {
		known = len(untyped)
		for pin, formula := range formulas {
			if readsAny(formula, untyped) {
				untyped[pin] = true
			}
		}
	}
	return untyped
}

func readsAny(formula *model.Formula, pins map[int]bool) bool {
	return slices.ContainsFunc(formula.Reads(), func(pin int) bool { return pins[pin] })
}

func (s *Step) compileIn(scope expr.Scope, formula *model.Formula) (*expr.Program, []model.Problem) {
	if formula.Place.OnPort {
		return expr.Compile(formula, scope, s.Port(formula.Place.PortID).Type)
	}
	return expr.CompileCondition(formula, scope)
}
