package picker

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"mapwright/ui/form"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

var (
	_ desktop.Mouseable   = (*row)(nil)
	_ fyne.DoubleTappable = (*row)(nil)
)

const dateLayout = "2006-01-02 15:04"

// row shows one entry of the list.
type row struct {
	widget.BaseWidget
	picker           *picker
	index            int
	icon             *widget.Icon
	name, size, date *widget.Label
}

func newRow(p *picker) *row {
	r := &row{
		picker: p,
		icon:   widget.NewIcon(nil),
		name:   &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		size:   &widget.Label{Alignment: fyne.TextAlignTrailing, Importance: widget.LowImportance},
		date:   &widget.Label{Alignment: fyne.TextAlignTrailing, Importance: widget.LowImportance, Text: dateLayout},
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	details := container.NewGridWrap(r.date.MinSize().AddWidthHeight(margin, 0), r.date)
	return widget.NewSimpleRenderer(
		container.NewBorder(nil, nil, container.NewPadded(r.icon), container.NewHBox(r.size, details), r.name))
}

func (r *row) show(index int) {
	entry := r.picker.listed[index]
	icon, size, date := theme.FileIcon(), "", ""
	if info := r.picker.folder.info(entry); info != nil {
		size, date = humanize.Bytes(uint64(info.Size())), info.ModTime().Format(dateLayout)
	}
	if entry.isFolder {
		icon, size = theme.NewPrimaryThemedResource(theme.FolderIcon()), ""
	}
	r.index, r.icon.Resource = index, icon
	// A line break is legal in a name, and would spill over the rows below.
	r.name.Text, r.size.Text, r.date.Text = strings.ReplaceAll(entry.name, "\n", " "), size, date
	r.Refresh()
}

// MouseDown selects at once: Fyne holds a tap back until it is sure that no second one follows.
func (r *row) MouseDown(*desktop.MouseEvent) {
	r.picker.focusName()
	r.picker.selectEntry(r.index)
}

func (r *row) MouseUp(*desktop.MouseEvent) {}

func (r *row) DoubleTapped(*fyne.PointEvent) {
	r.MouseDown(nil)
	r.picker.accept()
}

// summary counts the listed entries, and those of the total that the filter hides.
func summary(listed []*entry, total int) string {
	folders := 0
	for _, entry := range listed {
		if entry.isFolder {
			folders++
		}
	}
	text := form.Plural(folders, "folder") + ", " + form.Plural(len(listed)-folders, "file")
	if hidden := total - len(listed); hidden > 0 {
		text += fmt.Sprintf(" (%d more under All files)", hidden)
	}
	return text
}
