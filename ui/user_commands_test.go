package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/require"

	"mapwright/canvas"
)

// clipboardKey gives a standard shortcut to the window, as the real driver does when the canvas has the focus.
func (u *user) clipboardKey(shortcut fyne.Shortcut) {
	u.typedClipboardKey(shortcut)
	u.settle()
}

func (u *user) pasteText(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	u.clipboardKey(&fyne.ShortcutPaste{})
}

func (u *user) dropFiles(at fyne.Position, paths ...string) {
	var items []fyne.URI
	for _, path := range paths {
		items = append(items, storage.NewFileURI(path))
	}
	u.dropped(at, items)
	u.settle()
}

// alsoClick is click with Ctrl held.
func (u *user) alsoClick(name string) {
	event := mouseAt(u.spot(name, canvas.SideOut))
	event.Modifier = fyne.KeyModifierControl
	u.graph().MouseDown(event)
	u.graph().MouseUp(event)
	u.settle()
}

func (u *user) pointAt(at fyne.Position) {
	u.graph().MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}})
}

// between returns the middle of the link between two pins.
func (u *user) between(from, to string) fyne.Position {
	sum := u.spot(from, canvas.SideOut).Add(u.spot(to, canvas.SideIn))
	return fyne.NewPos(sum.X/2, sum.Y/2)
}

// rightClick returns the labels of the menu that opens, which stays open.
func (u *user) rightClick(at fyne.Position) (labels []string) {
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(u.graph())
	u.graph().TappedSecondary(&fyne.PointEvent{Position: at, AbsolutePosition: origin.Add(at)})
	for _, item := range u.editor.diagram.MenuAt(origin.Add(at)).Items {
		if !item.IsSeparator {
			labels = append(labels, item.Label)
		}
	}
	return labels
}

// fromMenuAt right-clicks, and chooses an item, or with a second label one of a submenu.
func (u *user) fromMenuAt(at fyne.Position, labels ...string) {
	u.t.Helper()
	u.rightClick(at)
	visible[*widget.PopUpMenu](u)[0].Dismiss()
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(u.graph())
	item := &fyne.MenuItem{ChildMenu: u.editor.diagram.MenuAt(origin.Add(at))}
	for _, label := range labels {
		i := slices.IndexFunc(item.ChildMenu.Items, func(each *fyne.MenuItem) bool { return each.Label == label })
		require.GreaterOrEqual(u.t, i, 0, "no item reads %q", label)
		item = item.ChildMenu.Items[i]
	}
	item.Action()
	u.settle()
}

func (u *user) nodeNames() (names []string) {
	for _, node := range u.editor.Mapping().Nodes {
		names = append(names, node.Name)
	}
	return names
}

func (u *user) requireNoneCovered() {
	u.t.Helper()
	boxes := u.graph().Scene().Boxes
	for i, a := range boxes {
		for _, b := range boxes[:i] {
			aEnd, bEnd := a.At.Add(canvas.BoxSize(a)), b.At.Add(canvas.BoxSize(b))
			require.False(u.t, a.At.X < bEnd.X && b.At.X < aEnd.X && a.At.Y < bEnd.Y && b.At.Y < aEnd.Y, "%s covers %s",
				a.Title, b.Title)
		}
	}
}
