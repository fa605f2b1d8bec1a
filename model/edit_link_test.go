package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

// pinOf finds the first pin that has the name, on either side.
func pinOf(m *model.Mapping, text string) model.PinID {
	name := pinName(text)
	outline := model.OutlineOf(m.NodeNamed(name.Node))
	for i := range outline.Pins {
		if outline.PinName(i) == name {
			return model.PinID{Node: outline.ID, Pin: i}
		}
	}
	panic("no pin " + text)
}

func connect(m *model.Mapping, from, to string) model.Edit {
	return model.Connect(pinOf(m, from), pinOf(m, to))
}

func connectNew(from, to string, pins ...int) model.Edit {
	return model.ConnectNew(idOf(from), pins, idOf(to))
}

func TestConnectRetypesOnlyAnAutomaticPort(t *testing.T) {
	m := mapping("", source("S", "A string(5)", "DAY date"),
		target("T", "P integer auto", "Q integer auto", "R datetime"))
	m = edited(t, m, connect(m, "S.A", "T.P"), connect(m, "S.DAY", "T.Q"), connect(m, "S.DAY", "T.R"))
	assert.Equal(t, "S.A>T.P S.DAY>T.Q S.DAY>T.R", linksOf(m))
	assert.Equal(t, ports("P string auto", "Q date auto", "R datetime"), m.NodeNamed("T").Ports)
}

func TestLinksThatAreRefused(t *testing.T) {
	m := mapping("S.A>F.A F.A>E.A E.A>T.A LOOSE.A>T.B", source("S", "A", "DAY date"),
		filter("F", "A", "B", "N integer"),
		expression("E", "A", "B", "O output = 1"), expression("LOOSE", "A"), target("T", "A", "B"))
	for want, edit := range map[string]model.Edit{
		`"F.A" already has a link from "S.A"`:                           connect(m, "S.DAY", "F.A"),
		`"S.DAY" is of type date, which cannot be converted to integer`: connect(m, "S.DAY", "F.N"),
		"the links form a loop: F to E to F":                            connect(m, "E.O", "F.B"),
		`"E" cannot take ports from both "F" and "S"`:                   connect(m, "S.A", "E.B"),
		`"T" cannot take ports from both "E" and "LOOSE"`:               connect(m, "S.A", "LOOSE.A"),
		`"E" has no input pin "O"`:                                      connect(m, "F.A", "E.O"),
		`"T" has no output pin "A"`:                                     connect(m, "T.A", "LOOSE.A"),
		"the links form a loop: E to E":                                 connectNew("E", "E", 0),
		`"T" cannot take ports from both "E" and "S"`:                   connectNew("S", "T", 0, 1),
		`"S" is a source, so nothing can be linked into it`:             connectNew("F", "S", 0),
		`"T" has no output ports to link`:                               connectNew("T", "E"),
	} {
		assert.ErrorContains(t, refusal(t, m, edit), want)
	}
}

func TestBrokenMappingTakesGoodLinksButNoBadOnes(t *testing.T) {
	m := mapping("S.A>E.A S2.A>E.B E.A>F.A S.A>T.DAYS",
		source("S", "A", "DAY"), source("S2", "A"), expression("E", "A", "B", "C"), filter("F", "A"), target("T"))
	assert.Equal(t, linksOf(m)+" S.DAY>T.DAY", linksOf(edited(t, m, connectNew("S", "T", 1))))
	assert.ErrorContains(t, refusal(t, m, connect(m, "F.A", "E.C")), "loop", "the loop hides the clash of streams")
}

func TestNameThatALinkCannotContainIsNotLinked(t *testing.T) {
	m := mapping("", source("dbo.orders", "unit.price"), target("T", "A"))
	assert.ErrorContains(t, refusal(t, m, model.Connect(model.PinID{Node: m.Nodes[0].ID}, pinOf(m, "T.A"))),
		"is not a name")
	assert.ErrorContains(t, refusal(t, m, connectNew("dbo.orders", "T", 0)), "is not a name")
}

func TestConnectNewReusesFreeInputsAndAddsTheRest(t *testing.T) {
	m := mapping("S.A>E.C", source("S", "A string(5)", "B date", "C", "O integer"),
		expression("E", "b auto", "C", "O output = 1"))
	m = edited(t, m, connectNew("S", "E", 0, 1, 2, 3))
	assert.Equal(t, "S.A>E.C S.B>E.b S.C>E.C2 S.O>E.O2", linksOf(m))
	assert.Equal(t, ports("b date auto", "C", "O output = 1", "C2 auto", "O2 integer auto"), m.NodeNamed("E").Ports)

	assert.EqualError(t, refusal(t, m, connectNew("S", "E", 0, 1)), `these ports of "S" are all linked to "E" already`)
	m = edited(t, m, connectNew("S", "E", 0))
	assert.Equal(t, port("A auto"), m.NodeNamed("E").Ports[5], "one pin may be linked again, and loses its length")
}

func TestTargetKeepsTheTitleOfASourceColumn(t *testing.T) {
	s := withPort(source("S", "Unit_price"), func(p *model.Port) { p.Column = "Unit price" })
	m := edited(t, mapping("S.Unit_price>E.RENAMED", s, expression("E", "RENAMED"), target("T")),
		connectNew("S", "E", 0), connectNew("E", "T", 0, 1))
	assert.Empty(t, m.NodeNamed("E").Ports[1].Column)
	written := m.NodeNamed("T").Ports
	assert.Equal(t, "RENAMED", written[0].ColumnName())
	assert.Equal(t, "Unit price", written[1].ColumnName())
}

func TestTransformerNamesItsInputAfterTheOutputThatFeedsIt(t *testing.T) {
	for own, want := range map[string][2]string{"": {"yes.A", "kept.A"}, "mine": {"mine.A", "mine.A"}} {
		second := node("Y", &model.Transformer{Input: own, Outputs: []model.TransformerOutput{{Name: "out"}}}, "A")
		transformerOf(second).CopyInputs(0, second.Ports)
		derivation := func(m *model.Mapping) string { return transformerOf(m.NodeNamed("Y")).Outputs[0].Ports[0].Expr }

		m := edited(t, mapping("", fork(), second), connectNew("X", "Y", 1))
		assert.Equal(t, want[0], derivation(m))
		m = edited(t, m, change("X", func(n *model.Node) { transformerOf(n).Outputs[0].Name = "kept" }))
		assert.Equal(t, want[1], derivation(m))
		assert.Equal(t, "X.kept.A>Y.A", linksOf(m))
		m = edited(t, m, change("X", func(n *model.Node) { transformerOf(n).Outputs[0].Name = "else" }))
		assert.Equal(t, want[1], derivation(m), "a reserved word cannot name the input")
	}
}
