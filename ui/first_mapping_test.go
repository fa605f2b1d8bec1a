package ui

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualsFirstMappingGivesWhatItPrints(t *testing.T) {
	page, err := os.ReadFile("../docs/guide/first-mapping.md")
	require.NoError(t, err)
	orders, err := os.ReadFile("../docs/guide/orders.csv")
	require.NoError(t, err)
	u := newMappingUser(t)
	typeAsPrinted := func(text string) {
		require.Contains(t, string(page), "`"+text+"`")
		u.write(text)
	}

	u.press("Choose a file")
	u.write(u.create("orders.csv", string(orders)) + "\n")

	u.onColumn("Region", "Change Case", "Proper Case")
	assert.Contains(t, u.canvasTexts(), "INITCAP(in_Region)")
	u.compute("Output", "Total", "")
	typeAsPrinted("Qty * Price")

	u.press("Filter")
	typeAsPrinted("Status = 'paid'")
	assert.Contains(t, u.words(), "Passes 5 of 8 rows")
	u.searchIn("Find in rows", "1004")
	u.menu("Follow This Row")
	assert.Contains(t, u.answer(), "'paid '")
	u.press("Back to the node's settings")
	u.fill("Condition", "")
	typeAsPrinted("RTRIM(Status) = 'paid'")

	u.onColumn("Region", "Group and Total", `Sum of "Total"`)

	u.press("Target")
	typeAsPrinted("totals.csv")
	u.press("Run")
	u.write("totals.json\n")
	assert.Equal(t, regexp.MustCompile("(?s)```csv\n(.*?)```").FindStringSubmatch(string(page))[1],
		u.read("totals.csv"))
}
