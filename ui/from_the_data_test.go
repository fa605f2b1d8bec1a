package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mapwright/ui/workspace"
)

// This test follows docs/guide/from-the-data.md.
func TestMessyOrdersBecomeAWorkbookWithNoFormulaTyped(t *testing.T) {
	u := newMappingUser(t)
	dropExample := func(name string, at fyne.Position) {
		content, err := os.ReadFile(filepath.Join("..", "docs", "guide", "examples", name))
		require.NoError(t, err)
		corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(u.graph())
		u.dropFiles(corner.Add(at), u.create(name, string(content)))
	}
	dropExample("orders_q1.csv", fyne.NewPos(60, 60))
	u.onColumn("Order", "Remove Duplicates", "Rows That Are Equal in All Columns")
	assert.Len(t, u.rows(), 1+7)

	u.press("Joiner")
	dropExample("customer_names.csv", fyne.NewPos(300, 400))
	u.link("CUSTOMER_NAMES", "JNR")
	u.press("Condition")
	assert.Equal(t, []string{"1 only in master", "6 match", "1 only in detail"}, u.vennWords())
	u.tapVenn(workspace.DetailOnly)
	assert.Equal(t, []string{"1002|c2·|2025-01-17|80.00||"}, u.rows()[1:])
	u.press("Make them match")
	assert.Len(t, u.rows(), 1+7)

	u.onColumn("Date", "Pivot by Month", `Sum of "Amount"`, `For Each "Name"`)
	u.menu("Make Target")
	u.fill("File", "by_month.xlsx")
	u.press("Run")
	u.write(u.path("by_month.json") + "\n")
	u.requireNoneCovered()

	book, err := excelize.OpenFile(u.path("by_month.xlsx"))
	require.NoError(t, err)
	cells, err := book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"Name", "2025-01", "2025-02", "2025-03"},
		{"Ana Silva", "1200.5", "99.9", "50"},
		{"Bo Li", "80", "", "310"},
		{"Chidi Okafor", "", "15.25"},
	}, cells)
	assert.NoError(t, book.Close())
}
