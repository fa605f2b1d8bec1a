package expr

import (
	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// takesTextAsCondition reports whether text may stand where a condition is needed.
func (c *compiler) takesTextAsCondition() bool {
	return c.Language.LooseText || c.Mapping.Conversions == model.PowerCenterConversions
}

// asCondition returns a node for [IsTrue] to test. PowerCenter tests the number that text starts with.
func (c *compiler) asCondition(n *Node) *Node {
	if n.Base != model.String || c.Language.LooseText {
		return n
	}
	test := func(out *value.Column, args []*value.Column, row int) error {
		out.SetBool(row, value.StartsWithNonZero(args[0].Text(row)))
		return nil
	}
	return folded(rowwise(model.Integer, n.span, []*Node{n}, true, test))
}

// IsTrueIn is [IsTrue] for a value of any type, as a dialect would test it.
func IsTrueIn(dialect syntax.Dialect, condition *value.Column, row int) bool {
	switch base := condition.Base(); {
	case base.IsTemporal(), condition.IsNull(row):
		return false
	case base == model.String && dialect == syntax.Informatica:
		return value.StartsWithNonZero(condition.Text(row))
	}
	return IsTrue(condition, row)
}
