package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/form"
)

func TestRunAsksForParametersAndKeepsThemOnlyWhenAsked(t *testing.T) {
	u := newMappingUser(t)
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) {
		m.Parameters = []model.Parameter{{Name: "DAY", Type: model.Type{Base: model.Date}}}
	}))
	u.source("A\nx\n")
	u.press("Target")
	u.fill("File", "$$DAY.csv")
	assert.Contains(t, u.editor.AllProblems()[0].Error(), "$$DAY: it has no default")
	u.saveAs("m.json")
	u.press("Run")
	u.write("monday\n")
	assert.Contains(t, u.words(), `"monday"`, "the dialog stays, and says why")
	u.fill("$$DAY", "2024-03-01\n")
	assert.Equal(t, "A\nx\n", u.read("2024-03-01.csv"))
	assert.False(t, u.editor.Modified())

	u.press("Run")
	u.press("Keep them in the mapping as the defaults")
	u.press("Run")
	assert.Equal(t, new("2024-03-01"), u.editor.Mapping().Parameters[0].Default)
	u.press("Run")
	assert.Contains(t, u.words(), "Wrote 1 row")
}

func TestRunAsksBeforeItFirstEmptiesATable(t *testing.T) {
	u := newMappingUser(t)
	ask := u.shop()
	u.source("id,name\n7,pad\n")
	u.press("Target")
	u.choose("Writes", "A database")
	u.fill("SQLite file", u.path("shop.db"))
	u.fill("Table", "items")
	u.choose("Write", "Empty the table, then insert")
	u.saveAs("m.json")
	u.press("Run")
	assert.Contains(t, u.words(), `deletes every row of "items" in "shop.db"`)
	u.write("\n")
	u.press("Cancel")
	assert.Equal(t, "2", ask("SELECT count(*) FROM items"), "Enter does not agree")

	u.press("Run")
	u.press("Empty and Run")
	assert.Equal(t, "pad", ask("SELECT group_concat(name) FROM items"))
	u.press("Run")
	assert.Nil(t, u.window.Canvas().Overlays().Top())
	u.fill("Table", "orders")
	u.press("Run")
	assert.Contains(t, u.words(), `Empty the table "orders"?`)
}

func TestTypedValuesAreOfferedAgainOnlyWhileTheMappingIsOpen(t *testing.T) {
	u := newMappingUser(t)
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) { m.Parameters = []model.Parameter{{Name: "DAY"}} }))
	u.source("A\nx\n")
	u.press("Target")
	u.saveAs("m.json")
	u.press("Run")
	u.write("a=b\n")
	u.settle()
	u.press("Run")
	assert.Equal(t, "a=b", find[*form.Entry](u, "$$DAY").Text)
	u.press("Cancel")
	u.menu("Close")
	u.open(u.path("m.json"))
	u.press("Run")
	assert.Empty(t, find[*form.Entry](u, "$$DAY").Text)
}

func TestRunNamesTheTableThatASavedVariableChooses(t *testing.T) {
	u := newMappingUser(t)
	u.shop()
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) {
		m.Parameters = []model.Parameter{{Name: "T", Default: new("items")}}
	}))
	u.source("id\n7\n")
	u.press("Expression")
	u.compute("Output", "name", "SETVARIABLE($$T, 'orders')")
	u.press("Target")
	u.choose("Writes", "A database")
	u.fill("SQLite file", u.path("shop.db"))
	u.fill("Table", "$$T")
	u.choose("Write", "Empty the table, then insert")
	u.saveAs("m.json")
	u.press("Run")
	u.press("Empty and Run")
	u.press("Run")
	assert.Contains(t, u.words(), `Empty the table "orders"?`)
}

func TestOpeningADataFileStartsAMappingFromIt(t *testing.T) {
	files := map[string]string{"orders.csv": "ID,SKU\n1,pen\n", "orders.json": `[{"ID":1,"SKU":"pen"}]`}
	for name, content := range files {
		for way, open := range map[string]func(*user, string){
			"command line": func(u *user, path string) { u.open(path) },
			"drop":         func(u *user, path string) { u.dropFiles(fyne.Position{}, path) },
			"menu":         func(u *user, path string) { u.menu("Open…"); u.write(path + "\n") },
			"start screen": func(u *user, path string) { u.press("From a data file…"); u.write(path + "\n") },
		} {
			t.Run(way+" "+name, func(t *testing.T) {
				u := newUser(t)
				open(u, u.create(name, content))
				assert.Equal(t, []string{"ID|SKU", "1|pen"}, u.rows())
				assert.Empty(t, u.editor.Path(), "saving must not replace the data")
				assert.Equal(t, u.dir, u.editor.Dir())
			})
		}
	}
}
