package inspector

import (
	"mapwright/model"
)

func aggregatorEditor() editor { return editor{pages: []page{{"Groups", aggregatorPage}}} }

func aggregatorPage(p *nodePanel, f *nodeForm) {
	aggregator := settings[*model.Aggregator]
	groupBy(f, func(n *model.Node) *[]string { return &aggregator(n).GroupBy })
	f.CheckAt("The input is sorted by these", func(n *model.Node) *bool { return &aggregator(n).Sorted })
	f.When(func(n *model.Node) bool { return aggregator(n).Sorted }, func(f *nodeForm) {
		f.Hint("Groups leave in the order in which they arrive. If a group comes a second time, the run stops.")
	})
	addButton(f, "Aggregate", func() {
		p.openPorts()
		p.ports.add(model.Section{}, model.Output)
	})
	f.Hint("An aggregate is an output port, such as SUM(AMOUNT), COUNT(*) or AVG(PRICE, QTY > 0). " +
		"They are listed under Ports.")
}
