package formulapage

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
	"mapwright/ui/formula"
	"mapwright/ui/setting"
)

// cells are the fields of the current line. The keystrokes in one of them are one undo step.
type cells struct {
	page           *Page
	name, dataType *form.Entry
	role           *form.Select
	formula        *formula.Editor

	// typed is the line as it was before the keystrokes, and before is its node. Each keystroke replaces the edit of
	// the previous one, so a name that is typed in an empty line adds one port.
	typed   line
	before  *model.Node
	gesture model.Gesture
	// refusal says why the text in the focused field is not in the mapping.
	refusal error
	// busy is set while the fields and the mapping are telling each other of a change.
	busy bool
}

type cell interface {
	fyne.CanvasObject
	fyne.Focusable
}

func newCells(p *Page) *cells {
	c := &cells{
		page: p, name: form.NewEntry("Name in the table", ""),
		dataType: form.NewEntry("Type in the table", "automatic"), formula: formula.NewEditor("Formula", 1, p.Layer),
	}
	c.role = form.NewSelect("Role in the table", nil, c.setRole)
	c.name.OnChanged = func(text string) { c.edit(c.typed.rename(p.id, text)) }
	c.dataType.OnChanged = func(text string) { c.edit(c.typed.retype(p.id, text)) }
	c.formula.OnChanged = func(text string) { c.edit(c.typed.setFormula(p.id, text)) }
	for column, entry := range map[column]*form.Entry{nameColumn: c.name, typeColumn: c.dataType} {
		entry.OnStep = func(by int) { p.goTo(p.current+by, column) }
		entry.OnSubmitted, entry.OnLeave, entry.OnShortcut = func(string) { c.submit() }, c.leave, p.typedShortcut
	}
	c.name.TabSubmits = c.lacksFormula
	c.formula.OnSubmit, c.formula.OnShortcut = p.next, p.typedShortcut
	c.formula.OnStep = func(by int) {
		p.goTo(p.current+by, formulaColumn)
		c.putCursorAtEnd()
	}
	c.formula.OnFocus = func(focused bool) {
		if !focused {
			c.leave()
		}
	}
	c.formula.Names = func() []formula.Word { return formula.NamesAt(p.workspace.Graph(), p.id, p.line().place()) }
	return c
}

// lacksFormula reports whether the current line is a port that still needs its formula.
func (c *cells) lacksFormula() bool {
	p := c.page
	return p.node != nil && p.line().kind == portLine && p.line().edits(p.node, formulaColumn) && c.formula.Text() == ""
}

// all lists the fields by their columns.
func (c *cells) all() []cell { return []cell{c.name, c.role, c.dataType, c.formula} }

// focused returns the column that has the keyboard, or -1.
func (c *cells) focused() column {
	focused := c.page.canvas.Focused()
	return column(slices.IndexFunc(c.all(), func(each cell) bool { return fyne.Focusable(each) == focused }))
}

// begin gives a field the focus, with its text selected so that typing replaces it.
func (c *cells) begin(at column) {
	switch field := c.all()[at].(type) {
	case interface{ Begin(fyne.Canvas) }:
		field.Begin(c.page.canvas)
	default:
		c.page.canvas.Focus(field)
	}
}

func (c *cells) putCursorAt(offset int) { c.formula.Select(syntax.Span{From: offset, To: offset}) }

func (c *cells) putCursorAtEnd() { c.putCursorAt(utf8.RuneCountInString(c.formula.Text())) }

// follow shows the current line, if it or its node has changed by other means than typing.
func (c *cells) follow(changed bool) {
	p := c.page
	if c.busy || !changed {
		return
	}
	c.display()
	if at := c.focused(); at >= 0 && !p.line().edits(p.node, at) {
		p.goTo(p.current, at)
	}
}

// display fills the fields from the mapping, and starts a new undo step.
func (c *cells) display() {
	c.busy = true
	defer func() { c.busy = false }()
	c.typed, c.before, c.gesture, c.refusal = c.page.line(), c.page.node, model.Gesture{}, nil
	for at := range resultColumn {
		c.fill(at)
	}
}

func (c *cells) fill(at column) {
	l, node := c.page.line(), c.page.node
	text := l.texts(node)[at]
	switch field := c.all()[at].(type) {
	case *form.Entry:
		if hint := l.hint(node, at); at == nameColumn && hint != field.PlaceHolder {
			field.SetPlaceHolder(hint)
		}
		if field.Text != text {
			// Fyne keeps a selection through SetText, and it would then take in the first letter that is typed.
			if field.SelectedText() != "" {
				field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyHome})
			}
			field.SetText(text)
		}
	case *form.Select:
		field.Options = nil
		for _, rule := range node.Kind().Ports {
			field.Options = append(field.Options, setting.RoleLabel(rule.Role))
		}
		field.Display(slices.Index(field.Options, text))
	case *formula.Editor:
		field.Placeholder = l.hint(node, at)
		field.Display(text, node.Language())
		field.Refresh()
	}
}

func (c *cells) edit(edit model.Edit) {
	p := c.page
	if c.busy || p.node == nil {
		return
	}
	c.busy = true
	wasRefused := c.refusal != nil
	c.refusal = p.workspace.Amend(&c.gesture, edit)
	// The other cells may have changed too: a formula decides a type, and a name may decide a role.
	for at := range resultColumn {
		if at != c.focused() {
			c.fill(at)
		}
	}
	c.busy = false
	if wasRefused || c.refusal != nil {
		p.redraw()
	}
	c.reportNewVariables()
	p.scrollToCurrent()
}

// reportNewVariables says which ports the typing has made variables because a formula reads them.
func (c *cells) reportNewVariables() {
	p, before := c.page, c.before.Ports
	if p.node.Kind() != model.ExpressionKind {
		return
	}
	var names []string
	for i, port := range p.node.Ports {
		wasOutput := i < len(before) && before[i].Role == model.Output
		isNew := i >= len(before) && !model.IsVariableName(port.Name)
		if port.Role == model.Variable && (wasOutput || isNew) {
			names = append(names, port.Name)
		}
	}
	if names != nil {
		p.offer.add(names)
		p.workspace.Say(fmt.Sprintf("Now a variable: %s. A formula can read inputs and variables, but not outputs. "+
			"A variable does not leave the node.", form.QuotedList(names, "and")))
	}
}

func (c *cells) setRole(index int) {
	p := c.page
	id, rules := p.line().PortID, p.node.Kind().Ports
	// A port that loses its formula would otherwise leave the table.
	p.showsAll = p.showsAll || !slices.Contains(rules[index].Fields, model.FieldExpr)
	p.apply(func(n *model.Node) { rules.SetRole(n.Port(id), rules[index].Role) }, line{portLine, id})
}

// submit is Enter in a name or a type. It stays in a field whose text was refused.
func (c *cells) submit() {
	p := c.page
	switch {
	case c.refusal != nil:
	case p.line().edits(p.node, formulaColumn):
		p.goTo(p.current, formulaColumn)
		c.proposeInput()
	default:
		p.next()
	}
}

// proposeInput fills a transformer's new output column with the input of its name, selected so that typing replaces it.
func (c *cells) proposeInput() {
	l, node := c.page.line(), c.page.node
	if l.kind != portLine || l.Section.Kind != model.OutputPorts || c.formula.Text() != "" {
		return
	}
	for _, input := range node.Ports {
		if strings.EqualFold(input.Name, node.Port(l.PortID).Name) {
			c.formula.Insert(transformerOf(node).InputName() + "." + input.Name)
			c.begin(formulaColumn)
		}
	}
}

// leave ends the undo step, and discards text that was refused.
func (c *cells) leave() {
	p, refusal := c.page, c.refusal
	if p.node == nil {
		return
	}
	c.display()
	if refusal != nil {
		p.workspace.Refuse(fmt.Errorf("the change was not applied: %w", refusal))
		p.redraw()
	}
}
