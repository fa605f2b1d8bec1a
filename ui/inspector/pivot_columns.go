package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// newPivotValues offers a column for each value in the preview that has none.
func (p *nodePanel) newPivotValues(f *nodeForm) {
	var values []*string
	note := form.NewNote()
	add := &widget.Button{Icon: theme.ContentAddIcon(), Importance: widget.HighImportance}
	add.OnTapped = func() { p.workspace.Apply(model.AddPivotColumns(p.id, values)) }
	readAll := widget.NewButton("Look in all rows", func() { p.OnReadAllRows() })
	buttons := container.NewHBox(add, readAll)
	f.Add(note)
	f.Add(buttons)
	update := func() {
		pivot, rows := pivotOf(p.current()), p.Rows(p.id)
		var found []*string
		var more bool
		if rows != nil {
			found, more = rows.NewValues(pivot)
		}
		values = pivot.WithoutColumn(found)
		isSample := rows != nil && rows.Partial && pivot.ColumnsFrom != ""
		note.Tell(describeNewValues(pivot, values, more, isSample))
		setButtonText(add, "Add "+form.Plural(len(values), "column"))
		form.SetVisible(add, len(values) > 0)
		form.SetVisible(readAll, isSample)
		form.SetVisible(buttons, len(values) > 0 || isSample)
		buttons.Refresh()
	}
	f.Follow(func(*model.Node) { update() })
	f.FollowResults(update)
	f.When(func(*model.Node) bool { return len(pivotOf(p.current()).Columns) > 0 }, func(f *nodeForm) {
		f.Problems(model.At(model.FieldColumns))
	})
	f.When(func(n *model.Node) bool { return pivotOf(n).ColumnsFrom != "" }, func(f *nodeForm) {
		other := form.NewCheck("Put other values in a column of their own", func(on bool) {
			p.workspace.Apply(model.SetPivotOther(p.id, on))
		})
		f.Add(other)
		f.Follow(func(n *model.Node) { other.Display(pivotOf(n).Other != "") })
		f.Problems(model.At(model.FieldOther))
	})
}

func describeNewValues(pivot *model.Pivot, values []*string, more, isSample bool) (string, widget.Importance) {
	const listed = 4
	var names []string
	for _, value := range values[:min(len(values), listed)] {
		names = append(names, form.Shorten(model.PivotColumn{Value: value}.Describe(), longestCheckLabel))
	}
	list := strings.Join(names, ", ")
	switch rest := len(values) - listed; {
	case more:
		list += fmt.Sprintf(" and over %s more", form.Number(max(rest, 0)))
	case rest > 0:
		list += fmt.Sprintf(" and %s more", form.Number(rest))
	}
	sample := ""
	if isSample {
		sample = " The preview has read only the first rows."
	}
	switch {
	case len(values) > 0 && len(pivot.Columns) == 0:
		return "The data has " + list + "." + sample, widget.MediumImportance
	case len(values) > 0 && pivot.Other != "":
		return fmt.Sprintf("%q takes %s.%s", pivot.Other, list, sample), widget.LowImportance
	case len(values) > 0:
		return "There is no column for " + list + ", so those rows fail." + sample, widget.WarningImportance
	case len(pivot.Columns) > 0 && pivot.Other == "":
		return fmt.Sprintf("It has %s. A row with any other value is a bad row.%s",
			form.Plural(len(pivot.Columns), "column"), sample), widget.LowImportance
	}
	return strings.TrimSpace(sample), widget.LowImportance
}

func pivotColumnsPage(p *nodePanel, f *nodeForm) {
	value := form.NewEntry("Add a value", "")
	value.OnSubmitted = func(text string) {
		if p.workspace.Apply(model.AddPivotColumns(p.id, []*string{&text})) {
			value.SetText("")
		}
	}
	f.Row("Add a value", value)
	f.Follow(func(n *model.Node) {
		examples := map[model.Period]string{
			model.ByDay: "2024-12-31", model.ByMonth: "2024-12", model.ByQuarter: "2024-Q4", model.ByYear: "2024",
		}
		placeholder := "type it, and press Enter"
		if example, found := examples[pivotOf(n).Period]; found {
			placeholder = "as " + example + ", then Enter"
		}
		if value.PlaceHolder != placeholder {
			value.SetPlaceHolder(placeholder)
		}
	})
	f.Problems(model.At(model.FieldColumns))
	longList(f, func(n *model.Node) int { return len(pivotOf(n).Columns) }, p.pivotColumn)
	f.Hint("Each value has a port. A new target gets the value as its column's heading.")
}

func (p *nodePanel) pivotColumn(f *nodeForm, index int) {
	column := func(n *model.Node) model.PivotColumn { return pivotOf(n).Columns[index] }
	portOf := func(n *model.Node) int { return indexOfName(portNames(n), column(n).Port) }
	title := newClippedLabel()
	remove := form.NewIconButton("Remove the column", theme.DeleteIcon(), func() {
		f.Change(func(n *model.Node) {
			if port := portOf(n); port >= 0 && n.Ports[port].Role == model.Output {
				n.Ports = slices.Delete(n.Ports, port, port+1)
			}
			pivotOf(n).Columns = slices.Delete(pivotOf(n).Columns, index, index+1)
		})
	})
	const titleWidth = 104
	caption := container.NewGridWrap(fyne.NewSize(titleWidth, title.MinSize().Height), title)
	style := form.Style{Label: fmt.Sprintf("Port of column %d", index+1), Caption: caption, Beside: remove}
	f.Parsed(style, func(n *model.Node) string { return column(n).Port },
		func(text string) (func(*model.Node), error) {
			return func(n *model.Node) {
				if port := portOf(n); port >= 0 {
					n.Ports[port].Name = model.TypedName(text)
				}
			}, nil
		})
	f.Follow(func(n *model.Node) { setText(title, column(n).Describe()) })
}
