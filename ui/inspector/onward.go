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

// onwardOffer is the bar below a node's tabs that offers its new outputs to the nodes downstream.
// An output counts as new if it has no link, and is computed or was added since the node was selected.
type onwardOffer struct {
	*fyne.Container
	panel *nodePanel
	text  *form.Note
	pass  *widget.Button
	// add takes the outputs into the aggregator or pivot that is named grouper.
	add     *widget.Button
	grouper string
	// old has the outputs that are not offered, and pins those that are.
	old  map[model.PinName]bool
	pins []int
}

func newOnwardOffer(p *nodePanel) *onwardOffer {
	o := &onwardOffer{panel: p, text: form.NewNote(), old: map[model.PinName]bool{}}
	o.pass = &widget.Button{Text: "Pass on", Importance: widget.HighImportance, OnTapped: o.accept}
	decline := form.NewIconButton("Do not pass on", theme.CancelIcon(), o.decline)
	buttons := container.NewCenter(container.NewHBox(o.pass, decline))
	o.add = &widget.Button{Icon: theme.ContentAddIcon(), OnTapped: o.addToGroups}
	o.Container = container.NewBorder(widget.NewSeparator(), o.add, nil, buttons, o.text)
	o.Hide()
	v := p.workspace.Graph().Vertex(p.id)
	for index, pin := range v.Pins {
		o.old[keyOf(v, index)] = v.Port(pin.Port).Expr == "" || p.declined[p.id][keyOf(v, index)]
	}
	return o
}

// keyOf leaves out the node's name, which may change.
func keyOf(v *model.Vertex, pin int) model.PinName {
	return model.PinName{Group: v.Pins[pin].Group, Port: v.Pins[pin].Name}
}

func (o *onwardOffer) sync() {
	g := o.panel.workspace.Graph()
	v := g.Vertex(o.panel.id)
	o.pins = slices.DeleteFunc(g.UnlinkedOutputs(v), func(pin int) bool { return o.old[keyOf(v, pin)] })
	text, passes, grouper := "", false, ""
	if len(o.pins) > 0 {
		onward := g.Onward(v, o.pins)
		passes = len(onward.Reached) > 0
		text = describeStops(onward)
		if at := slices.IndexFunc(onward.Stops, func(stop model.OnwardStop) bool { return stop.Groups }); at >= 0 {
			grouper = onward.Stops[at].Node
		}
		if passes {
			text = fmt.Sprintf("Pass %s on to %s?", o.names(v), shortList(onward.Reached))
		} else if text != "" {
			text = fmt.Sprintf("No node reads %s. %s", o.names(v), text)
		}
	}
	if text != o.text.Text || grouper != o.grouper {
		o.grouper = grouper
		o.add.SetText(fmt.Sprintf("Add to %q", form.Shorten(grouper, 24)))
		form.SetVisible(o.add, grouper != "")
		o.text.Tell(text, widget.MediumImportance)
		form.SetVisible(o.pass, passes)
		form.SetVisible(o.Container, text != "")
		o.panel.content.Refresh()
	}
}

func (o *onwardOffer) names(v *model.Vertex) string {
	var names []string
	for _, pin := range o.pins {
		if name := v.Pins[pin].Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return shortList(names)
}

func shortList(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%q, %q and %d more", names[0], names[1], len(names)-2)
	}
	return form.QuotedList(names, "and")
}

func describeStops(onward model.Onward) string {
	var sentences []string
	for _, stop := range onward.Stops {
		sentences = append(sentences, fmt.Sprintf("%q %s.", stop.Node, stop.Reason))
	}
	return strings.Join(sentences, " ")
}

func (o *onwardOffer) accept() {
	w := o.panel.workspace
	v := w.Graph().Vertex(o.panel.id)
	names, onward := o.names(v), w.Graph().Onward(v, o.pins)
	if w.Apply(model.PassOnward(v.ID, o.pins)) {
		w.Say(fmt.Sprintf("Passed %s on to %s. %s", names, shortList(onward.Reached), describeStops(onward)))
	}
}

func (o *onwardOffer) addToGroups() {
	w, show := o.panel.workspace, o.panel.OnProblem
	v, grouper := w.Graph().Vertex(o.panel.id), w.Mapping().NodeNamed(o.grouper)
	names := o.names(v)
	if w.Apply(model.PassIntoGroups(v.ID, o.pins, grouper.ID)) {
		show(model.Problem{Node: grouper.ID})
		w.Say(fmt.Sprintf("Linked %s into %q. Its form shows how each column is used.", names, grouper.Name))
	}
}

func (o *onwardOffer) decline() {
	p := o.panel
	v := p.workspace.Graph().Vertex(p.id)
	if p.declined[p.id] == nil {
		p.declined[p.id] = map[model.PinName]bool{}
	}
	for _, pin := range o.pins {
		o.old[keyOf(v, pin)], p.declined[p.id][keyOf(v, pin)] = true, true
	}
	o.sync()
}
