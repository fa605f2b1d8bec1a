package debugger

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	"mapwright/ui/form"
)

// longestText is the most characters of a value or an expression that are laid out.
const longestText = 600

// writer turns a tracing's answers into items. It runs off the window's goroutine, and only the items' links touch the panel.
type writer struct {
	*runtime.Tracing
	panel *Panel
}

func (w writer) answer(ctx context.Context, spot runtime.Spot, following bool) ([]*item, *runtime.Path, error) {
	if following {
		path, err := w.Follow(ctx, spot.Row)
		if err != nil {
			return nil, nil, err
		}
		return w.path(path), path, nil
	}
	explanation, err := w.Explain(ctx, spot)
	if err != nil {
		return nil, nil, err
	}
	return w.explanation(explanation), nil, nil
}

func (w writer) link(to runtime.Spot) func() {
	if !to.Exists() {
		return nil
	}
	return func() { w.panel.visit(to) }
}

// valueOf quotes text, so that its spaces show.
func valueOf(cell runtime.Cell, base model.Base) (string, fyne.ThemeColorName) {
	text := form.OneLine(cell.Text, longestText)
	switch {
	case cell.State == runtime.Null:
		return "NULL", theme.ColorNamePlaceHolder
	case cell.State == runtime.Failed:
		return "error", theme.ColorNameError
	case cell.State == runtime.Absent:
		return "not worked out", theme.ColorNamePlaceHolder
	case base == model.String:
		return "'" + text + "'", ""
	}
	return text, ""
}

func (it *item) showing(spot runtime.Spot) *item {
	it.value, it.valueColour = valueOf(spot.Cell(), spot.Column().Type.Base)
	return it
}

func truthOf(part *runtime.Part) string {
	switch {
	case part.Value.State == runtime.Null:
		return "NULL"
	case part.IsTrue():
		return "true"
	}
	return "false"
}

// part leaves out the literals that are only arguments, since each is its own value. Here is the row that it was worked out for.
func (w writer) part(part *runtime.Part, here runtime.Row) *item {
	it := &item{text: form.OneLine(part.Text, longestText), style: code, open: w.link(part.From)}
	it.value, it.valueColour = valueOf(part.Value, part.Base)
	switch state := part.Value.State; {
	case state == runtime.Absent && part.Branch:
		it.colour, it.value = theme.ColorNamePlaceHolder, "not taken"
	case state == runtime.Absent:
		it.colour, it.value = theme.ColorNamePlaceHolder, "not needed"
	case state == runtime.Present && part.Truth:
		it.value = truthOf(part)
	}
	it.lit = part.Branch && part.Value.State != runtime.Absent
	if part.Kind == runtime.Port && part.Value.State != runtime.Absent {
		it.note = origin(part, here)
	}
	if part.Kind == runtime.Lookup && part.From.Exists() {
		it.note = "from " + part.From.String()
	} else if part.Kind == runtime.Lookup && part.Err == nil {
		it.note = "no row matches"
	}
	if part.Kind == runtime.Member {
		w.member(it, part)
	}
	for _, operand := range part.Operands {
		if operand.Kind != runtime.Literal || operand.Branch {
			it.children = append(it.children, w.part(operand, here))
		}
	}
	if part.Unlisted > 0 {
		it.children = append(it.children, more(part.Unlisted))
	}
	if part.Err != nil && !slices.ContainsFunc(part.Operands, func(operand *runtime.Part) bool { return operand.Err != nil }) {
		it.children = append(it.children, &item{text: form.Sentence(part.Err.Error()), colour: theme.ColorNameError})
	}
	return it
}

func (w writer) member(it *item, part *runtime.Part) {
	it.style, it.folded, it.text, it.colour = prose, true, "a row beyond the preview's", ""
	if part.From.Exists() {
		it.text, it.note = "", part.From.String()
	}
	if part.Value.State == runtime.Absent {
		it.value = "left out"
	}
}

// origin says in a few words where a port's value is from.
func origin(part *runtime.Part, here runtime.Row) string {
	switch from := part.From; {
	case part.Previous && from.Exists() && from.Column().Previous:
		return "↑initial value"
	case part.Previous && from.Exists() && from.Label() != "":
		return "↑from row " + from.Label()
	case part.Previous:
		return "↑from the row before"
	case !from.Exists():
		return ""
	case from.Row == here || !here.Exists():
		return "in this row"
	case from.Node() == here.Node():
		return "from row " + from.Label()
	}
	return "from " + part.From.String()
}

func more(count int64) *item {
	return &item{text: "and " + form.Number(count) + " more", colour: theme.ColorNamePlaceHolder}
}

// evaluation is an expression under a title that leads to its editor.
func (w writer) evaluation(title string, e runtime.Evaluation, here runtime.Row) *item {
	whole := w.part(e.Part, here)
	if name, ok := choiceNames[here.Node().Kind()][e.Value.Text]; ok && !e.Place.OnPort {
		whole.value = name
	}
	return w.editable(title, here.Node(), e.Place, whole)
}

func (w writer) editable(title string, node *model.Node, place model.Place, children ...*item) *item {
	return &item{text: title, note: "Edit", open: func() { w.panel.OnEdit(node, place) }, children: children}
}

// choiceNames has the constants that the conditions of two kinds give, by their values.
var choiceNames = map[*model.Kind]map[string]string{
	model.TransactionControlKind: constantsNamed("TC_"), model.UpdateStrategyKind: constantsNamed("DD_"),
}

func constantsNamed(prefix string) map[string]string {
	names := map[string]string{}
	for _, constant := range catalog.LanguageOf(syntax.Informatica).Constants {
		if strings.HasPrefix(constant.Name, prefix) {
			node, _ := constant.Signatures[0].Code(nil) // A constant's code reads nothing of its call.
			names[node.Constant.Format(0)] = constant.Name
		}
	}
	return names
}

// summary gives a row's first values.
func summary(row runtime.Row) string {
	const columns, characters = 4, 16
	var texts []string
	for i, spot := range row.Spots(columns + 1) {
		text, _ := valueOf(spot.Cell(), model.Null)
		if i == columns {
			text = "…"
		}
		texts = append(texts, form.Shorten(text, characters))
	}
	return strings.Join(texts, ", ")
}
