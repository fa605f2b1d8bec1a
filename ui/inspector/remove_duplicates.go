package inspector

import (
	"fyne.io/fyne/v2"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func removeDuplicatesEditor() editor { return editor{pages: []page{{"Duplicates", duplicatesPage}}} }

func duplicatesPage(_ *nodePanel, f *nodeForm) {
	remover := settings[*model.RemoveDuplicates]
	key := func(n *model.Node) *[]string { return &remover(n).Key }
	portNameList(f, "Key", key, func(index int) fyne.CanvasObject {
		return removeButton(f, "Remove this port from the key", key, index)
	})
	f.Problems(model.At(model.FieldKey))
	f.When(func(n *model.Node) bool { return len(*key(n)) == 0 }, func(f *nodeForm) {
		f.Hint("With no key, rows are duplicates only if they are equal in every port.")
	})
	form.ChoiceAt(f, "Keep", func(n *model.Node) *model.KeptRow { return &remover(n).Keep },
		[]setting.Option[model.KeptRow]{
			{Value: model.KeepFirst, Label: "The first row"}, {Value: model.KeepLast, Label: "The last row"},
		})
	f.CheckAt("Ignore case", func(n *model.Node) *bool { return &remover(n).IgnoreCase })
	f.Hint("The rows stay in their order. In the preview, show the dropped rows and click one to see which row " +
		"was kept instead.")
}
