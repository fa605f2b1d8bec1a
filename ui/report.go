package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/ui/form"
)

// reportView shows what a run did. It names the files from dir.
func reportView(report *runtime.Report, dir string) fyne.CanvasObject {
	names, counts := container.NewGridWithColumns(1), container.NewGridWithColumns(5)
	row := func(bold bool, cells ...string) {
		for i, text := range cells {
			label := &widget.Label{Text: form.Shorten(text, 28), TextStyle: fyne.TextStyle{Bold: bold}}
			if i == 0 {
				names.Add(form.Dense(label, 0))
			} else {
				label.Alignment, label.Truncation = fyne.TextAlignTrailing, fyne.TextTruncateEllipsis
				counts.Add(form.Dense(label, 0))
			}
		}
	}
	row(true, "Node", "Read", "Passed", "Filtered", "Rejected", "Written")
	notes := container.NewVBox()
	note := func(importance widget.Importance, text string) {
		notes.Add(form.Dense(&widget.Label{Text: text, Importance: importance, Truncation: fyne.TextTruncateEllipsis},
			0))
	}
	if rejects := report.Rejects; rejects != nil {
		note(widget.WarningImportance,
			fmt.Sprintf("Rejected %s to %s", form.Plural(rejects.Rows, "row"), model.PathFrom(dir, rejects.Path)))
	}
	for _, node := range report.Nodes {
		row(false, node.Name, form.Number(node.Read),
			form.Number(node.Passed), form.Number(node.Filtered), form.Number(node.Rejected), form.Number(node.Written))
		if node.Cut > 0 {
			note(widget.WarningImportance, fmt.Sprintf("%s cut %s to fit", node.Name, form.Plural(node.Cut, "string")))
		}
		if node.Skipped > 0 {
			note(widget.LowImportance, fmt.Sprintf("%s skipped %s", node.Name, form.Plural(node.Skipped, "blank line")))
		}
	}
	for _, path := range report.Recovered {
		note(widget.WarningImportance, "Finished publishing "+model.PathFrom(dir, path)+" for a run that was killed")
	}
	for _, table := range report.Tables {
		note(widget.MediumImportance,
			strings.Replace(table.String(), dir+string(filepath.Separator), "", 1)+" ("+table.Node+")")
	}
	for _, warning := range report.Warnings {
		if warning.Place == model.At(model.FieldDatabase) {
			note(widget.WarningImportance, warning.Error())
		}
	}
	const listed = 200
	for _, file := range report.Files[:min(len(report.Files), listed)] {
		note(widget.MediumImportance,
			fmt.Sprintf("Wrote %s to %s", form.Plural(file.Rows, "row"), model.PathFrom(dir, file.Path)))
	}
	if more := len(report.Files) - listed; more > 0 {
		note(widget.LowImportance, "and "+form.Plural(more, "more file"))
	}
	// The report shares the window with the work, so a long one scrolls.
	const maxHeight = 132
	all := container.New(layout.NewCustomPaddedLayout(theme.InnerPadding(), theme.InnerPadding(), 0,
		theme.ScrollBarSize()),
		container.NewGridWithColumns(2, notes, container.NewVBox(container.NewBorder(nil, nil, names, nil, counts))))
	scroll := container.NewVScroll(all)
	scroll.SetMinSize(fyne.NewSize(0, min(all.MinSize().Height, maxHeight)))
	return scroll
}
