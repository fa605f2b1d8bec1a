package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypingAddsANodeAfterTheSelectedOne(t *testing.T) {
	u := newPastedUser(t)
	u.write("FIL_BIG")
	assert.Contains(t, u.words(), `Gets 3 ports of "SRC"`)
	u.write("\n")
	assert.Equal(t, []string{"SRC.ID>FIL_BIG.ID", "SRC.CITY>FIL_BIG.CITY", "SRC.ZIP>FIL_BIG.ZIP"}, u.links())
	assert.Greater(t, u.box("FIL_BIG").At.X, u.box("SRC").At.X)

	assert.Equal(t, "Condition", u.focusedLabel())
	u.key(fyne.KeyEscape)
	u.write("seq\n")
	assert.Contains(t, u.links(), "SEQ.NEXTVAL>FIL_BIG.NEXTVAL")
	u.click("SRC")
	u.write("router\n")
	u.requireNoneCovered()
	u.menu("Undo")
	assert.Equal(t, []string{"SRC", "FIL_BIG", "SEQ"}, u.nodeNames())
}

func TestTheQuickAddTakesArrowsClicksAndEscape(t *testing.T) {
	u := newMappingUser(t)
	u.settle()
	u.write("zzz\n")
	assert.Contains(t, u.words(), "No kind of node")
	u.key(fyne.KeyEscape)
	assert.NotContains(t, u.words(), "No kind of node")

	u.write(" ")
	u.key(fyne.KeyDown)
	u.write("\nr")
	u.pick("Rank")
	assert.Equal(t, []string{"TGT", "RNK"}, u.nodeNames())

	u.write("fil")
	require.Contains(t, u.words(), "Kind of node")
	u.clickAt(fyne.NewPos(20, 700))
	assert.NotContains(t, u.words(), "Kind of node", "a click elsewhere closes it")
}

func TestTypingOnALinkInsertsTheNode(t *testing.T) {
	u := newPastedUser(t)
	u.menu("Make Target")
	u.clickAt(u.between("SRC.ID", "TGT.ID"))
	u.write("sort\n")
	assert.Subset(t, u.links(), []string{"SRC.ZIP>SRT.ZIP", "SRT.ZIP>TGT.ZIP"})
	u.requireNoneCovered()
}

func TestMakeTargetGivesEachUnlinkedOutputOne(t *testing.T) {
	u := newPastedUser(t)
	u.write("router\n")
	u.menu("Make Target")
	assert.Subset(t, u.links(), []string{"RTR.GROUP1.ID>TGT_GROUP1.ID", "RTR.DEFAULT.ZIP>TGT_DEFAULT.ZIP"})
	u.requireNoneCovered()
	u.menu("Undo")
	assert.Equal(t, []string{"SRC", "RTR"}, u.nodeNames())

	u.click("RTR.DEFAULT.CITY")
	u.menu("Make Target")
	assert.Equal(t, []string{"CITY string"}, u.labels("TGT_DEFAULT"))
	u.menu("Make Target")
	assert.Contains(t, u.words(), "one node that has rows to write")
	u.click("RTR")
	u.menu("Make Target")
	assert.Equal(t, []string{"SRC", "RTR", "TGT_DEFAULT", "TGT_GROUP1"}, u.nodeNames())
}
