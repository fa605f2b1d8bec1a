package expr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// Scope is what an expression may refer to outside its own node.
type Scope struct {
	Language *Language
	Mapping  *model.Mapping
	// Parameters has a constant column for each of the mapping's parameters. Without it each is NULL.
	Parameters []*value.Column
	// Variables has the current value of each parameter, for the functions that set one.
	Variables []*Variable
	// Finder returns the search for a call of a lookup, with arguments of those bases.
	Finder func(callee model.Callee, bases []model.Base) Search
	// Found, if set, hears which of the reference's rows a call found for a row.
	Found func(place model.Place, call syntax.Span, callee model.Callee, row, match value.Serial)
	// Started is when the run began. It is zero when only checking.
	Started time.Time
	// ClockStopped keeps the time at Started.
	ClockStopped bool
	// Repeatable stops the clock too, and has each call of a random function give the same series every time.
	Repeatable bool
	// Seed chooses among those series.
	Seed string
	// Untyped marks the pins whose types are not to be trusted. They fit everywhere, and the program must not run.
	Untyped map[int]bool
	// Probe, if set, is shown what each part of the expression gives.
	Probe *Probe
	// MarkBranch, if set, returns the flag to set when a row takes a branch.
	MarkBranch func(Branch) *atomic.Bool
	// Cancelled, if set, ends an evaluation once it is true. What that evaluation gives must not be used.
	Cancelled *atomic.Bool
}

// Compile checks an expression whose value goes to a port of the given type.
// It lists every problem that it finds. The program may run only if none is an error.
func Compile(formula *model.Formula, scope Scope, to model.Type) (*Program, []model.Problem) {
	c := newCompiler(formula, scope, to)
	if base := c.program.root.Base; !base.ConvertsTo(to.Base) {
		c.fail(c.program.root.span, "this gives %s, which cannot be converted to %s", describe(base), to)
	} else if base != model.Null {
		// Storing a double also refuses one that is not finite.
		c.program.fits = base != model.Double && value.Fits(model.Type{Base: base}, to)
		c.program.store = value.ConversionBetween(c.program.root.knownType(), to, scope.Mapping.Conversions)
	}
	return c.program, c.problems
}

// CompileCondition checks an expression that is to be true or false.
func CompileCondition(formula *model.Formula, scope Scope) (*Program, []model.Problem) {
	c := newCompiler(formula, scope, model.Type{Base: model.Integer})
	if root := c.program.root; c.cost(root.Base, Condition("")) == impossible {
		c.fail(root.span, "this gives %s, but a condition is needed: compare it with a value", describe(root.Base))
	}
	c.program.root = c.asCondition(c.program.root)
	return c.program, c.problems
}

// Check lists the problems of an expression whose value may have any type.
func Check(formula *model.Formula, scope Scope) []model.Problem {
	return newCompiler(formula, scope, model.Type{}).problems
}

// Infer returns the type of an expression's value, as far as its mistakes allow. Null means that any type would do,
// unless the expression is not sound.
func Infer(formula *model.Formula, scope Scope) (base model.Base, sound bool) {
	c := newCompiler(formula, scope, model.Type{})
	return c.program.root.Base, formula.Tree != nil && c.problems == nil
}

// compiler turns a syntax tree into nodes. A part that is wrong becomes NULL, which fits
// everywhere, so that one mistake gives one message.
type compiler struct {
	Scope
	portType model.Type
	program  *Program
	problems []model.Problem
}

func newCompiler(formula *model.Formula, scope Scope, portType model.Type) *compiler {
	c := &compiler{Scope: scope, portType: portType, program: &Program{Formula: formula, Reads: formula.Reads()}}
	c.program.root, c.program.cancelled = Null(model.Null), scope.Cancelled
	if scope.Probe != nil {
		c.program.probe = &probeBinding{scope.Probe, formula.Place, map[*Node][]syntax.Expr{}}
	}
	if formula.Tree != nil {
		c.program.root = c.compile(formula.Tree)
	}
	return c
}

func (c *compiler) fail(span syntax.Span, format string, args ...any) *Node {
	c.problems = append(c.problems, c.program.Formula.ProblemAt(span, fmt.Sprintf(format, args...)))
	return Null(model.Null)
}

// failWith is fail for a mistake that may have cures.
func (c *compiler) failWith(cures []model.Cure, span syntax.Span, format string, args ...any) *Node {
	node := c.fail(span, format, args...)
	if c.program.Formula.Own(span) == span { // A cure rewrites only the expression itself.
		c.problems[len(c.problems)-1].Cures = cures
	}
	return node
}

func (c *compiler) warn(span syntax.Span, format string, args ...any) {
	problem := c.program.Formula.ProblemAt(span, fmt.Sprintf(format, args...))
	problem.Severity = model.Warning
	c.problems = append(c.problems, problem)
}

func (c *compiler) compile(e syntax.Expr) *Node {
	var node *Node
	switch e := e.(type) {
	case *syntax.Group:
		return c.compile(e.Inner)
	case *syntax.Number:
		node = c.number(e)
	case *syntax.String:
		node = TextLiteral(e.Value)
	case *syntax.Name:
		node = c.name(e)
	case *syntax.Parameter:
		node = c.parameter(e)
	case *syntax.Operation:
		node = c.operation(e)
	case *syntax.Call:
		node = c.call(e)
	default:
		node = c.fail(e.Extent(), "* can be used only as COUNT(*) in an aggregator")
	}
	return c.attachText(node, e)
}

// attachText ties a node to its text.
func (c *compiler) attachText(node *Node, e syntax.Expr) *Node {
	node.span = e.Extent()
	if w := c.program.probe; w != nil {
		w.written[node] = append(w.written[node], e)
	}
	return node
}

// number makes a literal with an exponent a double, one with a point a decimal, and others the smallest type that fits.
func (c *compiler) number(e *syntax.Number) *Node {
	if strings.ContainsAny(e.Text, "eE") {
		number, err := strconv.ParseFloat(e.Text, 64)
		if err != nil {
			return c.fail(e.Extent(), "%s is too large for a double", e.Text)
		}
		return Literal(model.Double, func(column *value.Column) { column.SetFloat(0, number) })
	}
	if whole, err := strconv.ParseInt(e.Text, 10, 64); err == nil {
		return WholeLiteral(whole)
	}
	number, err := value.ParseDecimal([]byte(e.Text))
	if err != nil {
		return c.fail(e.Extent(), "this number has more than %d digits", model.MaxPrecision)
	}
	return Literal(model.Decimal, func(column *value.Column) { column.SetDecimal(0, number) })
}

func (c *compiler) name(e *syntax.Name) *Node {
	formula := c.program.Formula
	if pin, ok := formula.Lookup(e); ok {
		if _, err := c.Mapping.Parameter(e.Word.Text); err == nil && formula.MayNameParameter(e) {
			c.warn(e.Extent(),
				"%q is both a port and a parameter. This reads the port: for the parameter, write #%[1]s#", e.Word.Text)
		}
		return c.port(pin)
	}
	if constant := c.Language.Constant(e.Word.Text); constant != nil && e.Qualifier.Text == "" {
		return c.apply(constant, e.Word, e, nil)
	}
	if parameter := formula.AsParameter(e); parameter != nil {
		if _, err := c.Mapping.Parameter(parameter.Name); err == nil {
			return c.parameter(parameter)
		}
	}
	hasName := func(pin model.Pin) bool { return syntax.SameName(pin.Name, e.Word.Text) }
	if _, err := c.Mapping.Parameter(e.Word.Text); err == nil && !slices.ContainsFunc(formula.Outline().Pins, hasName) {
		mention := formula.Outline().Language().Mention(e.Word.Text)
		return c.failWith(formula.Rewrite(e.Extent(), mention), e.Extent(), "%q is a parameter: write %s",
			e.Word.Text, mention)
	}
	if e.Qualifier.Text == "" {
		if function := c.Language.Function(e.Word.Text); function != nil {
			return c.fail(e.Extent(), "%q is a function: write %s", e.Word.Text, function.Usage()[0])
		}
		if advice := c.Language.Advice(e.Word.Text); advice != "" {
			return c.fail(e.Extent(), "there is no port or variable named %q, and %s", e.Word.Text, advice)
		}
	}
	constants := namesOf(c.Language.Constants)
	return c.failWith(formula.CuresForName(e, constants), e.Extent(), "%s", formula.Explain(e, constants))
}

func (c *compiler) port(pin int) *Node {
	if c.Untyped[pin] {
		return Null(model.Null)
	}
	formula := c.program.Formula
	declared := formula.Outline().Pins[pin].Type
	if !formula.ReadsPrevious(pin) {
		return &Node{
			Base: declared.Base, declared: declared,
			compute: func(frame *Frame, _ value.Selection) *value.Column { return frame.Columns[pin] },
		}
	}
	if !slices.Contains(c.program.ReadsPrevious, pin) {
		c.program.ReadsPrevious = append(c.program.ReadsPrevious, pin)
	}
	return &Node{
		Base: declared.Base, declared: declared,
		compute: func(frame *Frame, _ value.Selection) *value.Column { return frame.Previous[pin] },
	}
}

func (c *compiler) parameter(e *syntax.Parameter) *Node {
	index, err := c.Mapping.Parameter(e.Name)
	if err != nil {
		return c.failWith(c.program.Formula.CuresForParameter(c.Mapping, e), e.Extent(), "%v", err)
	}
	node := Null(c.Mapping.Parameters[index].Type.Base)
	if c.Parameters != nil {
		node.Constant = c.Parameters[index]
	}
	return node
}

func (c *compiler) operation(e *syntax.Operation) *Node {
	c.warnOfLikelyMistakes(e)
	operator := c.Language.Operators[e.Operator]
	if operator == nil {
		operator = sharedOperators[e.Operator]
	}
	return c.apply(operator, e.Symbol, e, e.Operands)
}

func (c *compiler) call(e *syntax.Call) *Node {
	if e.IsUserDefined() {
		return c.callUserDefined(e)
	}
	if e.Namespace != "" {
		return c.callLookup(e)
	}
	name := e.Function.Text
	if function := c.Language.Function(name); function != nil {
		return c.apply(function, e.Function, e, e.Arguments)
	}
	for _, argument := range e.Arguments {
		if _, star := argument.(*syntax.Star); !star {
			c.compile(argument)
		}
	}
	if c.Language.Constant(name) != nil {
		var cures []model.Cure
		if len(e.Arguments) == 0 {
			cures = c.program.Formula.Rewrite(e.Extent(), name)
		}
		return c.failWith(cures, e.Extent(), "%q is not a function: write it without parentheses", name)
	}
	if advice := c.Language.Advice(name); advice != "" {
		return c.failWith(c.rewriting(e), e.Function.Span, "%s", advice)
	}
	names := namesOf(c.Language.Functions())
	cures := c.rewriting(e)
	if cures == nil {
		cures = c.program.Formula.Respell(e.Function, names)
	}
	return c.failWith(cures, e.Function.Span, "there is no function %q%s", name, model.Suggest(name, names))
}

// callUserDefined compiles the function's body in place, as PowerCenter does. An argument is therefore evaluated
// wherever the body reads it, and only for the rows that get there.
func (c *compiler) callUserDefined(e *syntax.Call) *Node {
	if e.Body == nil {
		return c.fail(e.Function.Span, "%v", cmp.Or(e.Err, errors.New("a user-defined function cannot be called here")))
	}
	return c.compile(e.Body)
}
