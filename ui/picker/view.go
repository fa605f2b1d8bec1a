package picker

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const margin = 10

// preferredSize shrinks to fit a smaller window.
var preferredSize = fyne.NewSize(760, 520)

// view is the picker's widgets.
type view struct {
	popUp           *widget.PopUp
	path            *pathLabel
	up, action      *button
	list            *list
	name, newFolder *field
	newFolderRow    *fyne.Container
	allFiles        *check
	message         *widget.Label
}

func (p *picker) build(places []place) {
	p.list = p.newList()
	title := &widget.Label{Text: p.Title, SizeName: theme.SizeNameSubHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	browser := container.NewBorder(p.buildToolbar(), nil, nil, nil, p.list)
	content := container.NewBorder(title, p.buildFooter(), p.buildPlaces(places), nil, browser)
	padded := container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), content)
	p.popUp = widget.NewModalPopUp(padded, p.canvas)
	p.popUp.Resize(preferredSize)
}

func (p *picker) buildPlaces(places []place) fyne.CanvasObject {
	buttons := container.NewVBox()
	for _, place := range places {
		b := p.newButton(place.name, theme.Icon(place.icon), func() { p.enter(place.path) })
		b.Alignment, b.Importance = widget.ButtonAlignLeading, widget.LowImportance
		buttons.Add(b)
	}
	return container.NewHBox(container.NewVScroll(buttons), widget.NewSeparator())
}

func (p *picker) buildToolbar() fyne.CanvasObject {
	p.up = p.newButton("Up", theme.MoveUpIcon(), func() { p.enter(filepath.Dir(p.folder.path)) })
	p.path = newPathLabel()
	p.newFolder = p.newField("Name of the new folder", p.createFolder)
	p.newFolderRow = container.NewBorder(nil, nil, nil, p.newButton("Create", nil, p.createFolder), p.newFolder)
	p.newFolderRow.Hide()
	startNewFolder := p.newButton("New folder", theme.FolderNewIcon(), p.startNewFolder)
	startNewFolder.Hidden = !p.saving
	return container.NewVBox(container.NewBorder(nil, nil, p.up, startNewFolder, p.path),
		p.newFolderRow, widget.NewSeparator())
}

func (p *picker) buildFooter() fyne.CanvasObject {
	p.name = p.newField("A name or a path", p.accept)
	p.name.OnChanged = p.nameTyped
	p.message = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	p.allFiles = p.newCheck("All files", p.relist)
	p.action = p.newButton(p.Action, nil, p.accept)
	return container.NewVBox(
		widget.NewSeparator(),
		container.NewBorder(nil, nil, widget.NewLabel("Name"), nil, p.name),
		p.message,
		container.NewHBox(p.allFiles, layout.NewSpacer(),
			container.NewGridWithRows(1, p.newButton("Cancel", nil, p.close), p.action)),
	)
}

func (p *picker) focusName() { p.canvas.Focus(p.name) }

// setName selects the text, so that typing replaces it.
func (v *view) setName(text string) {
	v.name.SetText(text)
	v.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (v *view) say(text string, importance widget.Importance) {
	v.message.Importance = importance
	v.message.SetText(text)
}

func (v *view) setAction(text string, importance widget.Importance) {
	v.action.Importance = importance
	v.action.SetText(text)
}

// pathLabel cuts a path that is too long at its start, since the end says where the user is.
type pathLabel struct {
	widget.Label
	path string
}

func newPathLabel() *pathLabel {
	l := &pathLabel{}
	l.ExtendBaseWidget(l)
	l.Truncation = fyne.TextTruncateClip
	return l
}

func (l *pathLabel) Resize(size fyne.Size) {
	l.Label.Resize(size)
	l.show(l.path)
}

func (l *pathLabel) show(path string) {
	l.path = path
	room := l.Size().Width - 2*theme.InnerPadding()
	text, rest := path, []rune(path)
	for len(rest) > 0 && fyne.MeasureText(text, theme.TextSize(), l.TextStyle).Width > room {
		rest = rest[1:]
		text = "…" + string(rest)
	}
	if text != l.Text {
		l.SetText(text)
	}
}
