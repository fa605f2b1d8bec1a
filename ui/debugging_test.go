package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/ui/form"
)

func TestACellShowsWhyTheDomainKeepsItsAtSignAndLeadsToTheFix(t *testing.T) {
	u := newExampleUser(t, "Split text", "SPLIT.OUT_DOMAIN")
	u.fill("Expression", "SUBSTR(EMAIL, INSTR(EMAIL, '@'))")
	u.click("TGT")
	u.clickCell(1, "DOMAIN")
	u.assertAnswers(`
		DOMAIN | '@example.com'
		 Computed at SPLIT row 1 Edit
		  SUBSTR(EMAIL, INSTR(EMAIL, '@')) | '@example.com'
		   EMAIL from SRC row 1 | 'sales@example.com'
		   INSTR(EMAIL, '@') | 6
		    EMAIL from SRC row 1 | 'sales@example.com'
		How it got here
		 SPLIT.OUT_DOMAIN row 1
		 TGT.DOMAIN row 1`)

	u.openLine("EMAIL from")
	u.assertAnswers("EMAIL | 'sales@example.com'\n Read by \"SRC.EMAIL\" from sample row 1.")
	assert.Contains(t, u.words(), "Rows at SRC")
	u.press("Back to the last value")
	assert.Contains(t, u.words(), "Rows at TGT")

	u.fill("Try an expression", "SUBSTR(DOMAIN, 2)")
	assert.Contains(t, u.answer(), "SUBSTR(DOMAIN, 2) | 'example.com'")

	u.openLine("Edit")
	assert.Empty(t, u.answer())
	u.write(" || '!'")
	assert.Equal(t, "SUBSTR(EMAIL, INSTR(EMAIL, '@')) || '!'", u.field("Expression"))
}

func TestVariablesAreShownAsTheRowBeforeLeftThem(t *testing.T) {
	u := newExampleUser(t, "One file for each state", "FLAG")
	assert.Equal(t, []string{
		"ID|NAME|STATE|↑V_STATE|V_NEW_FILE_FLAG|V_STATE|NEW_FILE_FLAG|FileName",
		"3|Redwood Labs|CA||Y|CA|Y|Customer_Master_CA.csv",
		"5|Bay Cycles|CA|CA|N|CA|N|Customer_Master_CA.csv",
		"1|Harbor Foods|NY|CA|Y|NY|Y|Customer_Master_NY.csv",
	}, u.rows()[:4])

	u.clickCell(1, "V_NEW_FILE_FLAG")
	assert.Contains(t, u.answer(), "V_STATE ↑initial value | ''")
	u.press("Step forward")
	u.press("Step forward")
	u.assertAnswers(`
		V_NEW_FILE_FLAG | 'Y'
		 Computed here Edit
		  IIF(STATE = V_STATE, 'N', 'Y') | 'Y'
		   STATE = V_STATE | false
		    STATE from SORT row 3 | 'NY'
		    V_STATE ↑from row 2 | 'CA'
		   'N' | not taken
		   'Y' | 'Y' *`)

	u.openLine("↑from row 2")
	u.openLine("STATE from SORT")
	u.assertAnswers(`
		STATE | 'CA'
		 Read by "SRC.STATE" from sample row 5.
		How it got here
		 SRC.STATE row 5
		 SORT.STATE row 2`)
}

func TestTheFirstRowsOfEachThreeAreFollowedToTheFilterThatDropsThem(t *testing.T) {
	u := newExampleUser(t, "Rows to columns", "SRC")
	u.clickCell(1, "")
	u.assertAnswers(`
		SRC row 1 | JAVA, 60
		 Read from sample row 1.
		 It reaches no target: it stops at "THIRD".
		GATHER
		 row 1 | 1, JAVA, 60
		 The next row reads the values that this row left in "OLD_ID", "OLD_SUBJECT" and "OLD_MARKS".
		THIRD | Dropped
		 the dropped row | 1, JAVA, 60
		  O_NEW_ID = 3 is false.
		  Condition Edit
		   O_NEW_ID = 3 | false
		    O_NEW_ID from GATHER row 1 | 1`)
	assert.Equal(t, map[string]string{"SRC": "Row 1", "GATHER": "", "THIRD": "Dropped: O_NEW_ID = 3 is false"},
		u.captions())
	assert.Len(t, u.graph().Highlight().Wires, 5)

	u.menu("Step Forward")
	assert.Contains(t, u.answer(), "O_NEW_ID from GATHER row 2 | 2")
	u.menu("Step Forward")
	assert.Contains(t, u.answer(), `It ends in 2 rows of "TGT".`)
	assert.Equal(t, map[string]string{
		"SRC": "Row 3", "GATHER": "", "THIRD": "", "TO_ROWS": "1 row in, 2 out", "SPLIT": "", "TGT": "Gets 2 rows",
	}, u.captions())

	u.menu("Step Back")
	u.click("THIRD")
	assert.Equal(t, []string{"×", "×", "1", "×", "×", "2"}, u.rowLabels(),
		"a node on the path turns to the row, dropped or not")
	assert.Contains(t, u.answer(), "SRC row 2")
	u.click("SPLIT")
	assert.Empty(t, u.answer(), "a node off the path is one to edit")
	assert.Empty(t, u.captions())
}

func TestAFilterShowsItsDroppedRowsWhenAsked(t *testing.T) {
	u := newExampleUser(t, "Rows to columns", "THIRD")
	assert.Len(t, u.rows(), 3)
	u.press("Show 4 dropped rows")
	assert.Equal(t, "2|JAVA,ORACLE|60,50", u.rows()[2])
	u.clickCell(2, "O_MARKS")
	assert.Contains(t, u.answer(), "This row is dropped\n O_NEW_ID = 3 is false.")

	u.clickCell(3, "O_MARKS")
	u.press("Show 4 dropped rows")
	assert.Equal(t, []string{"1", "2"}, u.rowLabels())
	assert.Contains(t, u.answer(), "O_MARKS | '60,50,78'", "the cursor stays on its row")
}

func TestLoopPassesAreListedUnderTheirRowAndSteppedThrough(t *testing.T) {
	u := newExampleUser(t, "Reverse words", "LETTERS")
	assert.Equal(t, []string{"1.6", "2", "2.1", "2.2", "2.3", "3"}, u.rowLabels()[6:12])
	assert.Equal(t, []string{"big|3||||", "big|3|g|big|1|g"}, u.rows()[8:10])
	u.clickCell(2, "rev")
	u.press("Next input row")
	u.press("Step forward")
	u.press("Step forward")
	u.assertAnswers(`
		rev | 'i'
		 Computed here Edit
		  link.word[scount + 1 - @ITERATION, 1] | 'i'
		   link.word from SRC row 2 | 'big'
		   scount + 1 - @ITERATION | 2
		    scount + 1 | 4
		     scount in this row | 3
		    @ITERATION | 2
		This pass gives a row
		 The loop condition is true, so pass 3 follows Edit
		  @ITERATION <= scount | true
		   @ITERATION | 3
		   scount in this row | 3`)
	u.press("Previous input row")
	assert.Contains(t, u.words(), "LETTERS row 2\n")
}

func TestAConditionFindsItsRows(t *testing.T) {
	u := newExampleUser(t, "Reverse words", "WORDS")
	u.clickCell(1, "AddingWord")
	u.fill("Try an expression", `Len(AddingWord) = 3`)
	u.press("Go to the first row where it is true")
	assert.Contains(t, u.words(), "WORDS row 3\n")
	assert.Contains(t, u.answer(), "AddingWord ↑from row 2 | 'ts'")
	u.fill("Try an expression", "Len(AddingWord) = 3\n")
	assert.Contains(t, u.words(), "WORDS row 12\n")
	assert.Contains(t, u.answer(), "AddingWord | 'ega'")

	u.fill("Try an expression", "seq > 99\n")
	assert.Contains(t, u.answer(), "It is true for none of the 50 rows listed.")
	u.fill("Try an expression", "Len(AddinWord)")
	assert.Contains(t, u.answer(), `These rows have no column "AddinWord"`)
	assert.False(t, u.editor.Modified())
}

func TestAnAggregateAndAJoinListTheRowsThatWentIn(t *testing.T) {
	u := newExampleUser(t, "Join with totals", "TOTALS")
	u.clickCell(2, "ORDER_COUNT")
	assert.Contains(t, u.answer(), "COUNT(*) | 2\n   JOIN row 2 | 1\n   JOIN row 4 | 1\n2 rows went into TOTALS row 2")
	u.openLine("JOIN row 4")
	assert.Contains(t, u.answer(), "2 rows went into JOIN row 4\n Detail ORDERS row 4")

	u.click("ORDERS")
	u.clickCell(6, "")
	assert.Contains(t, u.captions()["JOIN"], "Dropped: no master row matches SKU = ")
}

func TestTheAnswerFollowsEditsAndGivesWayToTheInspector(t *testing.T) {
	u := newExampleUser(t, "Split text", "SPLIT.OUT_AREA_CODE")
	u.fill("Expression", "1 / (LENGTH(PHONE_NUMBER) - 12)")
	u.clickCell(2, "PHONE_NUMBER")
	assert.Contains(t, u.answer(), "This row fails")
	assert.Contains(t, u.answer(), "LENGTH(PHONE_NUMBER) - 12 | 0")
	assert.Empty(t, visible[*form.Field](u), "the inspector is out of the way")

	u.menu("Undo")
	assert.Contains(t, u.answer(), "PHONE_NUMBER | '714-555-5678'")
	assert.NotContains(t, u.answer(), "This row fails")
	u.key(fyne.KeyEscape)
	assert.Empty(t, u.answer())
	u.key(fyne.KeyDown)
	assert.Empty(t, u.answer(), "only a click or Enter opens it")
	u.key(fyne.KeyReturn)
	assert.Contains(t, u.answer(), "PHONE_NUMBER | '515-555-9123'")

	u.click("SPLIT.EMAIL")
	assert.Equal(t, "EMAIL", u.field("Port name"))
}

func TestADefaultAMistakeAndAPauseAreSaidPlainly(t *testing.T) {
	u := newExampleUser(t, "Split text", "SPLIT.EMAIL")
	u.fill("Default", "'none@x'")
	u.clickCell(3, "EMAIL")
	assert.Contains(t, u.answer(), "EMAIL | 'none@x'\n A NULL came from SRC row 3.\n Given its default here Edit")

	u.click("SPLIT.OUT_DOMAIN")
	u.fill("Expression", "SUBSTR(EMAIL")
	u.clickCell(1, "OUT_DOMAIN")
	assert.Contains(t, u.answer(), "It cannot be computed Edit\n  SPLIT.OUT_DOMAIN, line 1")

	u.press("Pause the preview")
	u.menu("Undo")
	assert.Contains(t, u.answer(), "The preview is paused")
}

func TestARollbackNamesTheRowThatCausedIt(t *testing.T) {
	u := newExampleUser(t, "One file for each state", "COMMIT")
	u.fill("Condition", "IIF(ID = 5, TC_ROLLBACK_AFTER, TC_CONTINUE_TRANSACTION)")
	u.click("SRC")
	u.clickCell(3, "")
	assert.Equal(t, "Dropped: its transaction was rolled back", u.captions()["COMMIT"])
	assert.Contains(t, u.answer(), "The rollback was caused by sample row 5 | 5, Bay Cycles, CA, N, …")
	assert.Contains(t, u.answer(), "TC_CONTINUE_TRANSACTION) | TC_ROLLBACK_AFTER")
}
