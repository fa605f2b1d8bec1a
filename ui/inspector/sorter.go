package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
)

func sorterEditor() editor {
	return editor{pages: []page{{"Keys", func(_ *nodePanel, f *nodeForm) {
		sortKeys(f, func(n *model.Node) *[]model.SortKey { return &settings[*model.Sorter](n).Keys })
		f.CheckAt("Drop rows equal in every port", func(n *model.Node) *bool {
			return &settings[*model.Sorter](n).Distinct
		})
	}}}}
}

func sortKeys(f *nodeForm, keys func(*model.Node) *[]model.SortKey) {
	f.Each(func(n *model.Node) int { return len(*keys(n)) }, func(f *nodeForm, index int) { sortKey(f, keys, index) })
	portAdder(f, "Sort by", "Add a key", func(n *model.Node, port string) bool {
		return slices.ContainsFunc(*keys(n), func(key model.SortKey) bool { return syntax.SameName(key.Port, port) })
	}, func(n *model.Node, port string) { *keys(n) = append(*keys(n), model.SortKey{Port: port}) })
	f.Problems(model.At(model.FieldKeys))
}

func sortKey(f *nodeForm, keys func(*model.Node) *[]model.SortKey, index int) {
	key := func(n *model.Node) *model.SortKey { return &(*keys(n))[index] }
	title := &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
	f.Add(container.NewBorder(nil, nil, nil,
		itemButtons(f, "Sort by this key sooner", "Remove the key", keys, index), title))

	direction := form.NewSelect("Direction", []string{"Ascending", "Descending"}, func(chosen int) {
		f.Change(func(n *model.Node) { key(n).Descending = chosen == 1 })
	})
	nulls := form.NewSelect("NULL order", []string{"NULL highest", "NULL first", "NULL last"}, func(chosen int) {
		f.Change(func(n *model.Node) { key(n).Nulls = model.NullOrder(chosen) })
	})
	ignoreCase := form.NewCheck("Ignore case", func(on bool) {
		f.Change(func(n *model.Node) { key(n).IgnoreCase = on })
	})
	f.Add(container.NewBorder(nil, nil, nil, ignoreCase, container.NewGridWithColumns(2, direction, nulls)))
	f.Add(widget.NewSeparator())
	f.Follow(func(n *model.Node) {
		setText(title, fmt.Sprintf("%d. %s", index+1, key(n).Port))
		direction.Display(slices.Index([]bool{false, true}, key(n).Descending))
		nulls.Display(int(key(n).Nulls))
		ignoreCase.Display(key(n).IgnoreCase)
	})
}
