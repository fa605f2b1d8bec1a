package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/model/syntax"
)

// looping has a list of ports in each kind of section.
func looping(stage, loop, output string) *model.Node {
	return node("X", &model.Transformer{
		StageVariables: ports("V = "+stage, "LATER = 1"),
		Loop:           &model.Loop{While: "1", Variables: ports("L = " + loop)},
		Outputs:        []model.TransformerOutput{{Name: "out", Ports: ports("O = " + output)}},
	}, "AMOUNT")
}

func TestPinsOfEachKind(t *testing.T) {
	// An arrow before a name is an input pin, and after it an output pin.
	for want, n := range map[string]*model.Node{
		"A>":                                 source("S", "A"),
		">A >F":                              target("T", "A", "F filename"),
		">A> >I V O>":                        expression("E", "A", "I input", "V variable", "O output"),
		">K> >Q_in1 >Q_in2 Q> GCID_Q> GK_Q>": withPort(node("N", &model.Normalizer{}, "K", "Q"), occurs(2)),
		">AMOUNT V LATER L out.O>":           looping("1", "1", "1"),
	} {
		outline := model.OutlineOf(n)
		arrow := map[bool]string{true: ">"}
		var got []string
		for i, pin := range outline.Pins {
			got = append(got, arrow[pin.In]+strings.TrimPrefix(outline.PinName(i).String(), n.Name+".")+arrow[pin.Out])
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}

func TestProblemsWithinANode(t *testing.T) {
	normalizer := func(texts ...string) *model.Node { return node("N", &model.Normalizer{}, texts...) }
	outputs := func(list ...model.TransformerOutput) *model.Node { return node("X", &model.Transformer{Outputs: list}) }
	for want, n := range map[string]*model.Node{
		`error "a b" is not a name`:            expression("a b"),
		`error E.1st: "1st" is not a name`:     expression("E", "1st"),
		`error E.a: another port is named "a"`: expression("E", "A", "a variable = 1"),
		`error E.O, line 2, column 3: `:        expression("E", "O output = 1 +\n  * 2"),
		`error E.A default, line 1, column `: withPort(expression("E", "A"),
			func(p *model.Port) { p.Default = "(" }),
		`error E.A: "expr" has no meaning on this kind of node`:            expression("E", "A = 1"),
		`warning E.O: it has no expression, so it is NULL`:                 expression("E", "O output = -- later"),
		`error F.V: a port in this list cannot have the role "variable"`:   filter("F", "V variable"),
		`warning F condition: the condition is empty, so every row passes`: node("F", &model.Filter{}),
		`warning C condition: the condition is empty, so all rows are one`: node("C", &model.TransactionControl{}),
		`error S: choose a file, or type some sample rows`:                 node("S", &model.Source{}, "A"),
		`error S: it has no ports`:                                         source("S"),
		"error S.A: a format is only for dates and times": withPort(
			source("S", "A"), func(p *model.Port) { p.Format = "YYYY" },
		),
		`error T: name the file to write`:    node("T", &model.Target{}, "A"),
		`error T: it has no column to write`: target("T", "F filename"),
		`error T.G: only one port can name the files`: target(
			"T", "A", "F filename", "G filename",
		),
		`error T.F: the port that names the files must be a`: target("T", "A", "F integer filename"),
		`warning T.FILENAME: this is written as an ordinary`: target("T", "FILENAME"),
		`warning R: it has no key`:                           node("R", &model.Sorter{}, "A"),
		`error R: the sort key "NAM" is not one of its ports; did you mean "NAME"?`: node("R",
			&model.Sorter{Keys: []model.SortKey{{Port: "NAM"}}}, "NAME"),
		"warning N: no port is repeated":                  normalizer("A"),
		`error N.Q: another port is named "GK_Q"`:         withPort(normalizer("GK_Q", "Q"), occurs(2)),
		`error N.Q: "occurs" must be between 1 and 10000`: withPort(normalizer("Q"), occurs(model.MaxOccurs+1)),
		`error X while: a loop needs a condition`:         node("X", &model.Transformer{Loop: &model.Loop{}}),
		`error X: the loop's limit must be at least 1`: node(
			"X", &model.Transformer{Loop: &model.Loop{While: "1", Limit: -1}},
		),
		`error X.O: another output is named "O"`: outputs(
			model.TransformerOutput{Name: "o"}, model.TransformerOutput{Name: "O"},
		),
		"warning X.o constraint: this output has a constraint": outputs(
			model.TransformerOutput{Name: "o", Constraint: "1", Otherwise: true},
		),
	} {
		if problems := model.OutlineOf(n).Problems; assert.NotEmpty(t, problems, want) {
			assert.Contains(t, problems[0].Severity.String()+" "+problems[0].Error(), want)
		}
	}
}

func TestAPortWithAWrongRoleHasTheUsualPin(t *testing.T) {
	m := mapping("S.A>T.A T.A>U.A", source("S", "A input"), target("T", "A output"), target("U", "A"))
	assert.Equal(t, []string{
		`S.A: a port in this list cannot have the role "input"`,
		`T.A: a port in this list cannot have the role "output"`,
		`the link from T.A to U.A: "T" has no output pin "A"`,
		"U: nothing is linked into it yet",
	}, problemsOf(m))
}

func TestVariableWithOnlyAnInitialValueIsAConstant(t *testing.T) {
	n := withPort(expression("E", "V variable"), func(p *model.Port) { p.Initial = "7" })
	assert.Empty(t, model.OutlineOf(n).Problems)
}

func TestExplainSaysWhyANameCannotBeRead(t *testing.T) {
	for want, n := range map[string]*model.Node{
		`there is no port or variable named "AMONT"; did you mean "AMOUNT"?`: expression(
			"E", "AMOUNT", "O output = AMONT",
		),
		`there is no port or variable named "SYSDAT"; did you mean "SYSDATE"?`: expression("E", "O output = SYSDAT"),
		`"P" is an output, which expressions cannot read`: expression(
			"E", "O output = P", "P output = 1",
		),
		"the default value is computed before any row arrives": withPort(expression("E", "A", "B"),
			func(p *model.Port) { p.Default = "A" }),
		`"L" is a loop variable, which has no value until the loop starts`: looping("L", "1", "1"),
		`the input link is named "in", not "lnk": write in.AMOUNT`:         looping("lnk.AMOUNT", "1", "1"),
		`"in" has no column "V"`: looping("in.V", "1", "1"),
	} {
		formula := model.OutlineOf(n).Formulas[0]
		assert.Empty(t, formula.Reads(), want)
		assert.Contains(t, formula.Explain(formula.Tree.(*syntax.Name), []string{"SYSDATE"}), want)
	}
}

func TestWhichReadsGetThePreviousValue(t *testing.T) {
	const all = "L + later + V + in.amount + AMOUNT"
	outline := model.OutlineOf(looping(all, all, all))
	for kind, want := range map[model.SectionKind]string{
		model.StageVariables: "AMOUNT previous V previous LATER",
		model.LoopVariables:  "AMOUNT V LATER previous L",
		model.OutputPorts:    "AMOUNT V LATER L",
	} {
		formula := outline.Formula(model.PortID{Section: model.Section{Kind: kind}}.At(model.FieldExpr))
		var got []string
		for _, pin := range formula.Reads() {
			if formula.ReadsPrevious(pin) {
				got = append(got, "previous")
			}
			got = append(got, outline.Pins[pin].Name)
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}
