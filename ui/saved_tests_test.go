package ui

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/canvas"
	"mapwright/cli"
	"mapwright/ui/shortcut"
)

// differences reads the lines under the headings of the tests' page, with | between the cells.
func (u *user) differences() (lines []string) {
	labels := visible[*widget.Label](u)
	for i, label := range labels {
		if strings.HasPrefix(label.Text, "TGT, row ") && !strings.Contains(label.Text, ":") {
			cells := []string{label.Text, labels[i+1].Text, labels[i+2].Text, labels[i+3].Text}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	slices.Sort(lines)
	return lines
}

// testOnCommandLine saves the mapping, and returns the exit status of "mapwright test" and what it prints.
func (u *user) testOnCommandLine() (status int, printed string) {
	u.menu("Save")
	var out strings.Builder
	return cli.Execute([]string{"test", u.editor.Path()}, &out, &out, nil), out.String()
}

func TestExamplesShowTheirTestsFailingAndAccepted(t *testing.T) {
	for title, c := range map[string]struct {
		click, field, text string
		holds, verdict     string
		differences        []string
	}{
		"Split text": {
			"SPLIT.OUT_DOMAIN", "Expression", "SUBSTR(EMAIL, 7)", `Reads 3 rows from "SRC". Expects 3 rows in "TGT".`,
			"1 cell differs",
			[]string{`TGT, row 2|DOMAIN|"mail.example.org"|"ail.example.org"`},
		},
		"One file for each state": {
			"FLAG.NEW_FILE_FLAG", "Expression", "IIF(ID = 2, 'Y', 'N')",
			`Reads 5 rows from "SRC". Expects 5 rows in "TGT".`, "2 cells differ",
			[]string{
				`TGT, row 3|FileName|"Customer_Master_NY.csv"|"Customer_Master_CA.csv"`,
				`TGT, row 4|FileName|"Customer_Master_NY.csv"|"Customer_Master_CA.csv"`,
			},
		},
		"Rows to columns": {
			"THIRD", "Condition", "O_MARKS = '45,55,52'", `Reads 6 rows from "SRC". Expects 4 rows in "TGT".`,
			"2 rows are missing",
			[]string{
				`TGT, row 2|whole row|"60", "50", "78"|missing`,
				`TGT, row 3|whole row|"JAVA", "ORACLE", "INFORMATICA"|missing`,
			},
		},
		"Reverse words": {
			"LETTERS.scount", "Expression", "If link.word = 'big' Then 2 Else Len(link.word)",
			`Reads 5 rows from "SRC". Expects 5 rows in "TGT".`,
			"1 cell differs", []string{`TGT, row 2|reversed|"gib"|"ib"`},
		},
	} {
		t.Run(title, func(t *testing.T) {
			u := newUser(t)
			u.press(title)
			u.saveAs("m.json")
			shipped := u.editor.Mapping().Tests[0]
			u.press("Tests")
			assert.Contains(t, u.words(), "Passes.")
			u.press("Delete the test")
			assert.Contains(t, u.words(), "A test saves the rows")
			u.press("Save preview as test")
			assert.Contains(t, u.words(), c.holds)
			assert.Contains(t, u.words(), "anyone who has the file can read them")
			u.fill("Test name", shipped.Name)
			assert.Equal(t, shipped, u.editor.Mapping().Tests[0])

			u.touch(c.click)
			u.fill(c.field, c.text)
			find[*widget.Button](u, "Tests (1)")
			u.press("1 failing test")
			assert.Contains(t, u.words(), "Fails: "+c.verdict+".")
			assert.Equal(t, c.differences, u.differences())
			status, printed := u.testOnCommandLine()
			assert.Equal(t, 1, status)
			assert.Equal(t, len(c.differences), strings.Count(printed, "TGT, row "))

			u.press("Accept new results")
			assert.Contains(t, u.words(), "Passes.")
			assert.NotContains(t, u.words(), "failing test")
			status, _ = u.testOnCommandLine()
			assert.Equal(t, 0, status)
			u.menu("Undo")
			assert.Equal(t, c.differences, u.differences())
		})
	}
}

// touch is click, but also for a variable, which has no pin.
func (u *user) touch(name string) {
	node, port, _ := strings.Cut(name, ".")
	box := u.box(node)
	row := slices.IndexFunc(box.Rows, func(row canvas.Row) bool { return row.Label == port })
	if row < 0 || box.Rows[row].Out {
		u.click(name)
		return
	}
	at, _ := u.graph().Locate(canvas.Pin{Box: box.ID, Row: row}, canvas.SideOut)
	u.clickAt(at.SubtractXY(30, 0))
}

func TestSavedTestKeepsThePreviewsSampleAndOutlivesItsFile(t *testing.T) {
	u := newMappingUser(t)
	file := "N\n"
	for n := range 150 {
		file += fmt.Sprintln(n)
	}
	u.source(file)
	u.pressShortcut(shortcut.ControlShift(fyne.KeyT))
	assert.Contains(t, u.words(), "No test was saved: the mapping has no target")

	u.drop("Target", "TGT")
	u.link("SRC", "TGT")
	u.press("Rows at TGT")
	u.choose("Sample", "First 100 rows")
	u.menu("Save Preview as Test")
	require.NoError(t, os.Remove(u.path("src.csv")))
	u.click("SRC")
	u.fill("Node name", "NUMBERS")
	assert.Contains(t, u.words(), "Passes.")
	assert.Contains(t, u.words(), `Reads 100 rows from "NUMBERS". Expects 100 rows in "TGT".`)
}

func TestSavedTestsShowErrorsAndNewColumns(t *testing.T) {
	u := newSavedUser(t)
	u.menu("Save Preview as Test")
	u.fill("Test name", "Phones and domains")
	assert.Contains(t, u.words(), "Another test has this name")

	u.click("SPLIT.OUT_DOMAIN")
	u.fill("Expression", "ABORT('enough')")
	u.press("2 failing tests")
	assert.Contains(t, u.words(), "SPLIT.OUT_DOMAIN, line 1 of the test's SRC: enough")
	assert.True(t, find[*widget.Button](u, "Accept new results").Disabled())

	u.menu("Undo")
	u.link("SPLIT.OUT_AREA_CODE", "TGT")
	assert.Equal(t, `TGT, row 1|OUT_AREA_CODE|NULL|"209"`, u.differences()[0])
	u.press("Accept new results")
	u.press("Tests (1)")
	assert.Equal(t, "Phones and domains", u.field("Test name"), "the tab turns to the one that still fails")
}
