package formulapage

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// keepOffer is the bar below the table that offers to keep the outputs that became variables by being read.
// It stays until it is answered, since the user has most often typed on before seeing it.
type keepOffer struct {
	*fyne.Container
	page *Page
	text *widget.Label
	keep *widget.Button
	// names has the ports of each node that became variables. Some may have changed again since.
	names map[model.NodeID][]string
}

func newKeepOffer(p *Page) *keepOffer {
	o := &keepOffer{
		page: p, text: &widget.Label{Truncation: fyne.TextTruncateEllipsis}, names: map[model.NodeID][]string{},
	}
	o.keep = &widget.Button{Importance: widget.HighImportance, OnTapped: o.accept}
	decline := form.NewIconButton("Leave as a variable", theme.CancelIcon(), o.close)
	o.Container = container.NewBorder(nil, nil, nil, container.NewHBox(o.keep, decline), o.text)
	o.Hide()
	return o
}

func (o *keepOffer) add(names []string) {
	id := o.page.id
	o.names[id] = append(o.names[id], names...)
	slices.Sort(o.names[id])
	o.names[id] = slices.Compact(o.names[id])
	o.sync()
}

// variables lists the ports on offer.
func (o *keepOffer) variables() (names []string) {
	if o.page.node == nil {
		return nil
	}
	for _, port := range o.page.node.Ports {
		if port.Role == model.Variable && slices.Contains(o.names[o.page.id], port.Name) {
			names = append(names, port.Name)
		}
	}
	return names
}

func (o *keepOffer) sync() {
	text, names := "", o.variables()
	if len(names) == 1 {
		text, o.keep.Text = fmt.Sprintf("%q is now a variable.", names[0]), "Keep it as an output too"
	} else if len(names) > 1 {
		text, o.keep.Text = form.QuotedList(names, "and")+" are now variables.", "Keep them as outputs too"
	}
	if text != o.text.Text {
		o.text.Text = text
		form.SetVisible(o.Container, text != "")
		o.page.content.Refresh()
	}
}

func (o *keepOffer) accept() {
	p, names := o.page, o.variables()
	var edits []model.Edit
	for _, name := range names {
		edits = append(edits, model.OutputVariable(p.id, name))
	}
	if p.workspace.Apply(model.InTurn(edits...)) {
		p.workspace.Say(fmt.Sprintf("The node gives %s again.", form.QuotedList(names, "and")))
	}
}

func (o *keepOffer) close() {
	delete(o.names, o.page.id)
	o.sync()
}
