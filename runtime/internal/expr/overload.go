package expr

import (
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/model/syntax"
)

// impossible is the cost of an argument that a parameter cannot take.
const impossible = math.MaxInt32

// apply compiles a call of a function or operator.
func (c *compiler) apply(function *Function, name syntax.Token, whole syntax.Expr, arguments []syntax.Expr) *Node {
	args := make([]*Node, len(arguments))
	earlier := len(c.program.Aggregates)
	for i, argument := range arguments {
		if _, star := argument.(*syntax.Star); star && function.Traits.Has(TakesStar) {
			args[i] = c.attachText(WholeLiteral(1), argument)
		} else {
			args[i] = c.compile(argument)
		}
	}
	if function.Traits.Has(Aggregates) {
		if err := c.checkAggregatePlace(function); err != nil {
			return c.fail(name.Span, "%v", err)
		}
	}
	best, cost := c.bestSignature(function, args)
	switch {
	case best == nil:
		return c.fail(name.Span, "%s cannot take %s: write %s",
			function.Name, english.Plural(len(args), "argument", ""), strings.Join(function.Usage(), " or "))
	case cost >= impossible:
		return c.mismatch(function, *best, name, whole, args)
	}
	call := &Call{Args: args, Syntax: arguments, span: whole.Extent(), traits: function.Traits, compiler: c}
	call.aggregates = c.program.Aggregates[earlier:]
	if function.Traits.Has(Running) {
		if err := call.FollowRows(function.Name); err != nil {
			return c.fail(name.Span, "%v", err)
		}
	}
	c.program.Traits |= function.Traits
	c.program.Calls++
	for i, arg := range args {
		if param := best.param(i); param.accepts == convertible || param.accepts == sameFamily {
			args[i] = call.Convert(arg, param.base)
		} else if param.accepts == asCondition {
			args[i] = c.asCondition(arg)
		}
	}
	node, err := best.Code(call)
	if err != nil {
		return c.fail(name.Span, "%v", err)
	}
	return node
}

// bestSignature returns the signature that needs the least conversion, or nil if none takes that many arguments.
func (c *compiler) bestSignature(function *Function, args []*Node) (best *Signature, least int) {
	least = math.MaxInt
	for i, signature := range function.Signatures {
		if !signature.takes(len(args)) {
			continue
		}
		total := 0
		for position, arg := range args {
			total += c.cost(arg.Base, signature.param(position))
		}
		if total < least {
			best, least = &function.Signatures[i], total
		}
	}
	return best, least
}

func (s Signature) takes(count int) bool {
	required := slices.IndexFunc(s.Params, func(p Param) bool { return p.optional })
	if required < 0 {
		required = len(s.Params)
	}
	return count >= required && (count <= len(s.Params) || len(s.Params) > 0 && s.Params[len(s.Params)-1].repeated)
}

func (s Signature) param(position int) Param { return s.Params[min(position, len(s.Params)-1)] }

// cost ranks the conversions: none, then widening, then rounding, then to and from text.
func (c *compiler) cost(from model.Base, param Param) int {
	to, loose := param.base, c.Language.LooseText
	switch {
	case from == model.Null, param.accepts == anything:
		return 0
	case param.accepts == asCondition:
		if from.IsNumber() || from == model.String && c.takesTextAsCondition() {
			return 0
		}
	case from == to, from.IsWhole() && to.IsWhole():
		return 0
	case from.IsWhole() && to == model.Decimal, from == model.Date && to == model.Datetime:
		return 1
	case from.IsNumber() && to == model.Double:
		return 2
	case from.IsNumber() && to.IsNumber():
		return 5
	case from == model.String && loose && to == model.Decimal:
		return 10
	case from == model.String && loose && to == model.Date && param.accepts == sameFamily:
		return 14 // The text may have a time, so a comparison takes both as datetimes.
	case from == model.String && loose:
		return 12
	case param.accepts == sameFamily:
	case to == model.String && (from.IsNumber() || loose):
		return 10
	case from == model.Datetime && to.IsTemporal():
		return 5
	}
	return impossible
}

// mismatch explains why no signature takes the arguments' types.
func (c *compiler) mismatch(
	function *Function, nearest Signature, name syntax.Token, whole syntax.Expr, args []*Node,
) *Node {
	position := 0
	for c.cost(args[position].Base, nearest.param(position)) != impossible {
		position++
	}
	param, given := nearest.param(position), describe(args[position].Base)
	if param.accepts == asCondition {
		return c.fail(args[position].span, "this gives %s, but %s needs a condition: compare it with a value",
			given, name.Text)
	}
	operation, isOperation := whole.(*syntax.Operation)
	switch {
	case !isOperation || operation.Operator == syntax.Substring:
		return c.fail(args[position].span, "the argument %q of %s must be %s, but this is %s",
			param.Name, function.Name, describe(param.base), given)
	case len(args) == 1:
		return c.fail(name.Span, "%s does not work on %s", name.Text, given)
	}
	hint := ""
	if operation.Operator == syntax.Add && given == describe(model.String) {
		hint = ": join text with ||"
	}
	return c.fail(name.Span, "%s does not work on %s and %s%s",
		name.Text, describe(args[0].Base), describe(args[1].Base), hint)
}

// describe names a type within a sentence.
func describe(base model.Base) string {
	switch {
	case base == model.String:
		return "text"
	case base.IsNumber():
		return "a number"
	}
	return "a " + base.String()
}
