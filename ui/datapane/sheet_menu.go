package datapane

import (
	"fyne.io/fyne/v2"

	"mapwright/model"
	"mapwright/ui/workspace"
)

// arrowWidth is the room at the right of a heading for the arrow that opens its menu.
const arrowWidth = 22

// TappedSecondary opens the menu of a cell or a heading.
func (s *sheet) TappedSecondary(event *fyne.PointEvent) {
	g, where := s.grid, s.pressAt(event.Position)
	id := g.cellAt(event.Position)
	if where.onHeadings || g.data.Len() == 0 {
		id.row = -1
	}
	if where.onNumbers {
		id.column = -1
	}
	g.openMenu(id, event.AbsolutePosition)
}

// Tapped opens a heading's menu if the tap is on its arrow.
func (s *sheet) Tapped(event *fyne.PointEvent) {
	g, where := s.grid, s.pressAt(event.Position)
	column := g.cellAt(event.Position).column
	if !where.onHeadings || where.onNumbers || where.edge >= 0 || !g.hasArrow(column) {
		return
	}
	if fromRight := g.edges[column+1] - event.Position.X; 0 < fromRight && fromRight <= arrowWidth+edgeReach {
		s.openMenuAbove(cellID{-1, column})
	}
}

// hasArrow is true of the columns that leave the node, which are those that a menu can change.
func (g *Grid) hasArrow(column int) bool {
	return column < len(g.data.Columns) && g.data.Columns[column].Role == model.Through
}

func (s *sheet) openMenuAtCursor() {
	g := s.grid
	g.moveTo(g.cursor, false)
	id := g.cursor
	if g.data.Len() == 0 {
		id.row = -1
	}
	s.openMenuAbove(id)
}

func (s *sheet) openMenuAbove(id cellID) {
	g := s.grid
	in := fyne.NewPos(max(g.edges[id.column]-g.scroll.Offset.X, 0), 0)
	if id.row >= 0 {
		in.Y = headerHeight() + float32(id.row)*rowHeight() - g.scroll.Offset.Y
	}
	g.openMenu(id, fyne.CurrentApp().Driver().AbsolutePositionForObject(g).Add(in))
}

// standardItems are the groups of items that change nothing.
func (s *sheet) standardItems(onRow bool) [][]*fyne.MenuItem {
	clipboard := fyne.CurrentApp().Clipboard()
	copying := []*fyne.MenuItem{
		fyne.NewMenuItem("Copy", func() { s.grid.copyTo(clipboard, false) }),
		fyne.NewMenuItem("Copy with Column Names", func() { s.grid.copyTo(clipboard, true) }),
	}
	if !onRow {
		return [][]*fyne.MenuItem{copying}
	}
	return [][]*fyne.MenuItem{
		{
			fyne.NewMenuItem("Explain This Cell", func() { s.grid.picked(workspace.PickedCell) }),
			fyne.NewMenuItem("Follow This Row", func() { s.grid.picked(workspace.PickedRow) }),
		},
		append(copying, fyne.NewMenuItem("Select All", func() { s.TypedShortcut(&fyne.ShortcutSelectAll{}) })),
	}
}

// menuOf puts separators between the groups that have items.
func menuOf(groups ...[]*fyne.MenuItem) *fyne.Menu {
	menu := &fyne.Menu{}
	for _, group := range groups {
		if len(group) > 0 && len(menu.Items) > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		menu.Items = append(menu.Items, group...)
	}
	return menu
}
