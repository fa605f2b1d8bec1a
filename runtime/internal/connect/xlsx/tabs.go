package xlsx

import (
	"slices"
	"strconv"

	"github.com/beevik/etree"
)

// tabPlace returns a sheet's place among the tabs, by which views and local names refer to it.
func (t *targetBook) tabPlace(sheet worksheet) int {
	return slices.IndexFunc(t.section("sheets").ChildElements(), func(tab *etree.Element) bool {
		return tab.SelectAttrValue("name", "") == sheet.name
	})
}

// removeTab removes a sheet, and renumbers what refers to the later ones by their place.
func (t *targetBook) removeTab(sheet worksheet) {
	place := t.tabPlace(sheet)
	if place < 0 {
		return
	}
	t.section("sheets").ChildElements()[place].Remove()
	for id, link := range t.links {
		if link.target == sheet.part {
			t.unlink(id)
		}
	}
	t.removeLocalNames(place, "")
	elements := append(t.root.FindElements("definedNames/definedName"),
		t.root.FindElements("bookViews/workbookView")...)
	for _, element := range elements {
		for _, attribute := range []string{"localSheetId", "activeTab", "firstSheet"} {
			if at := numberAttribute(element, attribute); at >= place {
				element.CreateAttr(attribute, strconv.Itoa(max(at-1, 0)))
			}
		}
	}
}

// removeLocalNames removes that defined name of the sheet at a place, or for "" all of them.
func (t *targetBook) removeLocalNames(place int, name string) {
	names := t.root.SelectElement("definedNames")
	if names == nil || place < 0 {
		return
	}
	removeElements(names, func(e *etree.Element) bool {
		return numberAttribute(e, "localSheetId") == place && (name == "" || e.SelectAttrValue("name", "") == name)
	})
	if len(names.ChildElements()) == 0 {
		names.Remove()
	}
}

// unlink removes a part that the workbook links to.
func (t *targetBook) unlink(id string) {
	t.edit.omit(t.links[id].target)
	removeElements(t.rootLinks, func(e *etree.Element) bool { return e.SelectAttrValue("Id", "") == id })
}
