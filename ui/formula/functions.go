package formula

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model/syntax"
	"mapwright/runtime/catalog"
	"mapwright/ui/sketch"
)

var _ fyne.Tappable = (*functionList)(nil)

// functionList is a searchable reference to a dialect. It stays open while the user types in an editor.
type functionList struct {
	widget.BaseWidget
	layer   *Layer
	dialect syntax.Dialect
	found   []entry
	chosen  int
	search  *searchField
	list    *widget.List
	detail  *widget.RichText
	scroll  *container.Scroll
	insert  *widget.Button
}

type entry struct {
	*catalog.Function
	group string
}

// ListFunctions opens the list of functions beside the editor, to insert one at its cursor.
func (e *Editor) ListFunctions() {
	l := e.layer
	l.canvas.Focus(e)
	if l.functions == nil {
		l.functions = newFunctionList(l)
		l.Objects = slices.Insert(l.Objects, 0, fyne.CanvasObject(l.functions))
	}
	l.editor = e
	l.functions.setDialect(e.dialect)
	size := l.functions.MinSize()
	l.place(l.functions, l.cornerOf(e).SubtractXY(size.Width+4*theme.InnerPadding(), size.Height/2))
	l.canvas.Focus(l.functions.search)
	l.functions.search.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (l *Layer) closeFunctions() {
	if f := l.functions; f != nil && f.Visible() {
		if focused := l.canvas.Focused(); focused == fyne.Focusable(f.search) || focused == fyne.Focusable(f.list) {
			l.canvas.Unfocus()
		}
		f.Hide()
	}
}

func newFunctionList(layer *Layer) *functionList {
	f := &functionList{layer: layer, detail: widget.NewRichText()}
	f.detail.Wrapping = fyne.TextWrapWord
	f.search = &searchField{list: f}
	f.search.PlaceHolder, f.search.OnChanged = "Search by name or purpose", func(string) { f.find() }
	f.search.ExtendBaseWidget(f.search)
	f.list = widget.NewList(func() int { return len(f.found) },
		func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} },
		func(index widget.ListItemID, row fyne.CanvasObject) { row.(*widget.Label).SetText(f.found[index].Name) })
	f.list.HideSeparators, f.list.OnSelected = true, f.describe
	f.scroll = container.NewVScroll(f.detail)
	f.insert = &widget.Button{Text: "Insert", Importance: widget.HighImportance, OnTapped: f.insertChosen}
	f.ExtendBaseWidget(f)
	return f
}

func (*functionList) MinSize() fyne.Size { return fyne.NewSize(620, 360) }

// Tapped stops a click on the card from reaching what lies beneath it.
func (*functionList) Tapped(*fyne.PointEvent) {}

func (f *functionList) CreateRenderer() fyne.WidgetRenderer {
	title := &widget.Label{Text: "Functions", TextStyle: fyne.TextStyle{Bold: true}}
	bar := container.NewBorder(nil, nil, title,
		container.NewHBox(f.insert, widget.NewButton("Close", f.close)), f.search)
	split := container.NewHSplit(f.list, f.scroll)
	split.Offset = 0.33
	margin := theme.InnerPadding()
	content := container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin),
		container.NewBorder(bar, nil, nil, nil, split))
	return sketch.NewRenderer(f, func(pad *sketch.Pad) {
		drawCard(pad, f.Size())
		content.Resize(f.Size())
		content.Refresh()
		pad.Add(content)
	})
}

func (f *functionList) setDialect(dialect syntax.Dialect) {
	if dialect != f.dialect {
		f.dialect = dialect
		f.find()
	}
}

// find lists the functions that have the search in their name,
// and then those that have all its words in their description.
func (f *functionList) find() {
	query := syntax.Fold(strings.TrimSpace(f.search.Text))
	var starting, named, described []entry
	for _, group := range catalog.LanguageOf(f.dialect).Groups {
		for _, function := range group.Functions {
			name, about := syntax.Fold(function.Name), syntax.Fold(function.Name+" "+group.Title+" "+function.Summary)
			switch {
			case strings.HasPrefix(name, query):
				starting = append(starting, entry{function, group.Title})
			case strings.Contains(name, query):
				named = append(named, entry{function, group.Title})
			case !slices.ContainsFunc(strings.Fields(query),
				func(word string) bool { return !strings.Contains(about, word) }):
				described = append(described, entry{function, group.Title})
			}
		}
	}
	slices.SortFunc(starting, func(a, b entry) int { return strings.Compare(a.Name, b.Name) })
	f.found = slices.Concat(starting, named, described)
	f.list.UnselectAll()
	f.list.Refresh()
	if len(f.found) > 0 {
		f.insert.Enable()
		f.list.Select(0)
		f.list.ScrollToTop()
		return
	}
	f.insert.Disable()
	advice := catalog.LanguageOf(f.dialect).Advice(query)
	f.showDescription(paragraph("No function matches. Try a word for what it should do, such as date or pad.", prose),
		paragraph(advice, prose))
}

var (
	prose   = widget.RichTextStyle{}
	code    = widget.RichTextStyle{TextStyle: monospace}
	usage   = widget.RichTextStyle{TextStyle: monospace, ColorName: theme.ColorNamePrimary}
	outcome = widget.RichTextStyle{TextStyle: monospace, ColorName: theme.ColorNameSuccess}
	heading = widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder}
)

func paragraph(text string, style widget.RichTextStyle) widget.RichTextSegment {
	return &widget.TextSegment{Text: text, Style: style}
}

func (f *functionList) describe(index int) {
	f.chosen = index
	function := f.found[index]
	parts := []widget.RichTextSegment{paragraph(function.group, heading)}
	for _, each := range function.Usage() {
		parts = append(parts, paragraph(each, usage))
	}
	parts = append(parts, paragraph(strings.TrimSpace(function.Summary+" "+function.Differs), prose))
	if len(function.Examples) > 0 {
		parts = append(parts, paragraph("Examples", heading))
	}
	for _, example := range function.Examples {
		parts = append(parts, paragraph(example.Expr, code), paragraph("  = "+example.Want, outcome))
	}
	f.showDescription(parts...)
}

func (f *functionList) showDescription(parts ...widget.RichTextSegment) {
	f.detail.Segments = parts
	f.detail.Refresh()
	f.scroll.ScrollToTop()
}

// insertChosen makes the selected text the first argument, and leaves the cursor before the closing bracket.
func (f *functionList) insertChosen() {
	if len(f.found) == 0 {
		return
	}
	e, opening := f.layer.editor, functionWord(f.found[f.chosen].Function).opening()
	f.layer.canvas.Focus(e)
	if strings.HasSuffix(opening, ")") {
		e.Insert(opening)
		return
	}
	e.Insert(opening + e.selected() + ")")
	e.jump(e.cursor-1, false)
}

func (f *functionList) close() {
	f.layer.closeFunctions()
	f.layer.canvas.Focus(f.layer.editor)
}

// searchField lets the keyboard control the list beneath it.
type searchField struct {
	widget.Entry
	list *functionList
}

func (s *searchField) TypedKey(event *fyne.KeyEvent) {
	switch f := s.list; event.Name {
	case fyne.KeyUp:
		f.list.Select(f.chosen - 1)
	case fyne.KeyDown:
		f.list.Select(f.chosen + 1)
	case fyne.KeyReturn, fyne.KeyEnter:
		if len(f.found) > 0 {
			f.insertChosen()
			f.close()
		}
	case fyne.KeyEscape:
		f.close()
	default:
		s.Entry.TypedKey(event)
	}
}
