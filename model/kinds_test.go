package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// sided puts a node's first ports in its kind's side group.
func sided(n *model.Node, count int) *model.Node {
	for i := range count {
		n.Ports[i].Group = n.Kind().SideGroup
	}
	return n
}

func router(names ...string) *model.Node {
	settings := &model.Router{}
	for _, name := range names {
		settings.Groups = append(settings.Groups, model.Route{Group: model.Group{Name: name}, Condition: "A > ''"})
	}
	return node("R", settings, "A")
}

func union() *model.Node {
	return node("U", &model.Union{Groups: []model.Group{{Name: "one"}, {Name: "two"}}}, "A")
}

func joiner() *model.Node {
	return sided(node("J", &model.Joiner{Join: model.FullOuterJoin, On: []model.JoinKey{{Master: "M", Detail: "A"}}},
		"M", "A"), 1)
}

func lookup() *model.Node {
	on := []model.LookupCondition{{Reference: "V", Op: model.LessOrEqual, Input: "A"}}
	return sided(node("L", &model.Lookup{On: on, Multiple: model.LastMatch, Return: "V"}, "V", "A"), 1)
}

// everyKind is a sound mapping with the kinds that have groups, two inputs, or settings that name ports.
func everyKind() *model.Mapping {
	return mapping("S.A>R.A R.yes.A>U.one.A R.no.A>U.two.A R.DEFAULT.A>J.M U.A>J.A S.A>L.V J.A>G.A G.A>K.A K.A>D.A "+
		"D.A>T.A K.RANKINDEX>T.N Q.NEXTVAL>T.V",
		source("S", "A"), router("yes", "no"), union(), joiner(), lookup(),
		node("G", &model.Aggregator{GroupBy: []string{"A"}, Sorted: true}, "A",
			"O output = :LKP.L(:lkp.l(A)) || ':LKP.L(A)'"),
		node("K", &model.Rank{By: "a", Count: 3, Bottom: true, GroupBy: []string{"A"}}, "A"),
		node("Q", &model.Sequence{Start: new(int64(0)), Step: new(int64(-2)), Persist: new(true)}),
		node("D", &model.UpdateStrategy{Condition: "DD_UPDATE"}, "A"), target("T", "A", "N", "V"))
}

func TestEveryKindIsSavedAndReadBack(t *testing.T) {
	m := everyKind()
	require.Empty(t, problemsOf(m))
	text := encoded(t, m)
	assert.Equal(t, m.Nodes, decoded(t, text).Nodes)
	for _, want := range []string{
		`{"name": "yes", "condition": "A > ''"}`, `"join": "full_outer"`,
		`{"name": "M", "type": "string", "group": "master"}`,
		`{"reference": "V", "op": "<=", "input": "A"}`, `"multiple": "last"`, `"start": 0`,
		`{"from": "R.yes.A", "to": "U.one.A"}`,
	} {
		assert.Contains(t, text, want)
	}
	assert.Contains(t, encoded(t, decoded(t, strings.Replace(text, `"<="`, `"<>"`, 1))), `"op": "!="`)
	for _, word := range []string{`"full_outer"`, `"<="`, `"last"`, `"master"}`} {
		_, err := model.Decode([]byte(strings.Replace(text, word, `"odd`+word[1:], 1)))
		assert.ErrorContains(t, err, "odd", word)
	}
}

func settingsIn[S model.Settings](m *model.Mapping, name string) S {
	return m.NodeNamed(name).Settings.(S)
}

func TestProblemsOfEachKind(t *testing.T) {
	relink := func(old, now string) func(*model.Mapping) {
		return func(m *model.Mapping) { m.Links = mapping(strings.Replace(linksOf(m), old, now, 1)).Links }
	}
	for want, damage := range map[string]func(*model.Mapping){
		`R.default: another group is named "DEFAULT"`: func(m *model.Mapping) {
			settingsIn[*model.Router](m, "R").Groups[0].Name = "default"
		},
		"R.no condition: the condition is empty": func(m *model.Mapping) {
			settingsIn[*model.Router](m, "R").Groups[1].Condition = ""
		},
		"U: it needs a group for each stream": func(m *model.Mapping) {
			settingsIn[*model.Union](m, "U").Groups = nil
		},
		"J: it needs a condition": func(m *model.Mapping) {
			settingsIn[*model.Joiner](m, "J").On = nil
		},
		`J: "A" is not one of its master ports`: func(m *model.Mapping) {
			settingsIn[*model.Joiner](m, "J").On[0].Master = "A"
		},
		`"M" is of type integer and "A" of type string`: func(m *model.Mapping) {
			m.NodeNamed("J").Ports[0].Type = typeNamed("integer")
		},
		`J.M: a port in this list cannot be in the group "reference"`: func(m *model.Mapping) {
			m.NodeNamed("J").Ports[0].Group = model.ReferenceGroup
		},
		`L: "A" is not one of its reference ports`: func(m *model.Mapping) {
			settingsIn[*model.Lookup](m, "L").Return = "A"
		},
		`G: "group_by" names "O", which is not one of`: func(m *model.Mapping) {
			settingsIn[*model.Aggregator](m, "G").GroupBy[0] = "O"
		},
		`K: choose a port to rank by`: func(m *model.Mapping) {
			settingsIn[*model.Rank](m, "K").By = ""
		},
		"K: the count of rows to keep must be at least": func(m *model.Mapping) {
			settingsIn[*model.Rank](m, "K").Count = 0
		},
		`another port is named "RANKINDEX"`: func(m *model.Mapping) {
			m.NodeNamed("K").Ports = ports("A", "RANKINDEX")
		},
		"Q: a step of 0": func(m *model.Mapping) {
			settingsIn[*model.Sequence](m, "Q").Step = new(int64(0))
		},
		"Q: a sequence has no ports of its own": func(m *model.Mapping) { m.NodeNamed("Q").Ports = ports("A") },

		"U.two: nothing is linked into this group":            relink("R.no.A>U.two.A", ""),
		"J: nothing is linked into its master ports yet":      relink("R.DEFAULT.A>J.M", ""),
		`J: "Q" gives only numbers and no rows: also link`:    relink("R.DEFAULT.A>J.M", "Q.NEXTVAL>J.M"),
		`T: "L" has no rows to link from, since it is called`: relink("Q.NEXTVAL>T.V", "L.V>T.V"),
		`"T" cannot take ports from both "D" and "J"`:         relink("Q.NEXTVAL>T.V", "J.M>T.V"),
		"the links form a loop: L to G to L":                  relink("S.A>L.V", "G.A>L.V"),
		`"R" has no output pin "A"`:                           relink("R.no.A>", "R.A>"),
	} {
		m := everyKind()
		damage(m)
		assert.Contains(t, strings.Join(problemsOf(m), "\n"), want)
	}
}

func TestLookupStartsAStreamOnlyWithAllItsMatches(t *testing.T) {
	m := mapping("S2.A>L.V S.A>L.A L.V>T.A S.A>T.B", source("S", "A"), source("S2", "A"), lookup(),
		target("T", "A", "B"))
	assert.Empty(t, problemsOf(m))
	settingsIn[*model.Lookup](m, "L").Multiple = model.AllMatches
	assert.Contains(t, strings.Join(problemsOf(m), "\n"), `"T" cannot take ports from both "L" and "S"`)
}

func TestLinksFollowGroups(t *testing.T) {
	m := mapping("R.yes.A>U.one.A R.no.A>U.two.A R.DEFAULT.A>T.A U.A>K.A K.RANKINDEX>T.N",
		router("yes", "no"), union(), node("K", &model.Rank{By: "A", Count: 1}, "A"), target("T", "A", "N"))
	routes := func(f func(*[]model.Route)) model.Edit {
		return change("R", func(n *model.Node) { f(&n.Settings.(*model.Router).Groups) })
	}
	groups := func(f func(*[]model.Group)) model.Edit {
		return change("U", func(n *model.Node) { f(&n.Settings.(*model.Union).Groups) })
	}
	for _, c := range []struct {
		edit    model.Edit
		changes []string
	}{
		{routes(func(r *[]model.Route) { (*r)[0].Name = "si" }), []string{"yes", "si"}},
		{routes(func(r *[]model.Route) { (*r)[0].Name, (*r)[1].Name = "no", "yes" }),
			[]string{"yes", "no", "no", "yes"}},
		{routes(func(r *[]model.Route) { slices.Reverse(*r) }), nil},
		{routes(func(r *[]model.Route) { *r = (*r)[1:] }), []string{"R.yes.A>U.one.A ", ""}},
		{change("R", (*model.Node).AddGroup), nil},
		{renamePort("R", 0, "B"), []string{".A>U", ".B>U", "DEFAULT.A", "DEFAULT.B"}},
		{groups(func(g *[]model.Group) { (*g)[1].Name = "last" }), []string{"two", "last"}},
		{groups(func(g *[]model.Group) { slices.Reverse(*g) }), nil},
		{groups(func(g *[]model.Group) { *g = (*g)[1:] }), []string{"R.yes.A>U.one.A ", ""}},
		{renamePort("U", 0, "B"), []string{"one.A", "one.B", "two.A", "two.B", "U.A", "U.B"}},
		{removePort("U", 0), []string{"R.yes.A>U.one.A R.no.A>U.two.A ", "", "U.A>K.A ", ""}},
		{removePort("K", 0), []string{"U.A>K.A ", ""}},
	} {
		assert.Equal(t, strings.NewReplacer(c.changes...).Replace(linksOf(m)), linksOf(edited(t, m, c.edit)))
	}
	assert.ErrorContains(t, refusal(t, m, routes(func(r *[]model.Route) { (*r)[0].Name = "NO" })),
		`another group is named "no"`)
}

func TestSettingsFollowARenamedPort(t *testing.T) {
	m := edited(t, everyKind(), renamePort("R", 0, "B"), renamePort("J", 0, "B"), renamePort("J", 1, "C"),
		renamePort("L", 0, "B"), renamePort("L", 1, "C"), renamePort("G", 0, "B"), renamePort("K", 0, "B"))
	assert.Empty(t, problemsOf(m))
	assert.Equal(t, "B > ''", settingsIn[*model.Router](m, "R").Groups[1].Condition)
	assert.Equal(t, []model.JoinKey{{Master: "B", Detail: "C"}}, settingsIn[*model.Joiner](m, "J").On)
	assert.Equal(t, &model.Rank{By: "B", Count: 3, Bottom: true, GroupBy: []string{"B"}}, m.NodeNamed("K").Settings)

	assert.Contains(t, strings.Join(problemsOf(edited(t, m, removePort("J", 0))), "\n"), `"on" names "B"`,
		"a removed key is not dropped in silence")
}

func TestCallsFollowARenamedLookup(t *testing.T) {
	m := edited(t, everyKind(), renameNode("L", "RATE_OF"))
	assert.Equal(t, ":LKP.RATE_OF(:lkp.RATE_OF(A)) || ':LKP.L(A)'", m.NodeNamed("G").Ports[1].Expr)
	assert.True(t, model.Resolve(m).Vertex(idOf("L")).Runs)
	assert.Empty(t, problemsOf(edited(t, m, renameNode("L", "NOT"))), "a reserved word")
}

func TestConnectNewChoosesAnInput(t *testing.T) {
	m := mapping("S.A>E.A", source("S", "A", "B"), expression("E", "A"), source("S2", "A"), source("S3", "A"),
		node("Q", &model.Sequence{}), node("J", &model.Joiner{}), node("L", &model.Lookup{}), union())
	sideOf := func(m *model.Mapping, name string) (side []string) {
		for _, p := range m.NodeNamed(name).Ports {
			if p.Group != model.MainGroup {
				side = append(side, p.Name)
			}
		}
		return side
	}
	for _, name := range []string{"J", "L"} {
		joined := edited(t, m, connectNew("E", name, 0), connectNew("Q", name, 0), connectNew("S2", name, 0),
			connectNew("S", name, 1))
		assert.Equal(t, strings.ReplaceAll("S.A>E.A E.A>#.A Q.NEXTVAL>#.NEXTVAL S2.A>#.A2 S.B>#.B", "#", name),
			linksOf(joined))
		assert.Equal(t, []string{"A2"}, sideOf(joined, name), "the second stream is the side")
		assert.ErrorContains(t, refusal(t, joined, connectNew("S3", name, 0)), "cannot take ports from both")

		own := edited(t, m, connectNew("S", name, 0, 1), model.ConnectNewAt(idOf("S"), []int{0, 1}, idOf(name), 0))
		assert.Equal(t, []string{"A2", "B2"}, sideOf(own, name), "a stream may meet itself")
	}
	united := edited(t, m, connectNew("E", "U", 0), connectNew("S2", "U", 0), connectNew("S3", "U", 0),
		connectNew("S", "U", 1))
	assert.Equal(t, "S.A>E.A E.A>U.one.A S2.A>U.two.A S3.A>U.GROUP1.A S.B>U.one.B", linksOf(united))
	assert.ErrorContains(t, refusal(t, m, connectNew("S", "Q", 0)),
		`"Q" is a sequence, so nothing can be linked into it`)
	assert.Error(t, refusal(t, m, model.ConnectNewAt(idOf("S"), []int{0}, idOf("J"), 2)))
}
