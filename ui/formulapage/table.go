package formulapage

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
	"mapwright/ui/formula"
	"mapwright/ui/setting"
	"mapwright/ui/sketch"
)

var _ fyne.Tappable = (*table)(nil)

// table is what the page scrolls. It is as high as all the lines, but draws only those in view.
type table struct {
	widget.BaseWidget
	page *Page
	// tops has the top of each line, and then the bottom of the last. They were measured for width.
	tops  []float32
	width float32
	// listings keeps the wrapped formulas from one keystroke to the next.
	listings map[listingKey]formula.Listing
	problems map[line][]model.Problem
	// fix is for the current line.
	fix *form.FixButton
}

type listingKey struct {
	text    string
	dialect syntax.Dialect
	width   float32
}

func newTable(p *Page) *table {
	t := &table{page: p, tops: []float32{0}, fix: form.NewFixButton(p.workspace)}
	t.ExtendBaseWidget(t)
	return t
}

func (t *table) MinSize() fyne.Size { return fyne.NewSize(0, t.tops[len(t.tops)-1]) }

func (t *table) CreateRenderer() fyne.WidgetRenderer { return sketch.NewRenderer(t, t.draw) }

// edges has the left of each column, and then the right of the last.
type edges [columnCount + 1]float32

func edgesFor(width float32) (e edges) {
	name, role, dataType := min(max(width*0.17, 110), 240), min(max(width*0.11, 84), 120), min(max(width*0.1, 70), 120)
	e[roleColumn], e[typeColumn], e[formulaColumn] = name, name+role, name+role+dataType
	e[resultColumn], e[columnCount] = width, width
	// In a narrow window the formulas need all the room. The inspector has the results of the current line.
	if rest := width - e[formulaColumn]; rest > 400 {
		e[resultColumn] -= rest * 0.3
	}
	return e
}

func (e edges) width(c column) float32 { return e[c+1] - e[c] }

func textHeight() float32 { return sketch.Pen{}.Measure("0").Height }

func (t *table) keyOf(l line) listingKey {
	node := t.page.node
	return listingKey{l.texts(node)[formulaColumn], node.Language(), edgesFor(t.width).width(formulaColumn)}
}

// measure finds the lines' heights, which depend on their formulas and their problems.
func (t *table) measure() {
	p, old := t.page, t.listings
	t.width, t.tops = t.Size().Width, t.tops[:1]
	t.listings, t.problems = make(map[listingKey]formula.Listing, len(old)), map[line][]model.Problem{}
	for _, problem := range p.workspace.ProblemsOf(p.id) {
		l := lineAt(problem.Place)
		t.problems[l] = append(t.problems[l], problem)
	}
	for index, l := range p.lines {
		key := t.keyOf(l)
		listing, known := old[key]
		if !known {
			listing = formula.NewListing(key.text, key.dialect, key.width)
		}
		t.listings[key] = listing
		note, _ := t.note(index)
		below := float32(len(note)) * textHeight()
		if index == p.current {
			t.fix.Offer(t.problems[l]...)
			if t.fix.Visible() {
				below = max(below, t.fix.MinSize().Height+theme.Padding())
			}
		}
		t.tops = append(t.tops, t.tops[index]+t.fieldHeight(index, listing)+below)
	}
}

// fieldHeight is that of a line without its note. The editor scrolls a formula that is very long.
func (t *table) fieldHeight(index int, listing formula.Listing) float32 {
	height := listing.Height()
	if index == t.page.current {
		height = min(height, formula.TallestEditor())
	}
	return float32(int(height + 1))
}

// note returns the lines of text that say what is wrong with a line, and their colour.
func (t *table) note(index int) ([]string, fyne.ThemeColorName) {
	p, l := t.page, t.page.lines[index]
	text, colour := "", theme.ColorNameError
	switch problems := t.problems[l]; {
	case index == p.current && p.cells.refusal != nil:
		text = setting.Describe(p.cells.refusal)
	case problems == nil:
		return nil, colour
	case index == p.current && l.kind == portLine && problems[0].Place == l.place() && p.node.Port(l.PortID).Expr == "":
		// The user is about to type the formula that is missing.
		return nil, colour
	default:
		text = problems[0].Message
		if form.ShowsAsWarning(problems[0]) {
			colour = theme.ColorNameWarning
		}
	}
	room := t.width - edgesFor(t.width)[formulaColumn] - 2*theme.InnerPadding()
	return sketch.Pen{}.Wrap(form.Sentence(form.Shorten(text, 400)), room), colour
}

func (t *table) indexAt(y float32) int {
	return min(sort.Search(len(t.tops)-1, func(i int) bool { return t.tops[i+1] > y }), len(t.page.lines)-1)
}

func (t *table) draw(pad *sketch.Pad) {
	p := t.page
	if p.node == nil || p.node != p.workspace.Mapping().Node(p.id) {
		return
	}
	if t.width != t.Size().Width || len(t.tops) != len(p.lines)+1 {
		t.measure()
	}
	top := p.scroll.Offset.Y
	for index := t.indexAt(top); index <= t.indexAt(top+p.Size().Height); index++ {
		t.drawLine(pad, index)
	}
	// The fields stay while their line is out of view, so that they keep the focus.
	l, e := p.line(), edgesFor(t.width)
	key := t.keyOf(l)
	for at, field := range p.cells.all() {
		if c := column(at); l.edits(p.node, c) {
			height := textHeight() + 2*theme.InnerPadding()
			if c == formulaColumn {
				height = t.fieldHeight(p.current, t.listings[key]) - 1
			}
			field.Move(fyne.NewPos(e[c], t.tops[p.current]))
			field.Resize(fyne.NewSize(e.width(c), height))
			pad.Add(field)
		}
	}
	t.fix.Move(fyne.NewPos(0, t.tops[p.current+1]-t.fix.MinSize().Height-theme.Padding()))
	t.fix.Resize(t.fix.MinSize())
	pad.Add(t.fix.Container)
	p.cells.formula.Underline(form.MarksIn(key.text, t.problems[l]))
}

func (t *table) drawLine(pad *sketch.Pad, index int) {
	p, l, e := t.page, t.page.lines[index], edgesFor(t.width)
	top, bottom, margin := t.tops[index], t.tops[index+1], theme.InnerPadding()
	if l.isHeading() {
		pad.Fill(fyne.NewPos(0, top), fyne.NewSize(t.width, bottom-top), sketch.Tint(theme.ColorNamePrimary))
	}
	pad.Fill(fyne.NewPos(0, bottom-1), fyne.NewSize(t.width, 1), theme.Color(theme.ColorNameSeparator))
	texts, listing := l.texts(p.node), t.listings[t.keyOf(l)]
	texts[resultColumn] = t.result(l)
	for c := range columnCount {
		text, pen := texts[c], t.penFor(l, c)
		switch {
		case e.width(c) <= 0, index == p.current && l.edits(p.node, c):
			continue
		case text == "":
			text, pen = l.hint(p.node, c), sketch.Pen{Colour: theme.Color(theme.ColorNamePlaceHolder)}
		case c == formulaColumn:
			listing.Draw(pad, fyne.NewPos(e[c], top), form.MarksIn(text, t.problems[l]))
			continue
		}
		pad.Text(fyne.NewPos(e[c]+margin, top+margin), pen.Fit(text, e.width(c)-2*margin), pen)
	}
	note, colour := t.note(index)
	for i, text := range note {
		at := fyne.NewPos(e[formulaColumn]+margin, top+t.fieldHeight(index, listing)+float32(i)*textHeight()-1)
		pad.Text(at, text, sketch.Pen{Colour: theme.Color(colour)})
	}
}

// penFor greys what the user has not set: roles that are fixed, types that are automatic, and results.
func (t *table) penFor(l line, c column) sketch.Pen {
	node := t.page.node
	pen := sketch.Pen{Colour: theme.Color(theme.ColorNameForeground)}
	switch {
	case c == nameColumn:
		pen.Style.Bold = l.isHeading()
	case !l.edits(node, c), c == typeColumn && node.Port(l.PortID).AutoType:
		pen.Colour = theme.Color(theme.ColorNamePlaceHolder)
	}
	return pen
}

func (t *table) result(l line) string {
	if problems := t.problems[l]; l.kind == emptyLine || problems != nil && problems[0].Severity != model.Warning {
		return ""
	}
	return strings.TrimPrefix(t.page.result(t.page.id, l.place()), "Gives ")
}

// Tapped goes to the cell under the pointer. In a formula it puts the cursor there.
func (t *table) Tapped(event *fyne.PointEvent) {
	p, e := t.page, edgesFor(t.width)
	if p.node == nil {
		return
	}
	index, at := t.indexAt(event.Position.Y), nameColumn
	for at < formulaColumn && event.Position.X >= e[at+1] {
		at++
	}
	offset := t.listings[t.keyOf(p.lines[index])].OffsetAt(event.Position.SubtractXY(e[formulaColumn], t.tops[index]))
	p.goTo(index, at)
	switch p.cells.focused() {
	case formulaColumn:
		p.cells.putCursorAt(offset)
	case roleColumn:
		p.cells.role.Tapped(event)
	}
}

// header has the titles of the columns.
type header struct{ widget.BaseWidget }

func newHeader() *header {
	h := &header{}
	h.ExtendBaseWidget(h)
	return h
}

func (*header) MinSize() fyne.Size { return fyne.NewSize(0, textHeight()+theme.Padding()) }

func (h *header) CreateRenderer() fyne.WidgetRenderer {
	return sketch.NewRenderer(h, func(pad *sketch.Pad) {
		pad.Fill(fyne.Position{}, h.Size(), theme.Color(theme.ColorNameHeaderBackground))
		pen := sketch.Pen{Colour: theme.Color(theme.ColorNameForeground), Style: fyne.TextStyle{Bold: true}}
		for c, title := range []string{"Name", "Role", "Type", "Formula", "First results"} {
			if e := edgesFor(h.Size().Width); e.width(column(c)) > 0 {
				pad.Text(fyne.NewPos(e[c]+theme.InnerPadding(), 1), title, pen)
			}
		}
	})
}
