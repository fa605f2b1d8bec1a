package expr

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// Search is the [Kernel] of a call of a lookup. It also returns the serial of the row that it found, if that has one.
type Search func(out *value.Column, args []*value.Column, row int) (value.Serial, error)

// callLookup compiles :LKP.NAME(...), whose arguments reach the lookup in their own types.
func (c *compiler) callLookup(e *syntax.Call) *Node {
	args := make([]*Node, len(e.Arguments))
	for i, argument := range e.Arguments {
		args[i] = c.compile(argument)
	}
	callee, err := c.program.Formula.Callee(e)
	if err != nil {
		return c.fail(e.Function.Span, "%v", err)
	}
	names, bases := make([]string, len(callee.Arguments)), make([]model.Base, len(args))
	for i, pin := range callee.Arguments {
		names[i] = callee.Pins[pin].Name
	}
	if len(args) != len(names) {
		return c.fail(e.Function.Span, "the lookup %q cannot take %s: write :LKP.%[1]s(%[3]s)",
			callee.Name, english.Plural(len(args), "argument", ""), strings.Join(names, ", "))
	}
	for i, arg := range args {
		if to := callee.Pins[callee.Arguments[i]].Type; !arg.Base.ConvertsTo(to.Base) {
			return c.fail(arg.span, "this gives %s, but %q is of type %s",
				describe(arg.Base), callee.Name+"."+names[i], to)
		}
		bases[i] = arg.Base
	}
	c.program.Calls++
	var search Search
	if c.Finder != nil {
		search = c.Finder(callee, bases)
	}
	base, place, found := callee.Pins[callee.Result].Type.Base, c.program.Formula.Place, c.Found
	kernel := func(frame *Frame, out *value.Column, args []*value.Column, row int) error {
		match, err := search(out, args, row)
		if found != nil {
			found(place, e.Extent(), callee, frame.Hidden[row].Serial, match)
		}
		return err
	}
	return withFrame(base, e.Extent(), args, kernel)
}
