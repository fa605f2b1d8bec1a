package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

func TestAClickInThePaletteAddsANodeAfterTheSelectedOne(t *testing.T) {
	u := newMappingUser(t)
	u.press("Source")
	u.press("Browse…")
	u.write(u.create("q4 orders.csv", "ITEM,QTY\npen,2\n") + "\n")
	u.press("Sorter")
	assert.Equal(t, []string{"Q4_ORDERS.ITEM>SRT.ITEM", "Q4_ORDERS.QTY>SRT.QTY"}, u.links())
	u.requireNoneCovered()
}

func TestAColumnIsChangedInPlace(t *testing.T) {
	u := newMappingUser(t)
	u.source("CITY,QTY\n  ely\u00a0,2\n")
	assert.Equal(t, "··ely·|2", u.rows()[1])
	u.press("Expression")
	u.compute("Output", "SIZE", "LENGTH(CITY)")
	u.press("Target")
	u.click("EXP.CITY")

	u.press("Change it with an expression")
	assert.Equal(t, []string{"in_CITY|CITY|QTY|SIZE", "··ely·|··ely·|2|6"}, u.rows())
	u.write("UPPER(SUBSTR(in_CITY, 3, 3))")
	u.click("TGT")
	assert.Equal(t, []string{"CITY|QTY|SIZE", "ELY|2|6"}, u.rows())
	assert.Empty(t, u.editor.AllProblems())
}

func TestASourceWithNoRowsSaysSo(t *testing.T) {
	u := newMappingUser(t)
	u.dropFiles(fyne.Position{}, u.create("empty.csv", "A,B\n"))
	assert.Contains(t, u.words(), "This source has no rows.")
}

func TestAFilterSaysThatItDropsRowsForANull(t *testing.T) {
	u := newMappingUser(t)
	u.source("OLD,NEW\na,a\n,b\nc,d\n")
	u.press("Filter")
	u.fill("Condition", "OLD != NEW -- changed")
	assert.Contains(t, u.words(), "Passes 1 of 3 rows. For some dropped rows the condition is NULL")
	u.fill("Condition", "ISNULL(OLD) OR OLD != NEW")
	assert.Contains(t, u.words(), "Passes 2 of 3 rows\n")
}

func TestColumnsAreTakenIntoARepeatedPort(t *testing.T) {
	u := newMappingUser(t)
	u.source("STORE,Q1,Q2,Q3,NOTE\na,1,2,3,x\n")
	u.press("Normalizer")
	u.click("NRM.Q1")
	u.fill("Occurs", "3")
	u.press("Take in the next 2 ports")
	assert.ElementsMatch(t, []string{
		"SRC.STORE>NRM.STORE", "SRC.Q1>NRM.Q1_in1", "SRC.Q2>NRM.Q1_in2", "SRC.Q3>NRM.Q1_in3", "SRC.NOTE>NRM.NOTE",
	}, u.links())
	assert.Len(t, u.rows(), 4)
	assert.NotContains(t, u.words(), "Take in")
}

func TestANodeIsAddedAfterTheOutputInThePreview(t *testing.T) {
	u := newMappingUser(t)
	u.source("N\n1\n")
	u.press("Router")
	u.pick("DEFAULT")
	u.press("Target")
	assert.Contains(t, u.links(), "RTR.DEFAULT.N>TGT.N")
}
