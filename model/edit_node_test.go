package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func change(name string, f func(*model.Node)) model.Edit { return model.ChangeNode(idOf(name), f) }

func renameNode(name, to string) model.Edit { return change(name, func(n *model.Node) { n.Name = to }) }

func renamePort(name string, index int, to string) model.Edit {
	return change(name, func(n *model.Node) { n.Ports[index].Name = to })
}

func removePort(name string, index int) model.Edit {
	return change(name, func(n *model.Node) { n.Ports = slices.Delete(n.Ports, index, index+1) })
}

func transformerOf(n *model.Node) *model.Transformer { return n.Settings.(*model.Transformer) }

func TestLinksFollowAChangedNode(t *testing.T) {
	m := mapping("S.A>e.a S.B>E.B E.A>T.A E.B>T.B E.GONE>T.C",
		source("S", "A", "B"), expression("E", "A", "B"), target("T", "A", "B", "C"))
	for want, edit := range map[string]model.Edit{
		"S.A>NEW.a S.B>NEW.B NEW.A>T.A NEW.B>T.B NEW.GONE>T.C": renameNode("E", "NEW"),
		"S.A>e.NEW S.B>E.B E.NEW>T.A E.B>T.B E.GONE>T.C":       renamePort("E", 0, "NEW"),
		"S.B>E.B E.B>T.B E.GONE>T.C":                           removePort("E", 0),
		linksOf(m): change("E", func(n *model.Node) {
			slices.Reverse(n.Ports)
		}),
		"S.A>e.B S.B>E.A E.B>T.A E.A>T.B E.GONE>T.C": change("E", func(n *model.Node) {
			n.Ports[0].Name, n.Ports[1].Name = "B", "A"
		}),
		"S.A>e.a S.B>E.B E.B>T.B E.GONE>T.C": change("E", func(n *model.Node) { n.Ports[0].Role = model.Input }),
		"S.A>e.a E.A>T.A E.GONE>T.C":         change("E", func(n *model.Node) { n.ReplacePorts(ports("Z", "A date")) }),
	} {
		assert.Equal(t, want, linksOf(edited(t, m, edit)))
	}
}

func TestLinksFollowANormalizersPins(t *testing.T) {
	m := mapping("S.A>N.Q_in1 S.A>N.Q_in2 N.Q>T.A N.GCID_Q>T.B",
		source("S", "A"), withPort(node("N", &model.Normalizer{}, "Q"), occurs(2)), target("T", "A", "B"))
	for want, edit := range map[string]model.Edit{
		"S.A>N.R_in1 S.A>N.R_in2 N.R>T.A N.GCID_R>T.B": renamePort("N", 0, "R"),
		"S.A>N.Q_in1 N.Q>T.A N.GCID_Q>T.B":             change("N", func(n *model.Node) { n.Ports[0].Occurs = 1 }),
		"S.A>N.Q N.Q>T.A":                              change("N", func(n *model.Node) { n.Ports[0].Occurs = 0 }),
	} {
		assert.Equal(t, want, linksOf(edited(t, m, edit)))
	}
}

func TestRenameRewritesOnlyNamesInExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"'größe' || len || LEN2":     "'größe' || SIZE || LEN2",
		"LEN(LEN) + $$LEN -- LEN":    "LEN(SIZE) + $$LEN -- LEN",
		"IIF(LEN>0,\n  -LEN, 'LEN')": "IIF(SIZE>0,\n  -SIZE, 'LEN')",
	} {
		m := mapping("", expression("E", "LEN", "LEN2", "O output = "+text),
			node("F", &model.Filter{Condition: text}, "LEN"))
		m = edited(t, m, renamePort("E", 0, "SIZE"))
		assert.Equal(t, want, m.Nodes[0].Ports[2].Expr)
		assert.Equal(t, &model.Filter{Condition: text}, m.Nodes[1].Settings)
		assert.Equal(t, &model.Filter{Condition: want}, edited(t, m, renamePort("F", 0, "SIZE")).Nodes[1].Settings)
	}
}

func TestRenameInATransformerKeepsWhatEachNameMeans(t *testing.T) {
	const text = "in.AMOUNT + AMOUNT + V"
	m := mapping("", looping(text, text, text))
	renameVariable := func(to string) model.Edit {
		return change("X", func(n *model.Node) { transformerOf(n).StageVariables[0].Name = to })
	}
	for want, edit := range map[string]model.Edit{
		"in.SUM + SUM + V":               renamePort("X", 0, "SUM"),
		"in.AMOUNT + AMOUNT + W":         renameVariable("W"),
		"lnk.AMOUNT + AMOUNT + V":        change("X", func(n *model.Node) { transformerOf(n).Input = "lnk" }),
		"in.V + in.V + V":                renamePort("X", 0, "V"),
		"in.AMOUNT + in.AMOUNT + AMOUNT": renameVariable("AMOUNT"),
	} {
		x := transformerOf(edited(t, m, edit).Nodes[0])
		got := []string{x.StageVariables[0].Expr, x.Loop.Variables[0].Expr, x.Outputs[0].Ports[0].Expr}
		assert.Equal(t, []string{want, want, want}, got)
	}
}

func TestSortKeysFollowTheirPorts(t *testing.T) {
	keys := []model.SortKey{{Port: "a", Descending: true}, {Port: "B"}, {Port: "UNKNOWN"}}
	m := mapping("", node("R", &model.Sorter{Keys: keys}, "A", "B"),
		node("X", &model.Transformer{Sort: keys}, "A", "B"))
	m = edited(t, m, renamePort("R", 0, "Z"), removePort("R", 1), renamePort("X", 0, "Z"), removePort("X", 1))
	want := []model.SortKey{{Port: "Z", Descending: true}, {Port: "UNKNOWN"}}
	assert.Equal(t, &model.Sorter{Keys: want}, m.Nodes[0].Settings)
	assert.Equal(t, want, transformerOf(m.Nodes[1]).Sort)
}

func TestSampleRowsFollowTheirPorts(t *testing.T) {
	m := mapping("", node("S", &model.Source{Rows: rows("a,b c")}, "A", "B"), target("T", "A"))
	for want, edit := range map[string]model.Edit{
		"b,a NULL,c":    change("S", func(n *model.Node) { slices.Reverse(n.Ports) }),
		"b NULL":        removePort("S", 0),
		"NULL,a NULL,c": change("S", func(n *model.Node) { n.ReplacePorts(ports("NEW", "A")) }),
		"a,b c":         change("S", func(n *model.Node) { n.AddPort(model.Section{}, model.Output) }),
	} {
		got := edited(t, m, edit)
		assert.Equal(t, &model.Source{Rows: rows(want)}, got.Nodes[0].Settings)
	}
}

func TestRowsThatComeWithNewPortsAreKeptAsGiven(t *testing.T) {
	m := mapping("", node("S", &model.Source{Rows: rows("a,b")}, "A", "B"))
	m = edited(t, m, change("S", func(n *model.Node) {
		n.ReplacePorts(ports("NEW", "A"))
		n.Settings.(*model.Source).Rows = rows("1,2")
	}))
	assert.Equal(t, &model.Source{Rows: rows("1,2")}, m.Nodes[0].Settings)
}

func TestNamesThatAreRefused(t *testing.T) {
	m := mapping("", expression("E", "A", "B", "O output = A + 1"), fork(), node("N", &model.Normalizer{}, "Q", "GK_Q"))
	for want, edit := range map[string]model.Edit{
		`another node is named "X"`:     renameNode("E", "x"),
		"a name is needed":              renameNode("E", ""),
		`"a.b" is not a name`:           renameNode("E", "a.b"),
		`another port is named "B"`:     renamePort("E", 0, "b"),
		`"1st" is not a name`:           renamePort("E", 0, "1st"),
		`"or" is a reserved word`:       renamePort("E", 0, "or"),
		`another output is named "YES"`: change("X", func(n *model.Node) { transformerOf(n).Outputs[1].Name = "YES" }),
		`"my link" is not a name`:       change("X", func(n *model.Node) { transformerOf(n).Input = "my link" }),
		`another port is named "GK_Q"`:  change("N", func(n *model.Node) { n.Ports[0].Occurs = 2 }),
		`"occurs" must be between`:      change("N", func(n *model.Node) { n.Ports[1].Occurs = -1 }),
	} {
		assert.ErrorContains(t, refusal(t, m, edit), want)
	}
	assert.Equal(t, "OR", edited(t, m, renamePort("E", 1, "OR")).Nodes[0].Ports[1].Name, "no expression reads it")
}

func TestBadNamesCanBeFixedOneByOneButNotSwappedForOthers(t *testing.T) {
	m := mapping("S.1st>T.A", source("S", "1st", "2nd"), target("T", "A"))
	assert.Equal(t, "S.FIRST>T.A", linksOf(edited(t, m, renamePort("S", 0, "FIRST"))))
	assert.ErrorContains(t, refusal(t, m, renamePort("S", 0, "a.b.c")), `"a.b.c" is not a name`)
	assert.ErrorContains(t, refusal(t, m, renamePort("S", 0, "2nd")), "2nd")
}

func TestAddPort(t *testing.T) {
	e, s, x := expression("E", "new_port"), source("S"), fork()
	assert.Equal(t, model.PortID{Index: 1}, e.AddPort(model.Section{}, model.Output))
	assert.Equal(t, ports("new_port", "NEW_PORT2 output auto"), e.Ports)
	s.AddPort(model.Section{}, model.Output)
	assert.Equal(t, ports("NEW_PORT"), s.Ports)
	x.AddPort(model.Section{Kind: model.StageVariables}, model.Variable)
	assert.Equal(t, ports("NEW_VARIABLE auto"), transformerOf(x).StageVariables)
}

func TestSetRoleClearsWhatLosesItsMeaning(t *testing.T) {
	p := model.Port{Name: "V", Role: model.Variable, Expr: "1", Initial: "0", Description: "kept"}
	model.ExpressionKind.Ports.SetRole(&p, model.Output)
	assert.Equal(t, model.Port{Name: "V", Role: model.Output, Expr: "1", Description: "kept"}, p)
}

func TestAddFileNamePortTakesOverAPlainOne(t *testing.T) {
	for want, n := range map[string]*model.Node{
		"FileName filename": target("T", "A"),
		"FILENAME filename": target("T", "A", "FILENAME integer auto"),
	} {
		model.AddFileNamePort(n)
		assert.Equal(t, ports("A", want), n.Ports)
	}
}

func TestNewOutputCopiesTheInputsThatItLacks(t *testing.T) {
	x := &model.Transformer{Outputs: []model.TransformerOutput{{Name: "OUT"}}}
	x.AddOutput()
	x.Outputs[1].Ports = ports("a = 1")
	x.CopyInputs(1, ports("A", "B string(5)"))
	assert.Equal(t, model.TransformerOutput{Name: "out2", Ports: ports("a = 1", "B auto = in.B")}, x.Outputs[1])
}
