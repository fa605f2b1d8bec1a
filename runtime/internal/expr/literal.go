package expr

import (
	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Literal returns a node whose value is what set puts in row 0 of its column.
func Literal(base model.Base, set func(*value.Column)) *Node {
	column := value.NewConstant(base)
	set(column)
	return &Node{Base: base, Constant: column}
}

// Null returns a node that is NULL, of the given type.
func Null(base model.Base) *Node { return &Node{Base: base, Constant: value.NewConstant(base)} }

// Zero returns a node that is 0, empty text or 0001-01-01, whichever suits the type.
func Zero(base model.Base) *Node { return Literal(base, func(c *value.Column) { c.SetZero(0) }) }

// TextLiteral returns a node that is some text.
func TextLiteral(text string) *Node {
	return Literal(model.String, func(c *value.Column) { c.SetText(0, []byte(text)) })
}

// WholeLiteral returns a node that is an integer, or a bigint if the number needs that.
func WholeLiteral(number int64) *Node {
	base := model.Integer
	if number != int64(int32(number)) {
		base = model.Bigint
	}
	return Literal(base, func(c *value.Column) { c.SetInt(0, number) })
}

// Constant declares a named integer, such as TRUE.
func Constant(name string, number int64, summary string) *Function {
	return &Function{
		Name:       name,
		Summary:    summary,
		Signatures: Takes(func(*Call) (*Node, error) { return WholeLiteral(number), nil }),
	}
}
