package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// fork is a transformer X with the outputs yes and no, each with the column A.
func fork() *model.Node {
	return node("X", &model.Transformer{Outputs: []model.TransformerOutput{
		{Name: "yes", Ports: ports("A = in.A")}, {Name: "no", Ports: ports("A = in.A")},
	}}, "A")
}

func namesOf(vertices []*model.Vertex) []string {
	var names []string
	for _, v := range vertices {
		names = append(names, v.Name)
	}
	return names
}

func TestStreamsStartWhereRowsChange(t *testing.T) {
	g := model.Resolve(mapping("s.a>E.A E.A>F.A F.A>E2.A E2.A>X.A X.NO.A>T.A",
		target("T", "A"), fork(), expression("E2", "A"), filter("F", "A"), expression("E", "A"), source("S", "A")))
	assert.Empty(t, g.Problems())
	assert.Equal(t, []string{"S", "E", "F", "E2", "X", "T"}, namesOf(g.Order))
	for name, want := range map[string]string{"E": "S", "F": "S", "E2": "F", "X": "F", "T": "X.no"} {
		assert.Equal(t, want, g.Vertex(idOf(name)).Stream.String(), name)
	}
	assert.Equal(t, "S.A", g.Vertex(idOf("E")).Feeds[0].Name().String())
}

func TestBranchesOfOneStreamRejoin(t *testing.T) {
	g := model.Resolve(mapping("S.A>L.A S.A>R.A L.A>T.A R.A>T.B S.A>T.C S.A>T.D",
		source("S", "A"), expression("L", "A"), expression("R", "A"), target("T", "A", "B", "C", "D")))
	assert.Empty(t, g.Problems())
	assert.Len(t, g.Wires, 6)
	assert.Len(t, g.Vertex(idOf("T")).Upstream, 3)
}

func TestResolveReportsBadWiring(t *testing.T) {
	for _, c := range []struct{ links, want string }{
		{"S.A>T.A S2.A>T.B", `"T" cannot take ports from both "S" and "S2", because their rows differ`},
		{"S.A>F.A F.A>T.A S.A>T.B", `"T" cannot take ports from both "F" and "S"`},
		{"S.A>F.A F.A>E.A E.A>T.A S.A>T.B",
			`(one stream starts at "F", the other at "S"): pass the ports through the same nodes, or use a joiner`},
		{"S.A>X.A X.yes.A>T.A X.no.A>T.B", `"T" cannot take ports from both "X.yes" and "X.no"`},
		{"E.A>E.A E.A>T.A", "E: the links form a loop: E to E"},
		{"E.A>F.A F.A>X.A X.no.A>E.A E.A>T.A", "E: the links form a loop: E to F to X to E"},
		{"S.A>T.A S.DAY>T.A",
			`the link from S.DAY to T.A: "T.A" already has a link from "S.A", and an input takes only one`},
		{"S.DAY>T.N", `T.N: "S.DAY" is of type date, which cannot be converted to integer`},
		{"S.A>T.A S22.A>T.B", `the link from S22.A to T.B: there is no node named "S22"; did you mean "S2"?`},
		{"S.A>T.A S.A>GONE.A", `the link from S.A to GONE.A: there is no node named "GONE"`},
		{"S.A>T.A S.DAYS>T.B", `"S" has no output pin "DAYS"; did you mean "DAY"?`},
		{"S.A>T.A T.A>T.B", `"T" has no output pin "A"`},
		{"S.A>T.A S2.A>S.A", `"S" has no input pin "A"`},
		{"S.A>T.A S.A>T.in.B", `"T" has no input pin "in.B"`},
		{"S.A>T.A X.A>T.B", `"X" has no output pin "A"`},
		{"", "T: nothing is linked into it yet"},
	} {
		m := mapping(c.links, source("S", "A", "DAY date"), source("S2", "A"),
			expression("E", "A"), filter("F", "A"), fork(), target("T", "A", "B", "N integer"))
		var errors []string
		for _, problem := range model.Resolve(m).Problems() {
			if problem.Severity == model.Error {
				errors = append(errors, problem.Error())
			}
		}
		if assert.Len(t, errors, 1, c.links) {
			assert.Contains(t, errors[0], c.want)
		}
	}
}

func TestOrderLeavesOutALoopAndWhatItFeeds(t *testing.T) {
	g := model.Resolve(mapping("S.A>E.B E.A>F.A F.A>E.A F.A>T.A S.A>T2.A",
		source("S", "A"), expression("E", "A", "B"), filter("F", "A"), target("T", "A"), target("T2", "A")))
	assert.Equal(t, []string{"S", "T2"}, namesOf(g.Order))
}

func TestErrorsAreDormantUntilANodeReachesATarget(t *testing.T) {
	for links, want := range map[string]model.Severity{"S.A>E.A S.A>T.A": model.Dormant,
		"S.A>E.A E.A>T.A": model.Error} {
		g := model.Resolve(mapping(links, source("S", "A"), expression("E", "A", "B output = 1 +"), target("T", "A")))
		require.Len(t, g.Problems(), 1)
		assert.Equal(t, want, g.Problems()[0].Severity)
		assert.Equal(t, idOf("E"), g.Problems()[0].Node)
		assert.Equal(t, want == model.Error, g.Vertex(idOf("E")).Runs)
		assert.True(t, g.Vertex(idOf("E")).Broken())
		assert.False(t, g.Vertex(idOf("S")).Broken())
	}
}

func TestLinkThatJoinsNothingCanBeRemovedByItsProblem(t *testing.T) {
	m := mapping("S.A>T.A S.A>T.GONE", source("S", "A"), target("T", "A"))
	link := model.Resolve(m).Problems()[0].Link
	assert.Empty(t, problemsOf(edited(t, m, model.Remove(nil, []model.Link{*link}))))
}

func TestResolveChecksNamesAcrossTheMapping(t *testing.T) {
	m := mapping("", source("S", "A"), source("s", "A"))
	m.Nodes[1].File().Path = "$$DAYS.csv"
	m.Parameters = []model.Parameter{{Name: "DAY"}, {Name: "day"}, {Name: ""}}
	assert.Equal(t, []string{
		"parameter day: another parameter has this name",
		"parameter : a name is needed",
		`S: another node is named "s"`,
		`s: another node is named "s"`,
		`s: the mapping has no parameter "DAYS"; did you mean "DAY"?`,
	}, problemsOf(m))
}

func TestInputOrderFollowsTheSortersPorts(t *testing.T) {
	sorter := node("SRT", &model.Sorter{Keys: []model.SortKey{{Port: "B", Descending: true}, {Port: "A"}}}, "A", "B")
	g := model.Resolve(mapping("S.A>SRT.A S.A>SRT.B SRT.A>E.A SRT.B>E.B E.A>T.P E.B>T.Q E.C>T.R",
		source("S", "A"), sorter, expression("E", "A", "B", "C output = B"), target("T", "P", "Q", "R")))
	assert.Equal(t, []model.Key{
		{SortKey: model.SortKey{Port: "B", Descending: true}, Pin: 1}, {SortKey: model.SortKey{Port: "A"}, Pin: 0},
	}, g.Vertex(idOf("T")).InputOrder())
}
