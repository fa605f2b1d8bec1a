package powercenter

import (
	"strings"

	"mapwright/model"
)

var joinTypes = map[string]model.JoinType{
	"master": model.MasterOuterJoin, "detail": model.DetailOuterJoin, "full": model.FullOuterJoin,
}

func convertJoiner(i *instance) {
	word, _, _ := strings.Cut(strings.ToLower(i.settings.get("Join Type")), " ")
	joiner := &model.Joiner{Join: joinTypes[word], IgnoreCase: i.settings.no(caseSetting)}
	node := i.node(joiner, i.builder().plainPorts())
	for index, field := range i.fields() {
		if field.is("MASTER") {
			node.Ports[index].Group = model.MasterGroup
		}
	}
	for _, c := range comparisonsOf(i, "Join Condition") {
		if i.field(c.main).is("MASTER") {
			c.side, c.main = c.main, c.side
		}
		joiner.On = append(joiner.On, model.JoinKey{Master: i.portName(c.side), Detail: i.portName(c.main)})
	}
	i.settings.skip("Sorted Input")
	checkTransactionScope(i)
}
