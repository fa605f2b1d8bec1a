package canvas

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// hides reports whether a row is folded away.
func (b *Box) hides(row Row) bool { return row.Foldable && !b.Unfolded }

// unfoldedRows counts the rows that are not folded away.
func (b *Box) unfoldedRows() (count int) {
	for _, row := range b.Rows {
		if !b.hides(row) {
			count++
		}
	}
	return count
}

// foldRows gives, for each row, the row that stands for it while it is folded away, or else the row itself.
func (b *Box) foldRows() []int {
	rows, fold := make([]int, len(b.Rows)), Whole
	for i, row := range b.Rows {
		rows[i] = i
		if row.Fold {
			fold = i
		} else if b.hides(row) {
			rows[i] = fold
		}
	}
	return rows
}

// visibleRow is the row that stands for a row which is folded away, unless the filter has found that.
func (b *placedBox) visibleRow(row int) int {
	if _, passes := slices.BinarySearch(b.list.passed, row); passes {
		return row
	}
	return b.list.foldOf[row]
}

// foldedInto lists the rows that a row stands for at the moment.
func (b *placedBox) foldedInto(fold int) (rows []int) {
	for i := fold + 1; i < len(b.Rows) && !b.Rows[i].isGroup(); i++ {
		if b.visibleRow(i) == fold {
			rows = append(rows, i)
		}
	}
	return rows
}

// foldRow draws the row that shows or hides the foldable rows. It takes on the marks of those that it hides.
func (p *painter) foldRow(b *placedBox, i int) {
	g, r, s := p.graph, b.row(i), b.rowShape(i)
	var linked linkedPins
	var marked []int
	fill := p.rowFill(b.Rows[i], Pin{b.ID, i})
	for _, row := range b.foldedInto(i) {
		linked = linkedPins{linked.in || b.linked[row].in, linked.out || b.linked[row].out}
		if pin := (Pin{b.ID, row}); g.highlight.Rows[pin] || g.selected.pins[pin] {
			marked, fill = append(marked, row), p.rowFill(b.Rows[row], pin)
		}
	}
	if fill != nil {
		p.rect(r, style{fill: fill})
	}
	inner := r.grow(-padding, 0)
	inner.right -= b.shape.barRoom()
	p.arrow(fyne.NewPos(inner.left+4, r.center().Y), b.Unfolded, p.colors.muted)
	label, textColor := s.label.text, p.colors.muted
	inner.left = r.left + s.labelLeft
	if marked != nil {
		label, textColor = textFont.fit(b.labelsOf(marked), inner.width()).text, p.colors.text
	}
	p.text(inner, label, textFont, textColor, fyne.TextAlignLeading)
	if linked.in {
		p.gatheredPin(b, i, SideIn, true)
	}
	if b.Rows[i].Out {
		p.gatheredPin(b, i, SideOut, linked.out)
	}
}

// labelsOf joins the labels of the first few of some rows.
func (b *Box) labelsOf(rows []int) string {
	const most = 40
	var labels []string
	for _, row := range rows[:min(len(rows), most)] {
		if row < len(b.Rows) {
			labels = append(labels, b.Rows[row].Label)
		}
	}
	if len(rows) > most {
		labels = append(labels, ellipsis)
	}
	return strings.Join(slices.Compact(labels), ", ")
}
