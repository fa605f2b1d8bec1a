package inspector

import (
	"fmt"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// longList is [form.Form.Each] for a list that may have hundreds of items. It builds the first few, so that the
// window stays quick, and a button for more.
func longList(f *nodeForm, count func(*model.Node) int, build func(f *nodeForm, index int)) {
	const step = 24
	shown := step
	f.Each(func(n *model.Node) int { return min(count(n), shown) }, build)
	more := &widget.Button{Importance: widget.LowImportance, OnTapped: func() {
		shown += 2 * step
		f.Sync()
	}}
	line := container.NewHBox(more)
	f.Add(line)
	f.Follow(func(n *model.Node) {
		hidden := count(n) - shown
		setButtonText(more, fmt.Sprintf("Show more (%s)", form.Number(max(hidden, 0))))
		form.SetVisible(line, hidden > 0)
	})
}

func setButtonText(button *widget.Button, text string) {
	if button.Text != text {
		button.SetText(text)
	}
}
