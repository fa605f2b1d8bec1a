package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func portNames(m *model.Mapping, node string) (names []string) {
	for _, port := range m.NodeNamed(node).Ports {
		names = append(names, port.Name)
	}
	return names
}

func TestInsertNodeTakesAllTheLinksBetweenTwoNodes(t *testing.T) {
	for kind, links := range map[*model.Kind]string{
		model.FilterKind:      "FIL.B>T.Y FIL.A>T.X FIL.A>T.Z S.A>U.A S.A>FIL.A S.B>FIL.B",
		model.RouterKind:      "RTR.GROUP1.B>T.Y RTR.GROUP1.A>T.X RTR.GROUP1.A>T.Z S.A>U.A S.A>RTR.A S.B>RTR.B",
		model.UnionKind:       "UN.B>T.Y UN.A>T.X UN.A>T.Z S.A>U.A S.A>UN.GROUP1.A S.B>UN.GROUP1.B",
		model.TransformerKind: "XFM.out.B>T.Y XFM.out.A>T.X XFM.out.A>T.Z S.A>U.A S.A>XFM.A S.B>XFM.B",
	} {
		m := mapping("S.B>T.Y S.A>T.X S.A>T.Z S.A>U.A", source("S", "A", "B", "C"), target("T", "X", "Y", "Z"),
			target("U", "A"))
		m = edited(t, m, model.AddNode(idOf("new"), kind, model.Position{}), model.InsertNode(idOf("new"), m.Links[0]))
		assert.Equal(t, links, linksOf(m))
		assert.Len(t, model.Resolve(m).Wires, 6, kind.Name)
	}
}

func TestInsertNodePassesOnAnInputOnlyPort(t *testing.T) {
	m := mapping("S.A>T.A", source("S", "A"), target("T", "A"), expression("E", "A input"))
	m = edited(t, m, model.InsertNode(idOf("E"), m.Links[0]))
	assert.Equal(t, "E.A>T.A S.A>E.A", linksOf(m))
	assert.Empty(t, problemsOf(m))
}

func TestAnInsertedFilterIncludesTheBranchThatRejoins(t *testing.T) {
	m := mapping("S.A>T.A S.B>E.B E.B>T.B", source("S", "A", "B"), expression("E", "B"), target("T", "A", "B"),
		filter("F"))
	assert.Equal(t, "F.A>T.A F.B>E.B E.B>T.B S.A>F.A S.B>F.B",
		linksOf(edited(t, m, model.InsertNode(idOf("F"), m.Links[0]))))
}

func TestInsertNodeSaysWhyNot(t *testing.T) {
	m := mapping("S.A>T.A S.B>E.B E.B>T.B E.B>U.B", source("S", "A", "B"), expression("E", "B"), target("T", "A", "B"),
		target("U", "B"),
		filter("F"), source("S2"), target("T2"))
	for node, reason := range map[string]string{
		"S2": "has no input", "T2": "has no output", "E": "is linked already", "F": `"T" cannot take ports from both`,
	} {
		assert.ErrorContains(t, refusal(t, m, model.InsertNode(idOf(node), m.Links[0])), reason)
	}
}

func TestCarryDownstream(t *testing.T) {
	transformer := &model.Transformer{
		Outputs: []model.TransformerOutput{{Name: "out", Ports: ports("A = in.A", "LONGER = in.A : 'A'")}},
	}
	m := mapping("S.ID>E.A E.A>X.A X.out.A>T.A",
		source("S", "ID integer"), expression("E", "A", "N output = A || 'A'"), node("X", transformer, "A"),
		target("T", "A", "N"))
	assert.Equal(t, 4, model.Resolve(m).CountCarried(idOf("S"), model.PortID{}))

	m = edited(t, m, model.CarryDownstream(idOf("S"), model.PortID{}))
	assert.Equal(t, "S.ID>E.ID E.ID>X.ID X.out.ID>T.ID", linksOf(m))
	assert.Equal(t, ports("ID integer", "N output = ID || 'A'"), m.NodeNamed("E").Ports)
	assert.Equal(t, ports("ID integer = in.ID", "LONGER = in.ID : 'A'"),
		m.NodeNamed("X").Settings.(*model.Transformer).Outputs[0].Ports)
	assert.Equal(t, model.Port{Name: "ID", Type: typeNamed("integer"), Column: "A"}, m.NodeNamed("T").Ports[0])
	assert.Zero(t, model.Resolve(m).CountCarried(idOf("S"), model.PortID{}))
}

func TestCarryDownstreamRefusesANameThatIsTaken(t *testing.T) {
	m := mapping("S.B>E.A", source("S", "B"), expression("E", "A", "b"))
	assert.ErrorContains(t, refusal(t, m, model.CarryDownstream(idOf("S"), model.PortID{})),
		`"E" would have two ports named "B"`)
}

func TestCarryDownstreamStopsAtARepeatedPort(t *testing.T) {
	m := mapping("S.Q1>N.SALES_in1", source("S", "Q1"), withPort(node("N", &model.Normalizer{}, "SALES"), occurs(2)))
	assert.Zero(t, model.Resolve(m).CountCarried(idOf("S"), model.PortID{}))
}

func TestAutolink(t *testing.T) {
	m := mapping("S.C>T.TAKEN", source("S", "A", "B_x", "C", "TAKEN", "D date"),
		target("T", "a", "in_C", "B", "TAKEN", "D integer"))
	for links, rule := range map[string]model.Autolink{
		"S.A>T.a":                      {},
		"S.A>T.a S.C>T.in_C":           {Prefix: "IN_"},
		"S.A>T.a S.B_x>T.B":            {Suffix: "_x"},
		"S.A>T.a S.B_x>T.in_C S.C>T.B": {ByPosition: true},
	} {
		rule.From, rule.To = idOf("S"), idOf("T")
		linked := edited(t, m, model.LinkMatches(rule))
		assert.Equal(t, "S.C>T.TAKEN "+links, linksOf(linked))
		var obstacles []string
		for _, match := range model.Resolve(linked).Matches(rule) {
			obstacles = append(obstacles, match.Obstacle)
		}
		assert.Equal(t, []string{"has a link from S.C", "date cannot be converted to integer"}, obstacles)
		assert.ErrorContains(t, refusal(t, linked, model.LinkMatches(rule)), "no free input")
	}
}

func TestAutolinkChoosesTheFreeGroupOfAUnion(t *testing.T) {
	union := node("U", &model.Union{Groups: []model.Group{{Name: "G1"}, {Name: "G2"}}}, "A")
	m := mapping("S.A>U.G1.A", source("S", "A"), source("R", "A"), union)
	m = edited(t, m, model.LinkMatches(model.Resolve(m).Autolink(idOf("R"), idOf("U"))))
	assert.Equal(t, "S.A>U.G1.A R.A>U.G2.A", linksOf(m))
}

func TestAddTargetWritesAFileThatNoNodeUses(t *testing.T) {
	m := mapping("", node("S", &model.Source{File: model.File{Path: "./TGT.csv"}}, "A", "B"))
	m = edited(t, m, model.AddTarget(idOf("T"), idOf("S"), []int{1}, model.Position{}))
	assert.Equal(t, "S.B>TGT.B", linksOf(m))
	assert.Equal(t, "tgt-2.csv", m.NodeNamed("TGT").File().Path)

	m = edited(t, m, model.ChangeNode(idOf("T"), func(n *model.Node) { n.Name = "OUT" }),
		model.AddNode(idOf("U"), model.TargetKind, model.Position{}))
	assert.Equal(t, "tgt-3.csv", m.NodeNamed("TGT").File().Path)
}

func TestSearchListsNodesThenPortsThenExpressions(t *testing.T) {
	m := mapping("S.Größe_2>GRÖßE.größe", expression("GRÖßE", "größe", "N output = 'é' || GRÖßE || (("),
		source("S", "Größe_2", "X"))
	hits := model.Resolve(m).Find(model.Search{Text: "größe"})
	var places []string
	for _, hit := range hits {
		places = append(places, hit.Vertex.Describe(hit.Place))
	}
	assert.Equal(t, []string{"GRÖßE", "GRÖßE.größe", "S.Größe_2", "GRÖßE.N"}, places)
	assert.Equal(t, []int{7, 12}, []int{hits[3].Span.From, hits[3].Span.To})
}
