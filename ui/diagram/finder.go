package diagram

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/choice"
	"mapwright/ui/form"
	"mapwright/ui/look"
)

// finder lists the nodes, ports and expressions that have some text, goes to them, and replaces the text.
type finder struct {
	*view
	selector *selector
	content  fyne.CanvasObject
	entry    *form.Entry
	list     *choice.List
	count    *widget.Label
	hits     []model.Hit
	replacer *replacer

	matchCase, wholeWord, onlyExpressions *form.Check
}

func newFinder(s *selector, dock *dock) *finder {
	f := &finder{
		view: s.view, selector: s, entry: form.NewEntry("Find", "Node, port or expression text"),
		count: &widget.Label{SizeName: theme.SizeNameCaptionText, Truncation: fyne.TextTruncateEllipsis},
	}
	f.list = choice.NewList(f.item)
	f.entry.OnChanged = func(string) { f.search() }
	f.entry.OnStep, f.entry.OnEscape, f.list.OnPick = f.step, dock.close, f.goToCurrent
	f.entry.OnSubmitted = func(string) {
		if f.graph.Modifiers()&fyne.KeyModifierShift != 0 {
			f.step(-1)
		} else {
			f.step(1)
		}
	}
	option := func(label string) *form.Check { return form.NewCheck(label, func(bool) { f.search() }) }
	f.matchCase, f.wholeWord = option("Match case"), option("Whole word")
	f.onlyExpressions = option("Only in expressions")
	f.replacer = newReplacer(f)
	top := container.NewVBox(f.entry, f.replacer.content, form.Dense(container.NewHBox(f.matchCase, f.wholeWord), 2),
		form.Dense(f.onlyExpressions, 2), form.Dense(f.count, 2))
	f.content = container.NewBorder(container.NewPadded(top), nil, nil, nil, f.list.View)
	return f
}

func (f *finder) widgets() fyne.CanvasObject { return f.content }

func (f *finder) query() model.Search {
	return model.Search{
		Text: strings.TrimSpace(f.entry.Text), MatchCase: f.matchCase.Checked, WholeWord: f.wholeWord.Checked,
		OnlyExpressions: f.onlyExpressions.Checked,
	}
}

// search does not go to the first hit, so that the view does not jump about with each letter.
func (f *finder) search() {
	f.hits = f.Graph().Find(f.query())
	f.list.Show(len(f.hits), -1)
	f.showCount()
}

// sync keeps the place in the list. If an edit has removed the current hit, the next step goes to the one after it.
func (f *finder) sync() {
	old, current := f.hits, f.list.Current()
	f.hits = f.Graph().Find(f.query())
	if current >= 0 {
		was := old[current]
		same := func(h model.Hit) bool { return h.Vertex.ID == was.Vertex.ID && h.Place == was.Place }
		if now := slices.IndexFunc(f.hits, same); now >= 0 {
			current = now
		} else {
			current--
		}
	}
	f.list.Show(len(f.hits), current)
	f.showCount()
}

func (f *finder) showCount() {
	words := form.Plural(len(f.hits), "result") + ". Enter goes to the first."
	switch current := f.list.Current(); {
	case strings.TrimSpace(f.entry.Text) == "":
		words = "Type part of a name or an expression."
	case len(f.hits) == 0:
		words = "Nothing contains this text."
	case current >= 0:
		words = fmt.Sprintf("%s of %s", form.Number(current+1), form.Number(len(f.hits)))
	}
	f.count.SetText(words)
	f.replacer.sync()
}

func (f *finder) item(index int) choice.Item {
	hit := f.hits[index]
	item := choice.Item{Icon: look.KindIcon(hit.Vertex.Kind()), Title: hit.Text}
	switch hit.Place.Field {
	case "":
		item.Detail = hit.Vertex.Kind().Title
	case model.FieldName:
		item.Detail = fmt.Sprintf("Port of %s, %s", hit.Vertex.Describe(hit.Place.Section.At("")),
			hit.Vertex.Port(hit.Place.PortID).Type)
	case model.FieldColumn:
		item.Detail = "Column of " + hit.Vertex.Describe(hit.Place)
	default:
		item.Title, item.Detail = hit.Vertex.Describe(hit.Place), snippet(hit)
	}
	return item
}

// snippet returns an expression on one line, from a little before its match.
func snippet(hit model.Hit) string {
	const before, length = 12, 80
	text, from := []rune(hit.Text), max(hit.Span.From-before, 0)
	line := strings.Join(strings.Fields(string(text[from:min(from+length, len(text))])), " ")
	if from > 0 {
		return "…" + line
	}
	return line
}

func (f *finder) step(by int) {
	f.list.Step(by)
	if len(f.hits) > 0 {
		f.goToCurrent()
	}
}

// goToCurrent shows the current hit on the canvas and in the inspector, and keeps the keyboard for the next step.
func (f *finder) goToCurrent() {
	hit := f.hits[f.list.Current()]
	f.selector.selectPlace(hit.Vertex.ID, hit.Place)
	if hit.Place.Field != "" {
		f.host.EditSetting(model.Problem{Node: hit.Vertex.ID, Place: hit.Place, Expression: hit.Text, Span: hit.Span})
	}
	f.window.Canvas().Focus(f.entry)
	f.showCount()
}
