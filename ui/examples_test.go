package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

// These follow the tutorials that the examples come from: only names and formulas are typed, in the order printed.

func TestBuildPhonePartsAndEmailDomain(t *testing.T) {
	u := newMappingUser(t)
	u.drop("Source", "SRC")
	u.tab("Sample rows")
	u.fill("Sample rows", "PHONE_NUMBER,EMAIL\n209-555-1234,sales@example.com\n714-555-5678,")
	u.drop("Expression", "SPLIT")
	u.link("SRC", "SPLIT")
	u.compute("Output", "OUT_AREA_CODE", "SUBSTR(PHONE_NUMBER, 1, 3)")
	u.compute("Output", "OUT_MAIN_LINE", "SUBSTR(PHONE_NUMBER, 5, 8)")
	u.compute("Output", "DOMAIN", "SUBSTR(EMAIL, INSTR(EMAIL, ‘@’) + 1)")
	assert.Equal(t, []string{
		"PHONE_NUMBER|EMAIL|OUT_AREA_CODE|OUT_MAIN_LINE|DOMAIN",
		"209-555-1234|sales@example.com|209|555-1234|example.com",
		"714-555-5678|NULL|714|555-5678|NULL",
	}, u.rows())

	u.drop("Target", "TGT")
	u.tab("Ports")
	u.press("Port")
	u.write("AREA_CODE")
	u.link("SPLIT.OUT_AREA_CODE", "TGT.AREA_CODE")
	u.link("SPLIT.OUT_MAIN_LINE", "TGT")
	u.link("SPLIT.DOMAIN", "TGT")
	assert.Equal(t, []string{"AREA_CODE|OUT_MAIN_LINE|DOMAIN", "209|555-1234|example.com", "714|555-5678|NULL"},
		u.rows())
	u.assertSaves("split_text.json")
}

func TestBuildFilePerState(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,NAME,STATE\n1,Harbor Foods,NY\n2,\"Mesa Tools, Inc.\",TX\n3,Redwood Labs,CA\n4,Hudson Print,NY\n")
	u.drop("Sorter", "SORT")
	u.link("SRC", "SORT")
	u.choose("Sort by", "STATE")
	u.drop("Expression", "FLAG")
	u.link("SORT", "FLAG")
	u.compute("Variable", "V_NEW_FILE_FLAG", "IIF(STATE = V_STATE, 'N', 'Y')")
	u.compute("Variable", "V_STATE", "STATE")
	u.compute("Output", "NEW_FILE_FLAG", "V_NEW_FILE_FLAG")
	u.compute("Output", "FileName", "'Customer_Master_' || STATE || '.csv'")
	u.drop("Transaction control", "COMMIT")
	u.link("FLAG", "COMMIT")
	u.fill("Condition", "IIF(NEW_FILE_FLAG='Y',TC_COMMIT_BEFORE,TC_CONTINUE_TRANSACTION)")
	u.drop("Target", "TGT")
	for _, port := range []string{"ID", "NAME", "STATE"} {
		u.link("COMMIT."+port, "TGT")
	}
	u.press("Add FileName column")
	u.link("COMMIT.FileName", "TGT.FileName")

	assert.Contains(t, u.words(), "A run would write 4 rows to 3 files")
	u.pick("Customer_Master_NY.csv")
	assert.Equal(t, []string{"ID|NAME|STATE", "1|Harbor Foods|NY", "4|Hudson Print|NY"}, u.rows())
	u.assertSaves("file_per_state.json")
	assert.NoFileExists(t, u.path("Customer_Master_NY.csv"))

	u.press("Run")
	assert.Contains(t, u.words(), "Wrote 2 rows to Customer_Master_NY.csv")
	assert.Equal(t, "ID,NAME,STATE\n2,\"Mesa Tools, Inc.\",TX\n", u.read("Customer_Master_TX.csv"))
}

func TestBuildRowsToColumns(t *testing.T) {
	u := newMappingUser(t)
	u.source("SUBJECT,MARKS\nJAVA,60\nORACLE,50\nINFORMATICA,78\nJAVA,45\nORACLE,55\nINFORMATICA,52\n")
	u.drop("Expression", "GATHER")
	u.link("SRC", "GATHER")
	u.compute("Variable", "ID", "1")
	u.compute("Variable", "NEW_ID", "IIF(OLD_ID=3, ID,  OLD_ID+1)")
	u.compute("Variable", "OLD_ID", "NEW_ID")
	u.compute("Variable", "SUBJECT_CONCAT",
		"IIF(NEW_ID = 1 OR ISNULL(OLD_SUBJECT), SUBJECT, OLD_SUBJECT||','||SUBJECT)")
	u.compute("Variable", "OLD_SUBJECT", "SUBJECT_CONCAT")
	u.compute("Variable", "MARKS_CONCAT", "IIF(NEW_ID =1 OR ISNULL(OLD_MARKS), MARKS,OLD_MARKS||','||MARKS)")
	u.compute("Variable", "OLD_MARKS", "MARKS_CONCAT")
	u.compute("Output", "O_NEW_ID", "NEW_ID")
	u.compute("Output", "O_SUBJECT", "SUBJECT_CONCAT")
	u.compute("Output", "O_MARKS", "MARKS_CONCAT")
	u.drop("Filter", "THIRD")
	for _, port := range []string{"O_NEW_ID", "O_SUBJECT", "O_MARKS"} {
		u.link("GATHER."+port, "THIRD")
	}
	u.fill("Condition", "O_NEW_ID=3")
	u.drop("Normalizer", "TO_ROWS")
	u.press("Port")
	u.write("COLUMN1")
	u.fill("Occurs", "2")
	u.link("THIRD.O_SUBJECT", "TO_ROWS.COLUMN1_in1")
	u.link("THIRD.O_MARKS", "TO_ROWS.COLUMN1_in2")
	assert.Equal(t, []string{
		"COLUMN1|GCID_COLUMN1|GK_COLUMN1",
		"JAVA,ORACLE,INFORMATICA|1|1", "60,50,78|2|1", "JAVA,ORACLE,INFORMATICA|1|2", "45,55,52|2|2",
	}, u.rows())

	u.drop("Expression", "SPLIT")
	u.link("TO_ROWS.COLUMN1", "SPLIT")
	u.choose("Role", "Input")
	u.compute("Output", "COL1", "SUBSTR(COLUMN1,1,INSTR(COLUMN1, ',',1, 1)-1)")
	u.compute("Output", "COL2",
		"SUBSTR(COLUMN1, (INSTR(COLUMN1, ',',1, 1)+1),  ((INSTR(COLUMN1, ',',1, 2)- INSTR(COLUMN1, ',',1, 1)-1)))")
	u.compute("Output", "COL3", "SUBSTR(COLUMN1, (INSTR(COLUMN1, ',',1, 2)+1))")
	u.drop("Target", "TGT")
	u.link("SPLIT", "TGT")
	u.fill("File", "marks.xls")
	assert.Contains(t, u.words(), ".xls format cannot be written")
	u.press(`Fix: write "marks.xlsx"`)
	assert.Equal(t, []string{
		"COL1|COL2|COL3", "JAVA|ORACLE|INFORMATICA", "60|50|78", "JAVA|ORACLE|INFORMATICA", "45|55|52",
	}, u.rows())
	u.assertSaves("rows_to_columns.json")

	u.press("Run")
	book, err := excelize.OpenFile(u.path("marks.xlsx"))
	require.NoError(t, err)
	cells, err := book.GetRows(book.GetSheetName(0))
	require.NoError(t, err)
	assert.Equal(t, []string{"45", "55", "52"}, cells[4])
	assert.NoError(t, book.Close())
}

func TestBuildReverseWords(t *testing.T) {
	u := newMappingUser(t)
	u.drop("Source", "SRC")
	u.tab("Sample rows")
	u.pasteSamples("word\r\nnavy\r\nbig\r\netl\r\n")
	u.drop("Transformer", "LETTERS")
	u.link("SRC", "LETTERS")
	u.pick("Input: in")
	u.fill("Link name", "link")
	u.compute("Add a stage variable", "scount", "Len (link.word)")
	u.pick("Loop")
	u.fill("Loop while", "@ITERATION <=scount")
	u.compute("Add a loop variable", "rev", "link.word[scount+1-@ITERATION,1]")
	u.pick("Output: out")
	u.fill("Link name", "lnk_pivot_out")
	u.press("Copy the input's columns")
	u.compute("Add a column to lnk_pivot_out", "seq", "@ITERATION")
	u.compute("Add a column to lnk_pivot_out", "RevLetter", "rev")
	assert.Equal(t, []string{"word|scount|rev|word|seq|RevLetter", "navy|4||||", "navy|4|y|navy|1|y"}, u.rows()[:3])

	u.drop("Transformer", "WORDS")
	u.link("LETTERS.lnk_pivot_out", "WORDS")
	u.pick("Input: lnk_pivot_out")
	u.choose("Sort by", "word")
	u.choose("Sort by", "seq")
	u.compute("Add a stage variable", "NumSavedRows", "SaveInputRecord()")
	u.compute("Add a stage variable", "IsBreak", "LastRowInGroup(lnk_pivot_out.word)")
	u.compute("Add a stage variable", "FinalWord", "IF IsBreak THEN AddingWord:lnk_pivot_out.RevLetter ELSE “”")
	u.compute("Add a stage variable", "AddingWord", "IF IsBreak THEN “” ELSE AddingWord:lnk_pivot_out.RevLetter")
	u.compute("Add a stage variable", "NumRows", "IF IsBreak THEN NumSavedRows ELSE 0")
	u.pick("Loop")
	u.fill("Loop while", "@ITERATION <=NumRows")
	u.pick("Output: out")
	u.fill("Constraint", "@ITERATION=1")
	u.compute("Add a column to out", "reversed", "FinalWord")
	u.drop("Target", "TGT")
	u.link("WORDS", "TGT")
	assert.Equal(t, []string{"reversed", "gib", "lte", "yvan"}, u.rows())
	u.assertSaves("reverse_words.json")
}

func TestEachExampleOpensPreviewsAndRuns(t *testing.T) {
	for title, expected := range map[string]struct{ lastRow, file string }{
		"Split text":              {"515-555-9123|515|555-9123|NULL", "contacts.csv"},
		"One file for each state": {"2|Mesa Tools, Inc.|TX|Customer_Master_TX.csv", "Customer_Master_TX.csv"},
		"Rows to columns":         {"45|55|52", "marks.xlsx"},
		"Reverse words":           {"yvan", "reversed.csv"},
		"Join with totals":        {"Fittings|2|51.80", "category_totals.csv"},
		"Share of the group":      {"North|Lakeside|200|10.0", "shares.csv"},
		"Changing dimension":      {"105|LATCH-40|2.75", "new_products.csv"},
	} {
		t.Run(title, func(t *testing.T) {
			u := newUser(t)
			u.press(title)
			rows := u.rows()
			assert.Equal(t, expected.lastRow, rows[len(rows)-1])
			assert.Contains(t, u.words(), "No problems")
			assert.NotContains(t, u.window.Title(), "*")

			u.press("Run")
			u.write(u.path("mine") + "\n")
			assert.FileExists(t, u.path("mine.json"))
			assert.FileExists(t, u.path(expected.file))
		})
	}
}
