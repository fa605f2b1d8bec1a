package datastage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/datastage/dsx"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// derived is an output column of a transformer, with its expression.
type derived struct {
	column
	expr string
}

// addTransformer adds one that has no output yet.
func (c *converter) addTransformer(name, input string, columns []column) (*model.Node, *model.Transformer) {
	settings := &model.Transformer{Input: legalName(input)}
	node := c.add(name, settings)
	c.feed(node, columns)
	return node, settings
}

// addOutput gives a transformer an output, and returns its columns.
func addOutput(node *model.Node, output model.TransformerOutput, values []derived) (columns []column) {
	settings, _ := node.Settings.(*model.Transformer)
	for _, value := range values {
		port := value.port()
		port.Expr = value.expr
		output.Ports, columns = append(output.Ports, port), append(columns, value.column)
	}
	settings.Outputs = append(settings.Outputs, output)
	return at(columns, node, output.Name)
}

// copies returns output columns that repeat the columns of an input.
func copies(input string, columns []column) (values []derived) {
	for _, each := range columns {
		values = append(values, derived{each, legalName(input) + "." + each.name})
	}
	return values
}

// keepWhere adds a transformer that only tests a constraint.
func (c *converter) keepWhere(name string, columns []column, constraint string) []column {
	node, _ := c.addTransformer(name, model.DefaultInputName, columns)
	return addOutput(node, model.TransformerOutput{Name: "out", Constraint: constraint},
		copies(model.DefaultInputName, columns))
}

func (c *converter) transformer(s *stage) error {
	loop, err := loopOf(s)
	if err != nil {
		return err
	}
	input := s.inputs[0]
	node, settings := c.addTransformer(s.name, input.name, input.columns)
	settings.StageVariables, settings.Loop = variablesOf(s.List("StageVars")), loop
	if hidden := sortOn(input); !hidden.isUnique {
		settings.Sort = hidden.keys
	}
	outputs, reject := rejectLink(s, func(_ int, l *link) bool { return l.out.Get("ErrorPin") == "1" })
	taken := nameSet{}
	if reject != nil {
		taken.claim(model.RejectGroup)
		c.deliver(reject, sendRejects(node, input.offered()))
	}
	for _, l := range outputs {
		c.transformerOutput(node, s, l, taken.claim(l.name))
	}
	c.checkTransformer(s, node)
	return nil
}

func variablesOf(records []*dsx.Block) (ports []model.Port) {
	for _, record := range records {
		port := model.Port{
			Name: legalName(record.Get("Name")), Type: typeOf(record),
			Expr:    strings.TrimSpace(record.Get("Expression")),
			Initial: strings.TrimSpace(record.Get("InitialValue")),
		}
		if port.Expr == "" && port.Initial == "" {
			port.Initial = column{Type: port.Type}.zero()
		}
		ports = append(ports, port)
	}
	return ports
}

func loopOf(s *stage) (*model.Loop, error) {
	loop := &model.Loop{Variables: variablesOf(s.List("LoopVars"))}
	for _, record := range s.List("LoopCondition") {
		loop.While = cmp.Or(loop.While, strings.TrimSpace(record.Get("Expression")))
	}
	switch {
	case loop.While != "":
		return loop, nil
	case loop.Variables != nil:
		return nil, errors.New("it has loop variables, but the condition of its loop was not found")
	}
	return nil, nil //nolint:nilnil // Most transformers have no loop.
}

func (c *converter) transformerOutput(node *model.Node, s *stage, l *link, name string) {
	input, taken := s.inputs[0], nameSet{}
	var values []derived
	for _, each := range declaredColumns(l) {
		value := derived{each, each.derivation()}
		if same, ok := findColumn(input.columns, each.title); ok && value.expr == "" && l.propagates() {
			value.expr = legalName(input.name) + "." + same.name
		}
		values = append(values, value)
		taken.claim(each.name)
	}
	if l.propagates() {
		rest := slices.DeleteFunc(input.offered(), func(each column) bool { return taken.has(each.name) })
		values = append(values, copies(input.name, rest)...)
	}
	output := model.TransformerOutput{Name: name, Constraint: strings.TrimSpace(l.out.Get("Constraint"))}
	output.Otherwise = l.out.Get("Reject") == "1" && output.Constraint == ""
	l.columns = addOutput(node, output, values)

	settings, _ := node.Settings.(*model.Transformer)
	ports := &settings.Outputs[len(settings.Outputs)-1].Ports
	isLegacy := s.Block.Properties("MetaBag").Get("OldNullHandling") == "1"
	for i, value := range values {
		(*ports)[i].NotNull = !value.isNullable && mayBeNull(value.expr, input) ||
			isLegacy && failsForNull(value.expr, input)
	}
	if limit := l.out.Int("RowLimit"); limit > 0 {
		*ports = append(*ports, model.Port{
			Name: taken.claim("ABORT_AFTER_ROWS"), Type: model.Type{Base: model.Integer}, NotNull: true,
			Expr: fmt.Sprintf(
				`If @OUTROWNUM >= %d Then ForceError("the link %s has reached its limit of %[1]d rows") Else 0`,
				limit, name),
		})
	}
}

// mayBeNull is false for a derivation that only copies a column which is never NULL.
func mayBeNull(expr string, input *link) bool {
	copied, isCopy := findColumn(input.columns, strings.TrimPrefix(expr, input.name+"."))
	return !isCopy || copied.isNullable
}

var handlesNull = lazyregexp.New(`(?i)\b(IsNull|IsNotNull|NullTo\w+|HandleNull|SetNull)\s*\(`)

// failsForNull reports whether legacy NULL processing drops a row for which the derivation gives NULL.
func failsForNull(expr string, input *link) bool {
	_, isCopy := findColumn(input.columns, strings.TrimPrefix(expr, input.name+"."))
	return !isCopy && expr != "" && !handlesNull().MatchString(expr)
}

var readsPartition = lazyregexp.New(`(?i)@(INROWNUM|OUTROWNUM|PARTITIONNUM|NUMPARTITIONS)|LastRow|SaveInputRecord`)

func (c *converter) checkTransformer(s *stage, node *model.Node) {
	outline := model.OutlineOf(node)
	for _, formula := range outline.Formulas {
		if readsPartition().MatchString(formula.Text()) || slices.ContainsFunc(formula.Reads(), formula.ReadsPrevious) {
			c.notePartitions(s)
		}
	}
	for _, each := range s.inputs[0].columns {
		if !syntax.SameName(each.name, each.title) {
			c.needsWork(s.name, "its column %q is now named %q: change the derivations that read it", each.title,
				each.name)
		}
	}
}
