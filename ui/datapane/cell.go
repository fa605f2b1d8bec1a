package datapane

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/sketch"
	"mapwright/ui/workspace"
)

const (
	shownPerCell  = 120
	reasonHeading = "Why the row failed"
)

// cellID counts from 0. Row -1 has the headings, and column -1 the rows' numbers.
type cellID struct{ row, column int }

// nextFailed returns the first row from an index on that failed, or -1.
func nextFailed(table *preview.Table, from int) int {
	for row := from; row < table.Len(); row++ {
		if table.Failure(row) != nil {
			return row
		}
	}
	return -1
}

// whyFailed starts with the reason, since a cell may have no room for more.
func whyFailed(failure *runtime.RowError) string {
	return workspace.FailureReason(failure) + ", at " + failure.Where()
}

// withOuterSpaces puts a dot for each space at either end of a text, where it could not be seen.
func withOuterSpaces(text string) string {
	isSpace := func(r rune) bool { return unicode.Is(unicode.Zs, r) }
	dots := func(spaces string) string { return strings.Repeat("·", utf8.RuneCountInString(spaces)) }
	rest := strings.TrimLeftFunc(text, isSpace)
	inner := strings.TrimRightFunc(rest, isSpace)
	return dots(text[:len(text)-len(rest)]) + inner + dots(rest[len(inner):])
}

// appearance is how one cell is drawn.
type appearance struct {
	text     string
	style    fyne.TextStyle
	colour   fyne.ThemeColorName
	trailing bool
}

func (l appearance) pen() sketch.Pen {
	return sketch.Pen{Colour: theme.Color(l.colour), Style: l.style}
}

// Text returns what a cell shows if it is wide enough. Row -1 has the columns' names.
func (g *Grid) Text(row, column int) string { return g.content(cellID{row, column}).text }

func (g *Grid) content(id cellID) appearance {
	if id.row < 0 {
		return g.heading(id.column)
	}
	failure := g.data.Failure(id.row)
	l := appearance{colour: theme.ColorNameForeground}
	switch {
	case id.column < 0:
		l.text, l.colour, l.trailing = cmp.Or(g.data.Row(id.row).Label(), "×"), theme.ColorNamePlaceHolder, true
	case id.column < len(g.data.Columns):
		l.fill(g.data.Cell(id.row, id.column), g.data.Columns[id.column])
	case failure != nil:
		l.text, l.colour = whyFailed(failure), theme.ColorNameError
	}
	if g.data.Row(id.row).Outcome() == preview.Dropped {
		l.colour, l.style.Italic = theme.ColorNameDisabled, true
	}
	l.text = form.OneLine(l.text, shownPerCell)
	return l
}

func (l *appearance) fill(cell preview.Cell, column preview.Column) {
	l.text, l.trailing = withOuterSpaces(cell.Text), column.Type.Base.IsNumber()
	switch cell.State {
	case preview.Null:
		l.text, l.colour, l.style.Italic = "NULL", theme.ColorNamePlaceHolder, true
	case preview.Cut:
		l.text, l.colour = l.text+" (cut)", theme.ColorNameWarning
	case preview.Failed:
		l.colour = theme.ColorNameError
		if l.text == "" {
			l.text = "#ERROR"
		}
	case preview.NotComputed:
		if column.Unknown {
			l.text, l.colour = "?", theme.ColorNamePlaceHolder
		}
	case preview.Present:
	}
	if column.Previous && cell.State == preview.Present {
		l.colour = theme.ColorNamePrimary
	}
}

// heading sets apart the columns that do not leave the node: inputs are plain, and variables italic.
func (g *Grid) heading(index int) appearance {
	if index == len(g.data.Columns) {
		return appearance{text: reasonHeading, style: fyne.TextStyle{Bold: true}, colour: theme.ColorNameError}
	}
	column := g.data.Columns[index]
	style := fyne.TextStyle{Bold: column.Role == model.Through, Italic: column.Role == model.Variable}
	l := appearance{text: column.Name, style: style}
	l.colour, l.trailing = theme.ColorNameForeground, column.Type.Base.IsNumber()
	if column.Previous {
		l.text, l.colour = "↑"+l.text, theme.ColorNamePrimary
	}
	if column.Unknown {
		l.colour = theme.ColorNameError
	}
	return l
}

// typeOf is the second line of a heading.
func (g *Grid) typeOf(index int) string {
	switch {
	case index == len(g.data.Columns):
		return ""
	case g.data.Columns[index].OfLoop:
		return "previous pass"
	case g.data.Columns[index].Previous:
		return "previous row"
	}
	return g.data.Columns[index].Type.String()
}
