package inspector

import (
	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func rankEditor() editor { return editor{pages: []page{{"Rank", rankPage}}} }

func rankPage(_ *nodePanel, f *nodeForm) {
	rank := settings[*model.Rank]
	f.Row("Rank by", portSelect(f, "Rank by", 0, func(n *model.Node) *string { return &rank(n).By }))
	f.Problems(model.At(model.FieldBy))
	form.ChoiceAt(f, "Keep", func(n *model.Node) *bool { return &rank(n).Bottom }, []setting.Option[bool]{
		{Value: false, Label: "The largest (top)"}, {Value: true, Label: "The smallest (bottom)"},
	})
	f.Count(form.Style{Label: "Rows a group", Place: model.At(model.FieldCount)}, func(n *model.Node) *int {
		return &rank(n).Count
	})
	groupBy(f, func(n *model.Node) *[]string { return &rank(n).GroupBy })
	f.Hint("Tied rows share a RANKINDEX, as in 1, 1, 3.")
}
