package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"

	"mapwright/ui/form"
)

type profileSheet interface {
	labelled
	fyne.Widget
	desktop.Hoverable
}

// profiles reads the lines that are drawn, with | between the fields, and without the headings.
func (u *user) profiles() (lines []string) {
	u.t.Helper()
	var top float32
	for _, object := range test.WidgetRenderer(find[profileSheet](u, "Column profiles")).Objects() {
		if text, ok := object.(*draw.Text); ok && text.Position().Y == top {
			lines[len(lines)-1] += "|" + text.Text
		} else if ok {
			lines, top = append(lines, text.Text), text.Position().Y
		}
	}
	return lines[:max(len(lines)-1, 0)]
}

// pointAtBar counts the bars through all the lines, and from the last for a negative index.
func (u *user) pointAtBar(index int) {
	sheet := find[profileSheet](u, "Column profiles")
	sheet.MouseOut()
	var bars []fyne.Position
	for _, object := range test.WidgetRenderer(sheet).Objects() {
		if bar, ok := object.(*draw.Rectangle); ok && bar.FillColor == theme.Color(theme.ColorNamePrimary) {
			bars = append(bars, bar.Position().AddXY(1, 1))
		}
	}
	sheet.MouseMoved(mouseAt(bars[(index+len(bars))%len(bars)]))
}

func TestProfilesOfTheExamples(t *testing.T) {
	for _, c := range []struct {
		example, node, scope, line, lastBar string
	}{
		{
			"Split text", "TGT", "3 rows at TGT, contacts.csv.",
			"DOMAIN|string|1 (33%)|0|2|example.com|mail.example.org", `"DOMAIN" is mail.example.org in 1 row (33%)`,
		},
		{
			"Rows to columns", "GATHER", "6 rows at GATHER.", "NEW_ID|bigint|0|0|3|1|3",
			`"O_MARKS" is 60,50,78 in 1 row (17%)`,
		},
		{
			"One file for each state", "SORT", "5 rows at SORT.", "STATE|string|0|0|3|CA|TX",
			`"STATE" is TX in 1 row (20%)`,
		},
		{
			"Reverse words", "LETTERS", "25 rows at LETTERS, lnk_pivot_out.", "seq|bigint|0|0|9|1|9",
			`"RevLetter" is o in 1 row (4%)`,
		},
	} {
		t.Run(c.example, func(t *testing.T) {
			u := newUser(t)
			u.press(c.example)
			u.click(c.node)
			u.press("Profile")
			assert.Contains(t, u.profiles(), c.line)
			assert.Contains(t, u.words(), c.scope)
			u.pointAtBar(-1)
			assert.Contains(t, u.words(), c.lastBar)
		})
	}
}

func TestTheProfileFollowsTheOutputAndTheEdits(t *testing.T) {
	u := newUser(t)
	u.press("One file for each state")
	u.press("Profile")
	u.click("TGT")
	u.choose("Profiled output", "Customer_Master_NY.csv")
	assert.Equal(t, []string{
		"ID|integer|0|0|2|1|4", "NAME|string|0|0|2|Harbor Foods|Hudson Print", "STATE|string|0|0|1|NY|NY",
	}, u.profiles())

	u.click("FLAG.NEW_FILE_FLAG")
	u.fill("Expression", "IIF(ID = 1, ERROR('no'), '')")
	assert.Contains(t, u.profiles(), "NEW_FILE_FLAG|string|0|1|1|''|''")
	assert.Contains(t, u.words(), "4 rows at FLAG. The profile does not include 1 failed row.")
	u.clickAt(fyne.NewPos(5, 5))
	assert.Empty(t, u.profiles())
	assert.Contains(t, u.words(), "Select a node to see a profile")
}

func TestAWideProfileDrawsWhatIsInViewAndSaysThatItIsASample(t *testing.T) {
	const columns = 60
	var file strings.Builder
	for column := range columns {
		fmt.Fprintf(&file, "C%d,", column)
	}
	file.WriteString("LAST\n")
	for row := range 1100 {
		fmt.Fprintf(&file, "%s%d\n", strings.Repeat("x,", columns), row+1)
	}
	u := newMappingUser(t)
	u.source(file.String())
	u.menu("Find…")
	u.write("C55\n")
	u.press("Profile")
	assert.Contains(t, u.profiles(), "C55|string|0|0|1|x|x")
	assert.Less(t, len(u.profiles()), columns/2)
	assert.Contains(t, u.words(), "1,000 rows at SRC. Only a sample of the source was read.")

	find[*form.Entry](u, "Find in rows").SetText("last")
	assert.Regexp(t, `LAST\|\w+\|0\|0\|1,000\|1\|1000`, u.profiles())
	u.pointAtBar(-1)
	assert.Contains(t, u.words(), `"LAST" is 925 to 1000 in 76 rows (8%)`)
}
