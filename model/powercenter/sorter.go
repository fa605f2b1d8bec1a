package powercenter

import "mapwright/model"

func convertSorter(i *instance) {
	ports := i.builder().plainPorts()
	sorter := &model.Sorter{Distinct: i.settings.yes("Distinct")}
	ignoreCase, nullsLow := i.settings.no("Case Sensitive"), i.settings.yes("Null Treated Low")
	var others []model.SortKey
	for index, field := range i.fields() {
		key := model.SortKey{
			Port: ports[index].Name, Descending: field.yes("ISSORTKEY") && field.get("SORTDIRECTION") == "DESCENDING",
			IgnoreCase: ignoreCase && ports[index].Type.Base == model.String,
		}
		switch {
		case nullsLow && key.Descending:
			key.Nulls = model.NullsLast
		case nullsLow:
			key.Nulls = model.NullsFirst
		}
		if field.yes("ISSORTKEY") {
			sorter.Keys = append(sorter.Keys, key)
		} else if sorter.Distinct {
			others = append(others, key)
		}
	}
	sorter.Keys = append(sorter.Keys, others...)
	checkTransactionScope(i)
	i.node(sorter, ports)
}
