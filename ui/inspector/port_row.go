package inspector

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// portRow is a recycled line of the list of ports.
type portRow struct {
	widget.BaseWidget
	page                *portsPage
	at                  item
	name, role, summary *widget.Label
	add                 *form.IconButton
}

func newPortRow(page *portsPage) *portRow {
	r := &portRow{page: page, name: newClippedLabel(), role: newClippedLabel(), summary: newClippedLabel()}
	r.role.Importance, r.summary.Importance = widget.LowImportance, widget.LowImportance
	r.add = form.NewIconButton("", theme.ContentAddIcon(), func() { addToSection(page, r.at.Section) })
	r.ExtendBaseWidget(r)
	return r
}

func newClippedLabel() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }

// CreateRenderer implements [fyne.Widget].
func (r *portRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(form.Dense(container.New(portRowLayout{}, r.name, r.role, r.summary, r.add), 1))
}

func (r *portRow) display(at item) {
	r.at = at
	node := r.page.current()
	if node == nil || !at.heading && node.Port(at.PortID) == nil {
		return // The list is repainting between an edit and its sync.
	}
	var name, role, summary string
	if at.heading {
		name, summary, r.add.Name = describeSection(node, at.Section)
	} else {
		port := *node.Port(at.PortID)
		name, role, summary = port.Name, roleTag(node, at.Section, port), portSummary(port)
	}
	importance := widget.MediumImportance
	for _, problem := range r.page.workspace.ProblemsOf(node.ID) {
		if place := problem.Place; !problem.InData && place.Field != "" && (item{place.PortID, !place.OnPort}) == at {
			importance = form.ImportanceOf(problem)
			break
		}
	}
	if !at.heading && r.page.editor.section != nil {
		name = "   " + name
	}
	if r.name.Text != name || r.name.Importance != importance {
		r.name.Importance, r.name.TextStyle.Bold = importance, at.heading
		r.name.SetText(name)
	}
	setText(r.role, role)
	setText(r.summary, form.Shorten(strings.Join(strings.Fields(summary), " "), 80))
	form.SetVisible(r.add, at.heading)
}

func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}

var roleTags = map[model.Role]string{
	model.Input: "in", model.Output: "out", model.Variable: "var", model.FileName: "file",
}

// roleTag is empty for the usual role of a list.
func roleTag(node *model.Node, section model.Section, port model.Port) string {
	if rules := node.List(section).Rules; rules.RoleOf(port) != rules[0].Role {
		return roleTags[port.Role]
	}
	return ""
}

func portSummary(port model.Port) string {
	switch {
	case port.Expr != "":
		return "= " + port.Expr
	case port.Group != model.MainGroup:
		return fmt.Sprintf("%s, %s", port.Type, port.Group)
	case port.Occurs > 0:
		return fmt.Sprintf("%s, occurs %d", port.Type, port.Occurs)
	}
	return port.Type.String()
}

// portRowLayout lines up the rows' name, role and summary, and puts a heading's button at the end.
type portRowLayout struct{}

func (portRowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[0].MinSize().Height)
}

func (portRowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const nameShare, roleWidth = 0.4, 34
	name, button := size.Width*nameShare, objects[3].MinSize().Width
	edges := []float32{
		0, name, name + roleWidth, size.Width - button - theme.ScrollBarSize(), size.Width - theme.ScrollBarSize(),
	}
	for i, object := range objects {
		object.Move(fyne.NewPos(edges[i], 0))
		object.Resize(fyne.NewSize(edges[i+1]-edges[i], size.Height))
	}
}
