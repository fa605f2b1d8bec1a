package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestATargetIsSplitByAColumnOfAnyType(t *testing.T) {
	const header = "REGION,DAY,N\n"
	rows := []string{"Köln/東京\t,2026-01-31,1\n", ",2026-01-31,2\n", "..,2026-02-01,2\n"}
	for column, files := range map[string]map[string]string{
		"REGION": {"sales_Köln_東京_.csv": rows[0], "sales_.csv": rows[1], "sales___.csv": rows[2]},
		"DAY":    {"sales_2026-01-31.csv": rows[0] + rows[1], "sales_2026-02-01.csv": rows[2]},
		"N":      {"sales_1.csv": rows[0], "sales_2.csv": rows[1] + rows[2]},
	} {
		t.Run(column, func(t *testing.T) {
			u := newMappingUser(t)
			u.source(header + rows[0] + rows[1] + rows[2])
			u.press("Target")
			u.fill("File", "sales.csv")
			u.choose("Split by", column)
			u.requireNoneCovered()
			assert.Empty(t, u.editor.AllProblems())
			u.saveAs("m.json")
			u.press("Run")
			for name, content := range files {
				assert.Equal(t, header+content, u.read(name))
			}
		})
	}
}

func TestSplittingIsOneUndoStep(t *testing.T) {
	u := newMappingUser(t)
	u.source("A\n1\n")
	u.press("Target")
	before := u.editor.Mapping()
	u.choose("Split by", "A")
	u.menu("Undo")
	assert.Same(t, before, u.editor.Mapping())
}

func TestSplitFilesAreNamedAfterTheTargetsOwn(t *testing.T) {
	for path, want := range map[string]string{
		"sales_$$D.csv": "sales_7_a.csv", "#D#.x.json": "7.x_a.json", "o'clock.csv": "o'clock_a.csv",
		"v1.2 final.csv": "v1.2 final_a.csv",
		"feed":           "feed_a", "out/all.csv.gz": "out/all_a.csv.gz",
	} {
		u := newMappingUser(t)
		require.True(t, u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) {
			m.Parameters = []model.Parameter{{Name: "D", Default: new("7")}}
		})))
		u.source("K\na\n")
		u.press("Target")
		u.fill("File", path)
		u.choose("Split by", "K")
		u.saveAs("m.json")
		u.press("Run")
		assert.FileExists(t, u.path(want))
	}
}

func TestSplittingKeepsAColumnNamedFileNameAndUsesTheDefault(t *testing.T) {
	u := newMappingUser(t)
	u.source("K,Filename\n,p.pdf\n")
	u.press("Target")
	require.True(t, u.editor.Apply(model.ChangeNode(u.editor.diagram.Selected(), func(n *model.Node) {
		n.Ports[0].Default = "'none'"
	})))
	u.choose("Split by", "K")
	u.saveAs("m.json")
	u.press("Run")
	assert.Equal(t, "K,Filename\nnone,p.pdf\n", u.read("tgt_none.csv"))
}

func TestTransactionsAreNotSplitByValue(t *testing.T) {
	u := newMappingUser(t)
	u.source("K\na\nb\n")
	u.press("Transaction control")
	u.press("Target")
	u.choose("Split by", "K")
	assert.Contains(t, u.words(), "each transaction goes to one file")
	assert.Len(t, u.nodeNames(), 3)
}

func TestAComputedNameChoosesItsFormat(t *testing.T) {
	u := newMappingUser(t)
	u.source("K,FileName\n1,a.jsonl\n")
	u.press("Target")
	u.press("Add FileName column")
	u.saveAs("m.json")
	u.press("Run")
	assert.JSONEq(t, `{"K": 1}`, u.read("a.jsonl"))
}

func TestASplitFollowsTheFilesNameAndCanBeChangedOrUndone(t *testing.T) {
	u := newMappingUser(t)
	u.source("K,L\na,b\n")
	u.press("Target")
	u.choose("Split by", "K")
	u.fill("File", "report.xlsx")
	assert.Contains(t, u.words(), "report_a.xlsx")

	u.choose("Split by", "L")
	assert.Contains(t, u.words(), "report_b.xlsx")
	assert.Equal(t, []string{"SRC", "TGT", "EXP_FILE_NAME"}, u.nodeNames())

	u.choose("Split by", "Nothing: write one file")
	assert.Equal(t, []string{"SRC.K>TGT.K", "SRC.L>TGT.L"}, u.links())
	assert.Equal(t, []string{"SRC", "TGT"}, u.nodeNames())
	assert.Empty(t, u.editor.AllProblems())
}

func TestNamesThatTheUserHasChangedAreLeftAlone(t *testing.T) {
	u := newMappingUser(t)
	u.source("K\na\n")
	u.press("Target")
	u.choose("Split by", "K")
	u.click("EXP_FILE_NAME.FileName")
	u.fill("Expression", "KEY || '.txt'")
	u.click("TGT")
	u.fill("File", "report.csv")
	assert.Contains(t, u.words(), "a.txt")
	u.choose("Split by", "Nothing: write one file")
	assert.Contains(t, u.nodeNames(), "EXP_FILE_NAME")
}

func TestANameThatIsAllParameterIsNotSplit(t *testing.T) {
	u := newMappingUser(t)
	u.source("K\na\n")
	u.press("Target")
	u.fill("File", "$$OUT")
	u.choose("Split by", "K")
	assert.Contains(t, u.words(), "may contain a folder or an extension")
	assert.Len(t, u.nodeNames(), 2)
}

func TestAFilterGoesInFrontOfASplitTargetAndItsNames(t *testing.T) {
	u := newMappingUser(t)
	u.source("K,N\na,1\nb,2\n")
	u.press("Target")
	u.choose("Split by", "K")
	u.clickAt(u.between("SRC.N", "TGT.N"))
	u.write("filter\n")
	u.fill("Condition", "N = 2")
	assert.Contains(t, u.links(), "FIL.K>EXP_FILE_NAME.KEY")
	u.click("TGT")
	assert.Contains(t, u.words(), `A run would write 1 row to "tgt_b.csv"`)
}

func TestACopyOfASplitTargetWritesFilesOfItsOwn(t *testing.T) {
	u := newMappingUser(t)
	u.source("K\na\n")
	u.press("Target")
	u.fill("File", "sales.csv.gz")
	u.choose("Split by", "K")
	u.menu("Select All")
	u.menu("Duplicate")
	u.saveAs("m.json")
	u.press("Run")
	assert.FileExists(t, u.path("sales_a.csv.gz"))
	assert.FileExists(t, u.path("sales-2_a.csv.gz"))
}
