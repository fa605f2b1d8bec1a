package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestEachNodeSaysWhatItDoes(t *testing.T) {
	query := func(sql string) *model.Node { return node("N", &model.Source{Database: &model.Database{Query: sql}}) }
	upsert := &model.Database{Table: "orders", Write: model.WriteUpsert, Key: []string{"ID"}}
	for want, n := range map[string]*model.Node{
		"reads in.csv":           source("N", "A"),
		"reads q.xlsx, sheet Q1": node("N", &model.Source{File: model.File{Path: `C:\data\q.xlsx`, Sheet: "Q1"}}),
		"reads 2 sample rows":    node("N", &model.Source{Rows: rows("a b")}),
		"reads a query on A, B, C": query("SELECT EXTRACT(YEAR FROM d), f(x, y) FROM hr.A a, (SELECT 1, z FROM B) " +
			"JOIN C ON 1 = 1 ORDER BY p, q"),
		"reads a query":  query("SELECT 1"),
		"writes out.csv": target("N", "A"),
		"updates or inserts into table orders by ID": node("N", &model.Target{Database: upsert}, "ID"),
		"keeps A = 'x  y' AND B": node("N",
			&model.Filter{Condition: "A = 'x  y' -- why\r\n  AND B"}),
		"keeps …":              node("N", &model.Filter{Condition: "--" + strings.Repeat(" why", 1000) + "\nA = 1"}),
		"has no condition yet": node("N", &model.Filter{Condition: "-- later"}),
		"computes B, C | V = 1; B = A * 2; C = V": expression("N",
			"A", "V variable = 1", "B output = A * 2", "C output = V"),
		"sorts by A, B descending": node("N",
			&model.Sorter{Keys: []model.SortKey{{Port: "A"}, {Port: "B", Descending: true}}}),
		"by NAME: 2 sums, 1 count | by NAME:; X = SUM(A); N = COUNT(*); Y = sum(A)": node("N",
			&model.Aggregator{GroupBy: []string{"NAME"}},
			"NAME", "A input", "X output = SUM(A)", "N output = COUNT(*)", "Y output = sum(A)"),
		"by NAME: the last row's A | by NAME:; the last row's A": node("N",
			&model.Aggregator{GroupBy: []string{"NAME"}}, "NAME", "A"),
		"computes 1 count over all rows | all rows:; N = COUNT(*)": node("N",
			&model.Aggregator{}, "N output = COUNT(*)"),
		"looks up in the reference by A = B": node("N",
			&model.Lookup{On: []model.LookupCondition{{Reference: "A", Input: "B"}}}),
		"keeps the bottom 3 by A for each G": node("N",
			&model.Rank{By: "A", Count: 3, Bottom: true, GroupBy: []string{"G"}}),
		"master outer join on ID, A = B | master outer join on ID, A = B; keeps all rows of the detail": node("N",
			&model.Joiner{
				Join: model.MasterOuterJoin,
				On:   []model.JoinKey{{Master: "ID", Detail: "ID"}, {Master: "B", Detail: "A"}},
			}),
		"turns each row into 2 rows | turns each row into 2 rows; Q from no link, no link": withPort(
			node("N", &model.Normalizer{}, "Q"), occurs(2)),
	} {
		summary := model.Resolve(mapping("", n)).Vertices[0].Summary()
		got := summary.Brief
		if summary.Details != nil {
			got += " | " + strings.Join(summary.Details, "; ")
		}
		assert.Equal(t, want, got)
	}
}

func TestAKeyIsNamedOnceOnlyIfBothInputsCallItSo(t *testing.T) {
	for master, want := range map[string]string{"TEL": "normal join on TEL", "TEL1": "normal join on TEL = TEL1"} {
		joiner := node("N", &model.Joiner{On: []model.JoinKey{{Master: "TEL1", Detail: "TEL"}}}, "TEL", "TEL1")
		joiner.Ports[1].Group = model.MasterGroup
		m := mapping("D.TEL>N.TEL M."+master+">N.TEL1", joiner, source("D", "TEL"), source("M", master))
		assert.Equal(t, want, model.Resolve(m).Vertices[0].Summary().Brief)
	}
}

func TestATargetAfterAnUpdateStrategyDoesNotOnlyInsert(t *testing.T) {
	m := mapping("S.ID>U.ID U.ID>T.ID", source("S", "ID"),
		node("U", &model.UpdateStrategy{Condition: "DD_DELETE"}, "ID"),
		node("T", &model.Target{Database: &model.Database{Table: "orders", Key: []string{"ID"}}}, "ID"))
	summary := model.Resolve(m).Vertices[2].Summary()
	assert.Equal(t, "inserts, updates or deletes in table orders by ID", summary.Brief)
}

// FuzzTheTablesOfAQuery checks that any query has a summary, which names only what the query does.
func FuzzTheTablesOfAQuery(f *testing.F) {
	f.Add(`SELECT a FROM hr.A, (SELECT 1 FROM "B b") JOIN C ON 1 = 1`)
	f.Add(`)) select from ( from , . '`)
	f.Fuzz(func(t *testing.T, query string) {
		n := node("N", &model.Source{Database: &model.Database{Query: "SELECT " + query}})
		brief := model.Resolve(mapping("", n)).Vertices[0].Summary().Brief
		if tables, ok := strings.CutPrefix(brief, "reads a query on "); ok {
			first, _, _ := strings.Cut(tables, ", ")
			assert.Contains(t, query, first)
		} else {
			assert.Equal(t, "reads a query", brief)
		}
	})
}

func TestANewNodeOfEachKindHasASummary(t *testing.T) {
	for _, kind := range model.AllKinds() {
		v := model.Resolve(mapping("", node("N", kind.NewSettings()))).Vertices[0]
		assert.NotEmpty(t, v.Summary().Brief, kind.Name)
	}
}

func TestOnlyPortsThatANodeIgnoresPassThrough(t *testing.T) {
	const links = "S.A>N.A S.B>N.B S.C>N.C"
	copies := []model.TransformerOutput{{Name: "out", Ports: ports("A = A", "X = B", "C = C", "Y = C : C")}}
	for want, n := range map[string]*model.Node{
		"A C":   expression("N", "A", "B", "C", "UNLINKED", "X output = B"),
		"B":     node("N", &model.Sorter{Keys: []model.SortKey{{Port: "A"}}}, "A", "B", "C input"),
		"":      node("N", &model.Aggregator{}, "A", "B", "C"),
		"A A":   node("N", &model.Transformer{Outputs: copies}, "A", "B", "C"),
		"A B C": filter("N", "A", "B", "C"),
	} {
		v := model.Resolve(mapping(links, source("S", "A", "B", "C"), n)).Vertices[1]
		var names []string
		for pin, passes := range v.PassingPins() {
			if passes {
				names = append(names, v.Pins[pin].Name)
			}
		}
		assert.Equal(t, want, strings.Join(names, " "), n.Kind().Name)
	}
}

func TestALoadOrderIsStatedOnlyWhereTargetsDiffer(t *testing.T) {
	late := node("LATE", &model.Target{File: model.File{Path: "b.csv"}, LoadOrder: 2})
	assert.Equal(t, "writes b.csv", model.Resolve(mapping("", late)).Vertices[0].Summary().Brief)
	both := model.Resolve(mapping("", late, target("EARLY")))
	assert.Equal(t, "writes b.csv, load order 2", both.Vertices[0].Summary().Brief)
}
