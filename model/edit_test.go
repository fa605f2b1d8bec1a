package model_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestAddNodeFindsAFreeName(t *testing.T) {
	at := model.Position{X: 10, Y: 20}
	m := edited(t, mapping("", filter("tgt")),
		model.AddNode(idOf("1"), model.TargetKind, at), model.AddNode(idOf("2"), model.TargetKind, model.Position{}))
	assert.Equal(t, "TGT2", m.Node(idOf("1")).Name)
	assert.Equal(t, "tgt3.csv", m.Node(idOf("2")).File().Path)
	assert.Equal(t, at, m.Layout[idOf("1")])
}

func TestANewNodeOfEachKindSurvivesSaving(t *testing.T) {
	for _, kind := range model.Kinds() {
		m := edited(t, mapping(""), model.AddNode(idOf("N"), kind, model.Position{}))
		assert.Same(t, kind, m.Nodes[0].Kind())
		assert.Equal(t, m.Nodes, decoded(t, encoded(t, m)).Nodes)
	}
}

func TestRemove(t *testing.T) {
	m := mapping("S.A>e.A E.A>T.A S.A>T.B S.A>T.B", source("S", "A"), expression("E", "A"), target("T", "A", "B"))
	m.Layout = map[model.NodeID]model.Position{idOf("S"): {X: 1}, idOf("E"): {X: 2}}

	without := edited(t, m, model.Remove([]model.NodeID{idOf("E")}, nil))
	assert.Nil(t, without.NodeNamed("E"))
	assert.Equal(t, "S.A>T.B S.A>T.B", linksOf(without))
	assert.Equal(t, map[model.NodeID]model.Position{idOf("S"): {X: 1}}, without.Layout)

	assert.Equal(t, "S.A>e.A E.A>T.A S.A>T.B", linksOf(edited(t, m, model.Remove(nil, m.Links[3:]))),
		"only the repeat goes")
}

func TestLinksStayWithTheFirstOfTwoNodesWithOneName(t *testing.T) {
	m := mapping("S.A>T.A", source("S", "A"), source("s", "A"), target("T", "A"))
	for _, edit := range []model.Edit{model.Remove([]model.NodeID{idOf("s")}, nil), renameNode("s", "OTHER")} {
		fixed := edited(t, m, edit)
		assert.Equal(t, "S.A>T.A", linksOf(fixed))
		assert.Empty(t, problemsOf(fixed))
	}
}

func TestEditsOfWhatHasGoneAreRefused(t *testing.T) {
	m, gone := mapping("", source("S", "A"), target("T", "A")), idOf("GONE")
	s, tgt := idOf("S"), idOf("T")
	for i, edit := range []model.Edit{
		model.Remove([]model.NodeID{s, gone}, nil),
		renameNode("GONE", "BACK"),
		model.SetType(gone, model.PortID{}, model.Type{}),
		model.SetType(s, model.PortID{Index: 1}, model.Type{}),
		model.Connect(model.PinID{Node: gone}, model.PinID{Node: tgt}),
		model.Connect(model.PinID{Node: s, Pin: 1}, model.PinID{Node: tgt}),
		model.Connect(model.PinID{Node: s}, model.PinID{Node: tgt, Pin: -1}),
		model.ConnectNew(s, []int{0}, gone),
		model.ConnectNew(s, []int{0, 1}, tgt),
	} {
		assert.ErrorContains(t, refusal(t, m, edit), "is no longer in the mapping", i)
	}
}

func TestSetType(t *testing.T) {
	m := edited(t, mapping("", source("S", "A", "B")),
		model.SetType(idOf("S"), model.PortID{Index: 1}, typeNamed("date")))
	assert.Equal(t, ports("A", "B date"), m.Nodes[0].Ports)
}

func TestChangeMappingRefusesBadParameterNames(t *testing.T) {
	add := func(name string) model.Edit {
		return model.ChangeMapping(func(m *model.Mapping) {
			m.Parameters = append(m.Parameters, model.Parameter{Name: name})
		})
	}
	m := edited(t, mapping(""), add("DAY"))
	assert.EqualError(t, refusal(t, m, add("day")), "another parameter has this name")
	assert.ErrorContains(t, refusal(t, m, add("$$DAY")), `"$$DAY" is not a name`)
}

func TestRelocateKeepsSourcesAndTakesTargetsAlong(t *testing.T) {
	root := t.TempDir()
	from, to := filepath.Join(root, "old"), filepath.Join(root, "new")
	for _, c := range []struct {
		node           *model.Node
		to, path, want string
	}{
		{source("N"), to, "in.csv", filepath.Join(from, "in.csv")},
		{source("N"), to, "../new/data/in.csv", "data/in.csv"},
		{source("N"), root, "*.csv", "old/*.csv"},
		{source("N"), root, "in_$$DAY.csv", "old/in_$$DAY.csv"},
		{source("N"), to, "$$DIR/in.csv", "$$DIR/in.csv"},
		{source("N"), to, "", ""},
		{source("N"), from, "../in.csv", "../in.csv"},
		{target("N"), to, "out.csv", "out.csv"},
		{target("N"), to, filepath.Join(to, "out.csv"), "out.csv"},
		{target("N"), to, filepath.Join(root, "out.csv"), filepath.Join(root, "out.csv")},
	} {
		c.node.File().Path = c.path
		m := edited(t, mapping("", c.node, filter("F")), model.Relocate(from, c.to))
		assert.Equal(t, c.want, m.Nodes[0].File().Path)
	}
}
