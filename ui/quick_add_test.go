package ui

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/canvas"
	"mapwright/model"
)

func TestKindsAreMatchedByTitlePrefixAndVendorsName(t *testing.T) {
	for text, kind := range map[string]*model.Kind{
		"": model.SourceKind, "f": model.FilterKind, "SORT": model.SorterKind, "jnr": model.JoinerKind,
		"lk":     model.LookupKind,
		"funnel": model.UnionKind, "sq": model.SourceKind, "seq": model.SequenceKind,
		"strategy":   model.UpdateStrategyKind,
		"remove dup": model.SorterKind, "tc_files": model.TransactionControlKind, "pivot": model.NormalizerKind,
	} {
		assert.Equal(t, kind.Name, matchKinds(text)[0].kind.Name, text)
	}
	assert.Empty(t, matchKinds("zzz"))
}

func TestTypingAddsANodeAfterTheSelectedOne(t *testing.T) {
	u := newPastedUser(t)
	u.write("FIL_BIG")
	assert.Contains(t, u.words(), "Gets 3 ports of SRC")
	u.write("\n")
	assert.Equal(t, []string{"SRC.ID>FIL_BIG.ID", "SRC.CITY>FIL_BIG.CITY", "SRC.ZIP>FIL_BIG.ZIP"}, u.links())
	assert.Greater(t, u.box("FIL_BIG").At.X, u.box("SRC").At.X)

	u.write("seq\n")
	assert.Contains(t, u.links(), "SEQ.NEXTVAL>FIL_BIG.NEXTVAL")
	u.click("SRC")
	u.write("router\n")
	u.requireNoneCovered()
	u.menu("Undo")
	assert.Equal(t, []string{"SRC", "FIL_BIG", "SEQ"}, u.nodeNames())
}

func TestTheTypeAheadTakesArrowsClicksAndEscape(t *testing.T) {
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
	u.clickAt(fyne.NewPos(20, 700))
	assert.Empty(t, u.editor.quickAdd.layer.Objects, "a click elsewhere closes it")
}

func TestADoubleClickAddsThereAfterTheNodeThatItsFirstClickLetGo(t *testing.T) {
	u := newPastedUser(t)
	u.clickAt(fyne.NewPos(700, 500))
	u.editor.quickAdd.deselectedAt = time.Now().Add(time.Hour)
	u.editor.graph.OnDoubleClick(fyne.NewPos(700, 500), canvas.Selection{})
	u.write("exp\n")
	assert.Equal(t, fyne.NewPos(700, 500), u.box("EXP").At)
	assert.Len(t, u.links(), 3)

	u.clickAt(fyne.NewPos(20, 700))
	u.editor.quickAdd.deselectedAt = time.Time{}
	u.editor.graph.OnDoubleClick(fyne.NewPos(20, 700), canvas.Selection{})
	u.write("exp\n")
	assert.Len(t, u.links(), 3, "nothing was selected")
}

func TestTypingOnALinkInsertsTheNode(t *testing.T) {
	u := newPastedUser(t)
	u.menu("Make Target")
	u.clickAt(u.between("SRC.ID", "TGT.ID"))
	u.write("sort\n")
	assert.Subset(t, u.links(), []string{"SRC.ZIP>SRT.ZIP", "SRT.ZIP>TGT.ZIP"})
	u.requireNoneCovered()
}

func TestMakeTargetGivesEachUnreadOutputOne(t *testing.T) {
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
