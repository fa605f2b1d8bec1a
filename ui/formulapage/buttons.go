package formulapage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// The keys that work on the current line.
var (
	moveUpKeys   = &desktop.CustomShortcut{KeyName: fyne.KeyUp, Modifier: fyne.KeyModifierAlt}
	moveDownKeys = &desktop.CustomShortcut{KeyName: fyne.KeyDown, Modifier: fyne.KeyModifierAlt}
	removeKeys   = shortcut.ControlShift(fyne.KeyK)
	functionKeys = shortcut.Control(fyne.KeyP)
)

// buttons are beside the table. A row of them above it would take the room of a line.
type buttons struct {
	page                                        *Page
	content                                     fyne.CanvasObject
	functions, up, down, remove, all, addOutput *form.IconButton
}

func newButtons(p *Page) *buttons {
	b := &buttons{
		page:      p,
		functions: form.NewIconButton("List the functions for this line", theme.ListIcon(), p.listFunctions),
		up:        form.NewIconButton("Move the line up", theme.MoveUpIcon(), func() { p.move(-1) }),
		down:      form.NewIconButton("Move the line down", theme.MoveDownIcon(), func() { p.move(1) }),
		remove:    form.NewIconButton("Delete the line", theme.DeleteIcon(), p.remove),
		all:       form.NewIconButton("Show or hide the input ports", theme.VisibilityIcon(), p.toggleAll),
		addOutput: form.NewIconButton("Add an output link", theme.ContentAddIcon(), p.addOutput),
	}
	b.functions.Keys, b.remove.Keys = shortcut.Text(functionKeys), shortcut.Text(removeKeys)
	b.up.Keys, b.down.Keys = shortcut.Text(moveUpKeys), shortcut.Text(moveDownKeys)
	b.content = container.NewVScroll(container.New(layout.NewCustomPaddedVBoxLayout(0),
		b.functions, b.up, b.down, b.remove, b.all, b.addOutput))
	return b
}

func (b *buttons) sync() {
	p := b.page
	if p.node == nil {
		return
	}
	l := p.line()
	form.SetEnabled(b.functions, l.edits(p.node, formulaColumn))
	form.SetEnabled(b.up, p.neighbour(-1) >= 0)
	form.SetEnabled(b.down, p.neighbour(1) >= 0)
	form.SetEnabled(b.remove, l.kind == portLine || l.kind == outputLine)
	form.SetVisible(b.addOutput, transformerOf(p.node) != nil)
}

func (p *Page) typedShortcut(keys fyne.Shortcut) (used bool) {
	switch keys.ShortcutName() {
	case moveUpKeys.ShortcutName():
		p.move(-1)
	case moveDownKeys.ShortcutName():
		p.move(1)
	case removeKeys.ShortcutName():
		p.remove()
	case functionKeys.ShortcutName():
		p.listFunctions()
	default:
		return false
	}
	return true
}

// apply changes the node as one undo step, and then goes to a line, or stays at its place if that line is gone.
func (p *Page) apply(change func(*model.Node), then line) {
	at := max(p.cells.focused(), nameColumn)
	p.releaseFocus()
	if !p.workspace.Apply(model.ChangeNode(p.id, change)) {
		return
	}
	if index := slices.Index(p.lines, then); index >= 0 {
		p.current = index
	}
	p.goTo(p.current, at)
}

// neighbour returns the index of the line that the current one can change places with, or -1.
func (p *Page) neighbour(by int) int {
	l := p.line()
	switch other := p.current + by; {
	case l.kind == outputLine:
		l.Section.Output += by
		return slices.Index(p.lines, l)
	case l.kind == portLine && other >= 0 && p.lines[other].kind == portLine && p.lines[other].Section == l.Section:
		return other
	}
	return -1
}

func (p *Page) move(by int) {
	other := p.neighbour(by)
	if other < 0 {
		return
	}
	from, to := p.line(), p.lines[other]
	p.apply(func(n *model.Node) {
		if from.kind == portLine {
			*n.Port(from.PortID), *n.Port(to.PortID) = *n.Port(to.PortID), *n.Port(from.PortID)
			return
		}
		outputs, a, b := transformerOf(n).Outputs, from.Section.Output, to.Section.Output
		outputs[a], outputs[b] = outputs[b], outputs[a]
	}, to)
}

func (p *Page) remove() {
	switch l := p.line(); l.kind {
	case portLine:
		p.apply(func(n *model.Node) {
			ports := n.List(l.Section).Ports
			*ports = slices.Delete(*ports, l.Index, l.Index+1)
			if t := transformerOf(n); t != nil {
				t.SetWhile(t.While()) // This removes a loop that has nothing left.
			}
		}, l)
	case outputLine:
		p.apply(func(n *model.Node) {
			t := transformerOf(n)
			t.Outputs = slices.Delete(t.Outputs, l.Section.Output, l.Section.Output+1)
		}, l)
	}
}

func (p *Page) addOutput() {
	added := model.Section{Kind: model.OutputPorts, Output: len(transformerOf(p.node).Outputs)}
	p.apply(func(n *model.Node) { transformerOf(n).AddOutput() }, line{outputLine, model.PortID{Section: added}})
}

func (p *Page) toggleAll() {
	p.releaseFocus()
	was := p.line()
	p.showsAll = !p.showsAll
	p.lines = linesOf(p.node, p.showsAll)
	p.makeCurrent(max(slices.Index(p.lines, was), 0))
}

func (p *Page) listFunctions() {
	if p.line().edits(p.node, formulaColumn) {
		p.cells.formula.ListFunctions()
	}
}
