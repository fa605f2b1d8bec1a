package datapane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
)

// Page is one of the pane's tabs.
type Page struct {
	// OnShow is called when the page is shown.
	OnShow func()

	pane    *Pane
	tab     *widget.Button
	content fyne.CanvasObject
	// aboutRows keeps the rows' counts and controls beside the tabs.
	aboutRows bool
}

// AddPage adds a tab after the others.
func (p *Pane) AddPage(title string, content fyne.CanvasObject) *Page {
	page := &Page{OnShow: func() {}, pane: p, content: content}
	page.tab = &widget.Button{Text: title, Importance: widget.LowImportance, OnTapped: page.Show}
	content.Hide()
	p.pages = append(p.pages, page)
	p.tabs.Add(page.tab)
	p.body.Add(content)
	return page
}

// Show opens the page.
func (page *Page) Show() {
	page.pane.OnPage()
	page.open()
}

// SetListed shows or hides the page's tab. Opening the page shows it again.
func (page *Page) SetListed(listed bool) {
	if listed == page.tab.Visible() {
		return
	}
	form.SetVisible(page.tab, listed)
	if !listed {
		page.Leave()
	}
	page.pane.relayoutBar()
}

// Leave goes back to the rows if the page is open. A collapsed pane stays so.
func (page *Page) Leave() {
	if page.Shown() {
		page.pane.rowsPage.open()
	}
}

func (page *Page) open() {
	p := page.pane
	page.tab.Show()
	for _, each := range p.pages {
		each.tab.Importance = widget.LowImportance
		if each == page {
			each.tab.Importance = widget.MediumImportance
		}
		form.SetVisible(each.content, each == page)
	}
	form.SetVisible(p.controls, page.aboutRows)
	page.OnShow()
	p.Refresh()
}

// Shown reports whether the page is open.
func (page *Page) Shown() bool { return page.content.Visible() }

// Retitle changes the page's tab. The icon may be nil.
func (page *Page) Retitle(title string, icon fyne.Resource) {
	if page.tab.Text != title || page.tab.Icon != icon {
		page.tab.Icon = icon
		page.tab.SetText(title)
		page.pane.relayoutBar()
	}
}

func (p *Pane) relayoutBar() {
	p.tabs.Refresh()
	p.Layout.Layout(p.Objects, p.Size())
}
