package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"

	"mapwright/canvas"
	"mapwright/ui/shortcut"
)

// countedUser counts gestures: a click, a key, a shortcut, or the text of one field with the Enter that ends it.
// It can type only where the focus is, so no field is reached for free.
type countedUser struct {
	user     *user
	gestures int
}

func (c *countedUser) press(label string) {
	c.gestures++
	c.user.press(label)
}

func (c *countedUser) key(name fyne.KeyName) {
	c.gestures++
	c.user.key(name)
}

func (c *countedUser) shortcut(key fyne.KeyName) {
	c.gestures++
	c.user.pressShortcut(shortcut.Control(key))
}

func (c *countedUser) paste(text string) {
	c.gestures++
	c.user.pasteText(text)
}

// write counts each Enter, also one in an empty field, and any text after the last.
func (c *countedUser) write(text string) {
	c.gestures += len(slices.Collect(strings.Lines(text)))
	c.user.write(text)
}

// clickPort counts another click if the port must be unfolded first.
func (c *countedUser) clickPort(name string, modifier fyne.KeyModifier) {
	u := c.user
	node, _, _ := strings.Cut(name, ".")
	before := u.editor.Mapping()
	folded := u.box(node)
	event := &desktop.MouseEvent{Button: desktop.MouseButtonPrimary, Modifier: modifier}
	event.Position = u.spot(name, canvas.SideOut)
	c.gestures++
	if before != u.editor.Mapping() || len(folded.Rows) != len(u.box(node).Rows) {
		c.gestures++
	}
	u.graph().MouseDown(event)
	u.graph().MouseUp(event)
	u.settle()
}

func TestRowsToColumnsTakesAtMost40Gestures(t *testing.T) {
	u := newMappingUser(t)
	path := u.create("marks.csv",
		"SUBJECT,MARKS\nJAVA,60\nORACLE,50\nINFORMATICA,78\nJAVA,45\nORACLE,55\nINFORMATICA,52\n")
	c := &countedUser{user: u}
	c.press("Choose a file")
	c.write(path + "\n")
	c.press("Expression")
	c.write("ID\n1\n" +
		"NEW_ID\nIIF(OLD_ID = 3, ID, OLD_ID + 1)\n" +
		"OLD_ID\nNEW_ID\n" +
		"SUBJECT_CONCAT\nIIF(NEW_ID = 1, SUBJECT, OLD_SUBJECT || ',' || SUBJECT)\n" +
		"OLD_SUBJECT\nSUBJECT_CONCAT\n" +
		"MARKS_CONCAT\nIIF(NEW_ID = 1, TO_CHAR(MARKS), OLD_MARKS || ',' || MARKS)\n" +
		"OLD_MARKS\nMARKS_CONCAT\n" +
		"O_NEW_ID\nNEW_ID\n" +
		"O_SUBJECT\nSUBJECT_CONCAT\n" +
		"O_MARKS\nMARKS_CONCAT\n")
	c.press("Filter")
	c.write("O_NEW_ID = 3")
	c.clickPort("FIL.O_SUBJECT", 0)
	c.clickPort("FIL.O_MARKS", fyne.KeyModifierShift)
	c.press("Normalizer")
	c.press("Expression")
	c.write("COL1\nSUBSTR(VALUE, 1, INSTR(VALUE, ',') - 1)\n" +
		"COL2\nSUBSTR(VALUE, INSTR(VALUE, ',') + 1, INSTR(VALUE, ',', 1, 2) - INSTR(VALUE, ',') - 1)\n" +
		"COL3\nSUBSTR(VALUE, INSTR(VALUE, ',', 1, 2) + 1)\n")
	c.clickPort("EXP2.COL1", 0)
	c.clickPort("EXP2.COL3", fyne.KeyModifierShift)
	c.shortcut(fyne.KeyT)
	c.write("marks.xlsx")

	t.Log(c.gestures, "gestures")
	assert.LessOrEqual(t, c.gestures, 40)
	assert.Equal(t, []string{
		"COL1|COL2|COL3", "JAVA|ORACLE|INFORMATICA", "60|50|78", "JAVA|ORACLE|INFORMATICA", "45|55|52",
	}, u.rows())
	assert.Empty(t, u.editor.Problems())
	assert.Equal(t, "marks.xlsx", u.field("File"))
}

func TestReverseWordsTakesAtMost50Gestures(t *testing.T) {
	u := newMappingUser(t)
	c := &countedUser{user: u}
	c.paste("word\nalmost\nbig\ndatastage\netl\nnavy\n")
	c.press("Transformer")
	c.key(fyne.KeyUp)
	c.write("link\n\n" +
		"scount\nLen(link.word)\n\n" +
		"@ITERATION <= scount\n" +
		"rev\nlink.word[scount + 1 - @ITERATION, 1]\n\n" +
		"lnk_pivot_out\n\n" +
		"word\n\nseq\n@ITERATION\nRevLetter\nrev\n")
	c.press("Transformer")
	c.key(fyne.KeyUp)
	c.write("\nword, seq\n" +
		"NumSavedRows\nSaveInputRecord()\n" +
		"IsBreak\nLastRowInGroup(lnk_pivot_out.word)\n" +
		"FinalWord\nIf IsBreak Then AddingWord : lnk_pivot_out.RevLetter Else \"\"\n" +
		"AddingWord\nIf IsBreak Then \"\" Else AddingWord : lnk_pivot_out.RevLetter\n" +
		"NumRows\nIf IsBreak Then NumSavedRows Else 0\n\n" +
		"@ITERATION <= NumRows\n\n" +
		"\n@ITERATION = 1\n" +
		"reversed\nFinalWord\n")
	c.shortcut(fyne.KeyT)
	c.write("reversed.csv")

	t.Log(c.gestures, "gestures")
	assert.LessOrEqual(t, c.gestures, 50)
	assert.Equal(t, []string{"reversed", "tsomla", "gib", "egatsatad", "lte", "yvan"}, u.rows())
	assert.Empty(t, u.editor.Problems())
	assert.Equal(t, "reversed.csv", u.field("File"))
}
