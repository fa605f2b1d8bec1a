package ui

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

const stockText = "Item Name|Shelf\npen|A\nink|B\n"

var stockRows = []string{"ITEM|PLACE", "pen|A", "ink|B"}

// newStockUser opens a source as an import makes it: it skips the first line, and reads by position.
func newStockUser(t *testing.T, conversions, content string) *user {
	u := newUser(t)
	if content != "" {
		u.create("stock.txt", content)
	}
	u.openOrFocus(u.create("stock.json", fmt.Sprintf(`{"version": 1, "name": "stock", "conversions": %q, "nodes": [
{"name": "SRC", "kind": "source", "ports": [{"name": "ITEM"}, {"name": "PLACE"}],
 "file": {"path": "stock.txt", "format": "delimited", "delimiter": "|", "header": false, "skip": 1, "footer": 0}},
{"name": "TGT", "kind": "target", "file": {"path": "out.csv"}, "ports": [{"name": "ITEM"}, {"name": "PLACE"}]}],
"links": [{"from": "SRC.ITEM", "to": "TGT.ITEM"}, {"from": "SRC.PLACE", "to": "TGT.PLACE"}]}`, conversions)))
	u.settle()
	u.click("SRC")
	return u
}

func TestTickingTheHeaderTakesTheSkippedLine(t *testing.T) {
	for _, conversions := range []string{"datastage", "powercenter"} {
		u := newStockUser(t, conversions, stockText)
		u.press("The first row is a header")
		assert.Equal(t, stockRows, u.rows())
		assert.Zero(t, u.editor.Mapping().NodeNamed("SRC").File().Skip)
		assert.Len(t, u.links(), 2)
	}
}

func TestTickingTheHeaderOfAMissingFileLosesNoRow(t *testing.T) {
	u := newStockUser(t, "datastage", "")
	u.press("The first row is a header")
	u.create("stock.txt", stockText)
	u.press("Run")
	assert.Equal(t, "ITEM,PLACE\npen,A\nink,B\n", u.read("out.csv"))
}

func TestTickingTheHeaderBelowASkippedTitle(t *testing.T) {
	for _, content := range []string{"Stock\npen|A\nink|B\n", "Stock\nITEM|PLACE\npen|A\nink|B\n"} {
		u := newStockUser(t, "datastage", content)
		u.press("The first row is a header")
		assert.Equal(t, stockRows, u.rows(), content)
	}
}

func TestReadingThePortsAgainKeepsNamesThatTheFileLacks(t *testing.T) {
	u := newStockUser(t, "datastage", stockText)
	u.press("Read the ports from the file")
	assert.Equal(t, stockRows, u.rows())
	assert.Len(t, u.links(), 2)
}

func TestANewColumnGetsItsNameFromASkippedHeader(t *testing.T) {
	u := newStockUser(t, "datastage", "ITEM|QTY|PLACE\npen|2|A\n")
	u.press("Read the ports from the file")
	assert.Equal(t, []string{"ITEM|QTY|PLACE", "pen|2|A"}, u.rows())
	assert.Len(t, u.links(), 2)
}

func TestACopyOfAnImportedFileKeepsItsSettings(t *testing.T) {
	u := newStockUser(t, "datastage", stockText)
	want := *u.editor.Mapping().NodeNamed("SRC").File()
	want.Path = "copy.txt"
	u.press("Browse…")
	u.write(u.create("copy.txt", stockText) + "\n")
	assert.Equal(t, want, *u.editor.Mapping().NodeNamed("SRC").File())
	assert.Equal(t, stockRows, u.rows())
}

func TestAnotherFileSkipsItsFirstLineUnlessThatIsARow(t *testing.T) {
	for _, content := range []string{"pen|1\nink|2\n", "a|b\npen|1\nink|2\n", "item,place\npen,1\nink,2\n"} {
		u := newStockUser(t, "datastage", stockText)
		u.press("Browse…")
		u.write(u.create("next.txt", content) + "\n")
		assert.Equal(t, []string{"ITEM|PLACE", "pen|1", "ink|2"}, u.rows(), content)
	}
}

func TestAnImportedFileKeepsItsSettingsOnceItHasAHeader(t *testing.T) {
	u := newStockUser(t, "datastage", stockText)
	u.press("The first row is a header")
	u.press("Browse…")
	u.write(u.create("copy.txt", stockText) + "\n")
	file := u.editor.Mapping().NodeNamed("SRC").File()
	assert.Equal(t, "|", file.Delimiter)
	assert.Equal(t, new(0), file.Footer)
	assert.Equal(t, stockRows, u.rows())
}
