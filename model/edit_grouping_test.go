package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func sales() *model.Node {
	return source("S", "ORDER_ID integer", "NAME", "SOLD date", "AMOUNT decimal", "CITY")
}

// describePorts writes the ports as [port] reads them, without their types.
func describePorts(m *model.Mapping, name string) (texts []string) {
	for _, p := range m.NodeNamed(name).Ports {
		texts = append(texts, strings.TrimSuffix(p.Name+" "+p.Role.String()+" = "+p.Expr, " = "))
	}
	return texts
}

func aggregating(function model.AggregateFunction) model.ColumnUse {
	return model.ColumnUse{Way: model.Aggregated, Function: function}
}

func TestANewAggregatorSumsQuantitiesAndGroupsByTheRest(t *testing.T) {
	m := edited(t, mapping("", sales(), node("A", &model.Aggregator{})), connectNew("S", "A", 0, 1, 3))
	assert.Equal(t, []string{"ORDER_ID through", "NAME through", "AMOUNT input", "SUM_AMOUNT output = SUM(AMOUNT)"},
		describePorts(m, "A"))
	assert.Equal(t, []string{"ORDER_ID", "NAME"}, settingsIn[*model.Aggregator](m, "A").GroupBy)
}

func TestAPortLinkedIntoAnAggregatorInUseDoesNotChangeItsGroups(t *testing.T) {
	m := edited(t, mapping("S.NAME>A.NAME A.NAME>T.NAME", sales(),
		node("A", &model.Aggregator{GroupBy: []string{"NAME"}}, "NAME"), target("T", "NAME")), connectNew("S", "A", 4))
	assert.Equal(t, []string{"NAME through", "CITY input", "FIRST_CITY output = FIRST(CITY)"}, describePorts(m, "A"))
}

func TestAnAggregatorInsertedIntoALinkSendsItsSumsOn(t *testing.T) {
	m := mapping("S.NAME>T.NAME S.AMOUNT>T.AMOUNT", sales(), node("A", &model.Aggregator{}),
		target("T", "NAME", "AMOUNT decimal"))
	m = edited(t, m, model.InsertNode(idOf("A"), m.Links[0]))
	assert.Equal(t, "A.NAME>T.NAME A.SUM_AMOUNT>T.AMOUNT S.NAME>A.NAME S.AMOUNT>A.AMOUNT", linksOf(m))
}

func TestTheLinksFromAColumnFollowItsUse(t *testing.T) {
	m := mapping("S.AMOUNT>A.AMOUNT A.AMOUNT>T.AMOUNT", sales(),
		node("A", &model.Aggregator{}, "AMOUNT decimal", "SPREAD decimal output = MAX(AMOUNT) - MIN(AMOUNT)"),
		target("T", "AMOUNT decimal"))
	useOf := func() model.ColumnUse { return model.OutlineOf(m.NodeNamed("A")).AggregatorColumns()[0].Use }
	assert.Equal(t, model.LastRow, useOf().Way)
	for _, step := range []struct {
		use    model.ColumnUse
		output string
	}{
		{aggregating(model.FunctionSum), "SUM_AMOUNT"},
		{aggregating(model.FunctionAverage), "AVG_AMOUNT"},
		{model.ColumnUse{Way: model.Grouped}, "AMOUNT"},
		{aggregating(model.FunctionLast), "LAST_AMOUNT"},
	} {
		m = edited(t, m, model.SetColumnUse(idOf("A"), "AMOUNT", step.use))
		assert.Equal(t, "S.AMOUNT>A.AMOUNT A."+step.output+">T.AMOUNT", linksOf(m))
		assert.Equal(t, step.use, useOf())
		assert.Empty(t, problemsOf(m))
	}
	m = edited(t, m, renamePort("A", 1, "TOTAL"),
		model.SetColumnUse(idOf("A"), "AMOUNT", aggregating(model.FunctionSum)))
	assert.Contains(t, describePorts(m, "A"), "TOTAL output = SUM(AMOUNT)")

	m = edited(t, m, model.SetColumnUse(idOf("A"), "AMOUNT", model.ColumnUse{}))
	assert.Equal(t, []string{"AMOUNT input", "SPREAD output = MAX(AMOUNT) - MIN(AMOUNT)"}, describePorts(m, "A"))
	assert.Equal(t, model.InFormula, useOf().Way)
}

func TestATargetsHeadingFollowsTheFunctionThatItWasNamedAfter(t *testing.T) {
	m := edited(t, mapping("", sales(), node("A", &model.Aggregator{}), node("F", &model.Filter{}), target("T")),
		connectNew("S", "A", 3), connectNew("A", "F", 1), connectNew("F", "T", 0),
		model.SetColumnUse(idOf("A"), "AMOUNT", aggregating(model.FunctionAverage)))
	assert.Equal(t, "S.AMOUNT>A.AMOUNT A.AVG_AMOUNT>F.AVG_AMOUNT F.AVG_AMOUNT>T.AVG_AMOUNT", linksOf(m))
	assert.Equal(t, "AVG_AMOUNT", m.NodeNamed("T").Ports[0].ColumnName())
}

func monthlySales(t *testing.T, months ...string) *model.Mapping {
	var values []*string
	for _, month := range months {
		values = append(values, &month)
	}
	return edited(t, mapping("", sales(), node("P", &model.Pivot{})), connectNew("S", "P", 0, 1, 2, 3, 4),
		model.AddPivotColumns(idOf("P"), values))
}

func TestANewPivotProposesItsSettingsAndKeepsMonthsInOrder(t *testing.T) {
	m := monthlySales(t, "2024-03", "2023-12", "2024-03")
	m = edited(t, m, model.SetPivotOther(idOf("P"), true),
		model.AddPivotColumns(idOf("P"), []*string{nil, new("2024-01")}))
	assert.Equal(t, []string{
		"ORDER_ID input", "NAME through", "SOLD input", "AMOUNT input", "CITY input",
		"Dec_2023 output", "Jan_2024 output", "Mar_2024 output", "NO_SOLD output", "OTHER output",
	}, describePorts(m, "P"))
	assert.Equal(t, []string{
		"one row for each NAME", "a column for each month of SOLD", "with the sum of AMOUNT",
		"leaves out ORDER_ID, CITY",
	}, model.Resolve(m).Vertex(idOf("P")).Summary().Details)
	assert.Empty(t, problemsOf(m))
}

func TestAPivotsPortsAreNamedAfterAnyValue(t *testing.T) {
	m := edited(t, monthlySales(t), model.SetPivotColumnsFrom(idOf("P"), "CITY", model.EachValue),
		model.AddPivotColumns(idOf("P"), []*string{new("São Paulo"), new("42"), new(""), new("name"), new("and")}))
	assert.Equal(t, []string{"São_Paulo", "CITY_42", "CITY_BLANK", "name2", "CITY_and"}, portNames(m, "P")[5:])
}

func TestAPivotsColumnsFollowTheirPorts(t *testing.T) {
	m := edited(t, monthlySales(t, "2024-01", "2024-02"), renamePort("P", 5, "JAN"), removePort("P", 6),
		renamePort("P", 2, "DAY"), model.AddTarget(idOf("T"), idOf("P"), []int{1, 5}, model.Position{}))
	pivot := settingsIn[*model.Pivot](m, "P")
	assert.Equal(t, []model.PivotColumn{{Value: new("2024-01"), Port: "JAN"}}, pivot.Columns)
	assert.Equal(t, "2024-01", m.Node(idOf("T")).Ports[1].ColumnName())
	g := model.Resolve(m)
	assert.Equal(t, "P.AMOUNT P.DAY", pinNamesOf(g.Lineage().Of(endNamed(g, "P.JAN")).From))
}

func TestAPivotPassesNothingOnThatItDoesNotGroupBy(t *testing.T) {
	m := edited(t, monthlySales(t, "2024-01"), change("P", func(n *model.Node) { n.Ports[4].Role = model.Through }))
	assert.Contains(t, strings.Join(problemsOf(m), "\n"), `a group has many values of "CITY"`)
}

func TestAPivotInsertedIntoALinkKeepsTheOtherColumnsAsItsKeys(t *testing.T) {
	m := mapping("S.NAME>T.NAME S.SOLD>T.SOLD S.AMOUNT>T.AMOUNT S.CITY>T.CITY", sales(), node("P", &model.Pivot{}),
		target("T", "NAME", "SOLD date", "AMOUNT decimal", "CITY"))
	m = edited(t, m, model.InsertNode(idOf("P"), m.Links[0]))
	assert.Equal(t, &model.Pivot{
		GroupBy: []string{"NAME", "CITY"}, ColumnsFrom: "SOLD", Period: model.ByMonth, Value: "AMOUNT",
	}, settingsIn[*model.Pivot](m, "P"))
	assert.Equal(t, "P.NAME>T.NAME P.CITY>T.CITY S.NAME>P.NAME S.SOLD>P.SOLD S.AMOUNT>P.AMOUNT S.CITY>P.CITY",
		linksOf(m))
}

func TestAnInsertedPivotLeavesNoEmptyColumnsAndCanPassOnItsOwn(t *testing.T) {
	for links, want := range map[string][]string{
		"S.NAME>T.NAME S.SOLD>T.SOLD S.AMOUNT>T.AMOUNT": {"NAME", "Jan_2024"},
		"S.SOLD>T.SOLD S.AMOUNT>T.AMOUNT":               {"NAME", "Jan_2024", "OTHER"},
	} {
		m := mapping(links, sales(), node("P", &model.Pivot{}), target("T", "NAME", "SOLD date", "AMOUNT decimal"))
		m = edited(t, m, model.InsertNode(idOf("P"), m.Links[0]),
			model.AddPivotColumns(idOf("P"), []*string{new("2024-01")}))
		g := model.Resolve(m)
		m = edited(t, m, model.PassOnward(idOf("P"), g.UnlinkedOutputs(g.Vertex(idOf("P")))))
		var names []string
		for _, port := range m.NodeNamed("T").Ports {
			names = append(names, port.Name)
		}
		assert.Equal(t, want, names)
	}
}

func TestOnlyQuantitiesAreSummed(t *testing.T) {
	m := edited(t, mapping("", node("A", &model.Aggregator{}), source("S", "Order integer", "CustomerNo bigint",
		"YEAR integer", "ITEM_ID decimal(10,0)", "PER_YEAR decimal", "Orders integer", "PAID integer")),
		connectNew("S", "A", 0, 1, 2, 3, 4, 5, 6))
	assert.Equal(t, []string{"Order", "CustomerNo", "YEAR", "ITEM_ID"}, settingsIn[*model.Aggregator](m, "A").GroupBy)
}
