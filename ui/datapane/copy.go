package datapane

import (
	"strings"

	"fyne.io/fyne/v2"

	"mapwright/runtime/preview"
	"mapwright/ui/form"
)

// maxCopiedCells keeps a copy from stalling the window.
const maxCopiedCells = 1_000_000

// copyTo puts the selected cells on the clipboard as spreadsheets take them. NULL becomes an empty cell.
func (g *Grid) copyTo(clipboard fyne.Clipboard, withNames bool) {
	if !g.selected || len(g.data.Columns) == 0 {
		return
	}
	first, last := g.corners()
	last.row = min(last.row, g.data.Len()-1)
	count := (last.row - first.row + 1) * (last.column - first.column + 1)
	if count > maxCopiedCells {
		g.say("That is more than " + form.Plural(maxCopiedCells, "cell") +
			". Select fewer, or run the mapping to get a file.")
		return
	}
	var lines []string
	add := func(row int) {
		var cells []string
		for column := first.column; column <= last.column; column++ {
			cells = append(cells, g.copyOf(cellID{row, column}))
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	if withNames {
		add(-1)
	}
	for row := first.row; row <= last.row; row++ {
		add(row)
	}
	clipboard.SetContent(strings.Join(lines, "\n"))
	g.say("Copied " + form.Plural(count, "cell") + ".")
}

func (g *Grid) copyOf(id cellID) string {
	if id.row < 0 {
		return asText(g.heading(id.column).text)
	}
	if id.column == len(g.data.Columns) {
		if failure := g.data.Failure(id.row); failure != nil {
			return asText(whyFailed(failure))
		}
		return ""
	}
	cell := g.data.Cell(id.row, id.column)
	if cell.State == preview.Present && g.data.Columns[id.column].Type.Base.IsNumber() {
		return cell.Text
	}
	return asText(cell.Text)
}

// asText keeps a spreadsheet from running a value as a formula, or from splitting it into several cells.
func asText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\t\r\n") || strings.HasPrefix(text, `"`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
