package datapane

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/model"
	"mapwright/model/columnedit"
	"mapwright/ui/form"
)

const (
	// listedColumns is the most other columns that a submenu lists. The new node's form has the rest.
	listedColumns = 16
	// mostPivotColumns keeps a pivot by a key or an amount from being offered.
	mostPivotColumns = 100
)

// rowItems are the items that make fewer rows.
func (m *columnMenu) rowItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		submenu("Remove Duplicates",
			m.item("Rows That Are Equal in All Columns", m.RemoveDuplicates(true)),
			m.item("Rows With the Same "+shortName(m.Name), m.RemoveDuplicates(false))),
		submenu("Group and Total", m.totalItems()...),
		m.pivotItem(),
	}
}

// others names the first of the other columns whose type is wanted.
func (m *columnMenu) others(wanted func(model.Base) bool) (names []string) {
	for index, c := range m.table.Columns {
		column, ok := m.columnAt(index)
		if ok && index != m.index && wanted(c.Type.Base) && len(names) < listedColumns {
			names = append(names, column.Name)
		}
	}
	return names
}

func (m *columnMenu) totalItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{m.item("Count the Rows", m.Total())}
	for _, name := range m.others(model.Base.IsNumber) {
		items = append(items, m.item("Sum of "+shortName(name), m.Total(name)))
	}
	return items
}

func (m *columnMenu) pivotItem() *fyne.MenuItem {
	table, label := columnedit.Crosstab{Period: model.UsualPeriod(model.Type{Base: m.base})}, "Pivot by This Column"
	if table.Period == model.ByMonth {
		label = "Pivot by Month"
	}
	table.Values = m.all.PivotValues(m.index, table.Period, mostPivotColumns+1)
	if len(table.Values) > mostPivotColumns {
		return submenu(fmt.Sprintf("%s (over %s)", label, form.Plural(mostPivotColumns, "value")))
	}
	if len(table.Values) == 0 {
		return submenu(label)
	}
	items := []*fyne.MenuItem{submenu("Count the Rows", m.pivotRowItems(table)...)}
	for _, table.Summed = range m.others(model.Base.IsNumber) {
		items = append(items, submenu("Sum of "+shortName(table.Summed), m.pivotRowItems(table)...))
	}
	return submenu(label, items...)
}

// pivotRowItems choose what the rows of a pivot stand for.
func (m *columnMenu) pivotRowItems(table columnedit.Crosstab) []*fyne.MenuItem {
	items := []*fyne.MenuItem{m.item("In One Row", m.Pivot(table))}
	names := m.others(func(model.Base) bool { return true })
	for _, table.GroupBy = range slices.DeleteFunc(names, func(name string) bool { return name == table.Summed }) {
		items = append(items, m.item("For Each "+shortName(table.GroupBy), m.Pivot(table)))
	}
	return items
}
