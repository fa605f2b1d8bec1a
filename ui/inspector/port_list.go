package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// wideNode is the number of ports from which their list has a filter.
const wideNode = 12

// portList is a list whose arrow keys move the selection, so that Delete removes the highlighted port.
type portList struct {
	widget.List
	page *portsPage
}

func newPortList(p *portsPage) *portList {
	l := &portList{page: p}
	l.Length, l.HideSeparators = func() int { return len(p.items) }, true
	l.CreateItem = func() fyne.CanvasObject { return newPortRow(p) }
	l.UpdateItem = func(index widget.ListItemID, row fyne.CanvasObject) { row.(*portRow).display(p.items[index]) }
	l.OnSelected = func(index widget.ListItemID) {
		if p.items[index] != p.chosen {
			p.choose(p.items[index])
		}
	}
	l.ExtendBaseWidget(l)
	return l
}

// FocusGained draws no highlight of the list's own, which would be on another row than the chosen one.
// It reports the chosen port, because the list tells of no click on a row that is selected already.
func (l *portList) FocusGained() {
	if at := l.page.chosen; at != noItem && !at.heading {
		l.page.OnPort(at.PortID)
	}
}

func (l *portList) TypedKey(event *fyne.KeyEvent) {
	p := l.page
	steps := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -rowsInView, fyne.KeyPageDown: rowsInView,
		fyne.KeyHome: -len(p.items), fyne.KeyEnd: len(p.items),
	}
	if step := steps[event.Name]; step != 0 && len(p.items) > 0 {
		p.choose(p.items[min(max(slices.Index(p.items, p.chosen)+step, 0), len(p.items)-1)])
	} else if event.Name == fyne.KeyDelete {
		p.removeChosen()
	}
	shortcut.PassToWindow(l, event)
}

// listItems lists the headings, the ports that pass the filter, and kept, which is being edited.
func (p *portsPage) listItems(kept item) {
	node, query, total := p.current(), syntax.Fold(strings.TrimSpace(p.filter.Text)), 0
	p.items = p.items[:0]
	for _, section := range sectionsOf(node) {
		if p.editor.section != nil {
			p.items = append(p.items, item{model.PortID{Section: section}, true})
		}
		ports := node.List(section).Ports
		if ports == nil {
			continue
		}
		total += len(*ports)
		for index, port := range *ports {
			at := item{PortID: model.PortID{Section: section, Index: index}}
			if query == "" || at == kept || strings.Contains(syntax.Fold(port.Name+"\n"+port.Expr), query) {
				p.items = append(p.items, at)
			}
		}
	}
	form.SetVisible(p.filter, total >= wideNode || p.filter.Text != "")
}

// refilter selects the first port that passes the filter, unless the chosen one does.
func (p *portsPage) refilter() {
	p.listItems(noItem)
	first := slices.IndexFunc(p.items, func(at item) bool { return !at.heading })
	switch {
	case slices.Contains(p.items, p.chosen):
	case first >= 0:
		p.show(p.items[first])
	default:
		p.show(noItem)
	}
	p.list.UnselectAll()
	p.list.ScrollToTop()
	p.sync()
}
