package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestPickingAFileFillsThePortsInOneUndoStep(t *testing.T) {
	u := newMappingUser(t)
	u.source("Report\n\nOrder No;Unit Price;ZIP\n1;2,50;01234\n")
	assert.Equal(t, []string{"Order_No integer", "Unit_Price decimal", "ZIP string"}, u.labels("SRC"))
	assert.Equal(t, "1|2.50|01234", u.rows()[1])

	u.menu("Undo")
	assert.Empty(t, u.labels("SRC"))
	assert.Empty(t, u.field("File"))
}

func TestTheHeaderSwitchKeepsTheFirstRow(t *testing.T) {
	u := newMappingUser(t)
	u.source("pen,2\nink,0\n")
	u.press("The first row is a header")
	assert.Equal(t, []string{"COLUMN1|COLUMN2", "pen|2", "ink|0"}, u.rows())
}

func TestAnotherFileKeepsThePortsOnlyIfItHasTheirColumns(t *testing.T) {
	u := newMappingUser(t)
	u.source("ITEM;PRICE\npen;2,50\n")
	u.drop("Target", "TGT")
	u.link("SRC", "TGT")
	u.click("SRC")

	u.press("Browse…")
	u.write(u.create("next.csv", "note;price;item\nx;1,25;ink\n") + "\n")
	assert.Equal(t, []string{"ITEM|PRICE", "ink|1.25"}, u.rows())
	assert.Len(t, u.links(), 2)

	u.press("Browse…")
	u.write(u.create("other.csv", "ITEM,WEIGHT\nclip,0.5\n") + "\n")
	assert.Contains(t, u.words(), `"other.csv" has no column "PRICE", so the ports were kept`)
	assert.Len(t, u.links(), 2)
	assert.NotEmpty(t, u.editor.Findings, "a run would stop")
	u.press("Browse…")
	u.write(u.path("next.csv") + "\n")
	assert.Equal(t, []string{"ITEM|PRICE", "ink|1.25"}, u.rows())

	u.fill("File", u.path("other.csv")+"\n")
	u.press("Read the ports from the file")
	assert.Equal(t, []string{"ITEM string", "WEIGHT decimal"}, u.labels("SRC"))
	assert.Equal(t, []string{"SRC.ITEM>TGT.ITEM"}, u.links())
	assert.Contains(t, u.words(), "and with them 1 link")
}

func TestAFileInAnotherEncodingIsReadOnceThatIsSet(t *testing.T) {
	u := newMappingUser(t)
	u.source("CITY\nK\xf6ln\n")
	u.editor.Say("")
	assert.Contains(t, u.words(), "line 2: the text is not valid UTF-8")
	u.fill("Encoding", "windows-1252\n")
	assert.Equal(t, []string{"CITY", "Köln"}, u.rows())
}

func TestSampleRowsKeepTheirPortsAndLinks(t *testing.T) {
	u := newMappingUser(t)
	u.drop("Source", "SRC")
	u.tab("Sample rows")
	u.pasteSamples("ITEM\tQTY\npen, blue\t2\n")
	u.drop("Target", "TGT")
	u.link("SRC", "TGT")
	u.click("SRC")
	assert.Equal(t, "ITEM,QTY\n\"pen, blue\",2\n", u.field("Sample rows"))

	u.fill("Sample rows", "QTY,THING,ITEM\n3,\"\",ink")
	assert.Equal(t, []string{"QTY integer", "THING string", "ITEM string"}, u.labels("SRC"))
	u.click("TGT")
	assert.Equal(t, []string{"ITEM|QTY", "ink|3"}, u.rows())
}

func TestLinesSkippedInOneFileAreNotSkippedInTheNext(t *testing.T) {
	u := newMappingUser(t)
	u.source("Report\n\n1,pen,3\n2,ink,4\n")
	u.press("The first row is a header")
	assert.Equal(t, "2", u.field("Lines to skip"))
	u.fill("File", u.create("next.csv", "1,a,1\n2,b,2\n3,c,3\n")+"\n")
	assert.Len(t, u.rows(), 4)
}

func TestARenamedPortStaysOnItsColumn(t *testing.T) {
	u := newChain(t)
	u.click("SRC.QTY")
	u.fill("Port name", "COUNT")
	u.fill("Type", "string")
	assert.Equal(t, "QTY", u.field("Column name"))

	u.tab("Data")
	u.press("The first row is a header")
	u.press("The first row is a header")
	assert.Equal(t, []string{"ITEM string", "COUNT string"}, u.labels("SRC"))
	assert.Equal(t, "pen|2", u.rows()[1])
}

func TestSampleRowsDoNotChangeThePortsOfAFile(t *testing.T) {
	u := newChain(t)
	u.click("SRC")
	u.tab("Sample rows")
	u.pasteSamples("clip\t7\ntape\t8\n")
	assert.Equal(t, []string{"ITEM|QTY", "clip|7", "tape|8"}, u.rows())
	u.pasteSamples("qty\titem\n9\tglue\n")
	assert.Equal(t, []string{"ITEM|QTY", "glue|9"}, u.rows())
}

func TestAnUnclosedQuoteLosesNoSampleRow(t *testing.T) {
	u := newMappingUser(t)
	u.drop("Source", "SRC")
	u.tab("Sample rows")
	u.pasteSamples("ID,SIZE\n1,\"a, b\"\n2,\"5 inch\n3,\n")
	u.window.Canvas().Unfocus()
	assert.Equal(t, []string{"ID|SIZE", "1|a, b", `2|"5 inch`, "3|NULL"}, u.rows())
}

func TestChoosingAFileKeepsFileNamePortsAndThoseAStandInLacks(t *testing.T) {
	u := newMappingUser(t)
	u.source("ITEM,NOTE\npen,x\n")
	u.editor.Apply(model.ChangeNode(u.editor.diagram.Selected(), func(n *model.Node) {
		n.File().Needs = "a COBOL file"
		n.Ports = append(n.Ports, model.Port{Name: "FROM", Role: model.FileName, Type: model.Type{Base: model.String}})
	}))
	kept := u.labels("SRC")
	u.press("Browse…")
	u.write(u.create("next.csv", "ITEM\nink\n") + "\n")
	assert.Equal(t, kept, u.labels("SRC"))
	u.press("Read the ports from the file")
	assert.Equal(t, kept, u.labels("SRC"))

	u.press("Browse…")
	u.write(u.create("other.csv", "SIZE\n3\n") + "\n")
	assert.Equal(t, "SIZE|FROM", u.rows()[0])
	assert.Regexp(t, `^3\|.*other\.csv$`, u.rows()[1])
}

func TestChoosingTheArrayOfAJSONFile(t *testing.T) {
	u := newMappingUser(t)
	u.dropFiles(fyne.Position{}, u.create("two.json", `{"old": [{"a": 1}, {"a": 2}], "new": {"rows": [{"b": 7}]}}`))
	assert.Equal(t, "old", u.field("Rows are in"))
	u.fill("Rows are in", "new.rows\n")
	assert.Equal(t, []string{"b", "7"}, u.rows())
}

func TestSettingsSurviveAWrongFile(t *testing.T) {
	u := newMappingUser(t)
	u.source("ITEM;N\npen;1.234\n")
	u.fill("Decimal mark", ",")
	u.fill("Thousands", ".")
	u.click("SRC.N")
	u.fill("Type", "decimal")
	u.press("Target")
	u.click("SRC")
	u.tab("Data")
	u.fill("File", u.create("wrong.csv", "X\n1\n")+"\n")
	u.fill("File", u.path("src.csv")+"\n")
	assert.Equal(t, "pen|1234", u.rows()[1])
	assert.NotContains(t, u.words(), "lacks")
}

func TestARenamedPortFollowsItsColumnIntoAnotherFile(t *testing.T) {
	u := newMappingUser(t)
	u.source("ITEM,SPARE\npen,1\n")
	u.click("SRC.ITEM")
	u.fill("Port name", "LABEL")
	u.menu("Make Target")
	u.click("SRC")
	u.tab("Data")
	u.fill("File", u.create("next.csv", "LABEL,ITEM\nwrong,ink\n")+"\n")
	assert.Equal(t, []string{"LABEL_|LABEL", "wrong|ink"}, u.rows())
	u.click("TGT")
	assert.Equal(t, "ink", u.rows()[1])
}
