package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func loadOrderPage(p *nodePanel, f *nodeForm) {
	f.Parsed(form.Style{Label: setting.Label(model.FieldLoadOrder), Placeholder: "0"}, func(n *model.Node) string {
		if n.LoadOrder() == 0 {
			return ""
		}
		return strconv.Itoa(n.LoadOrder())
	}, func(text string) (func(*model.Node), error) {
		order, err := form.ParseCount(text)
		return func(n *model.Node) { settings[*model.Target](n).LoadOrder = order }, err
	})
	steps := form.NewNote()
	f.Add(steps)
	f.Follow(func(*model.Node) { steps.Tell(describeLoadSteps(p.workspace.Mapping()), widget.MediumImportance) })
	f.Hint("A run writes the targets with the lowest number first. " +
		"Sources and lookups of a later step see those rows. " +
		"Targets that name one file write its parts in this order, such as a header, the rows and a trailer.")
}

// describeLoadSteps has a line for each load order, with its targets.
func describeLoadSteps(m *model.Mapping) string {
	targets := slices.DeleteFunc(slices.Clone(m.Nodes), func(n *model.Node) bool {
		return n.Kind().Stream != model.Ends
	})
	slices.SortStableFunc(targets, func(a, b *model.Node) int { return cmp.Compare(a.LoadOrder(), b.LoadOrder()) })
	var lines []string
	for i, target := range targets {
		if i > 0 && targets[i-1].LoadOrder() == target.LoadOrder() {
			lines[len(lines)-1] += ", " + target.Name
		} else {
			lines = append(lines, fmt.Sprintf("%d: %s", target.LoadOrder(), target.Name))
		}
	}
	return strings.Join(lines, "\n")
}
