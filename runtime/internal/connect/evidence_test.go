package connect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// readGuessed reads a file as a new source does.
func readGuessed(t *testing.T, path string) (Sketch, outcome) {
	t.Helper()
	sketch, err := InspectUnknown(t.Context(), path, model.File{})
	require.NoError(t, err)
	return sketch, drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
}

func TestQuotedLinesThatLookLikeRows(t *testing.T) {
	for text, first := range map[string]string{
		"a\tb\n1\t\"hello\n\tindented\"\n2\tx\n":              "1/hello\n\tindented",
		"a|b\nAnn|\"called\nno answer | retry\"\nBob|ok\n":    "Ann/called\nno answer | retry",
		"a,b\n1,\"Called\n2, maybe 3 times\"\n2,ok\n":         "1/Called\n2, maybe 3 times",
		"a\tb\n1\t\"x\n2\ty\n3\tz\"\n4\t\"say \"\"hi\"\"\"\n": "1/x\n2\ty\n3\tz",
		"a\tb\n1\t\"x\n2\t\"\"y\"\"\n3\tz\"\n4\tw\n":          "1/x\n2\t\"y\"\n3\tz",
		"a,b\n1,\"x\n2,y\"\n3,\"Ash, Kent\"\n":                "1/x\n2,y",
		"a|b\n1|\"x\n2|y\"\n3|\"z\"\n":                        "1/x\n2|y",
	} {
		sketch, guessed := readGuessed(t, saved(t, "in.txt", text))
		assert.Empty(t, sketch.File.Quote, text)
		for _, got := range []outcome{guessed, readText(t, text, model.File{}, "a b")} {
			assert.Empty(t, got.faults, text)
			assert.Equal(t, first, got.rows[0])
		}
	}
}

func TestDoubtfulQuotesStopANewSource(t *testing.T) {
	for _, text := range []string{"a|b\nAnn|\"x\nBob|y\"\nCy|z\n", "a,b\n1,\"x\n2,y\n3,z\"\n4,w\n"} {
		_, got := readGuessed(t, saved(t, "in.txt", text))
		require.Len(t, got.faults, 1, text)
		assert.ErrorIs(t, got.faults[0].Err, errJoinedRows)
	}
}

func TestTotalsNeedEvidence(t *testing.T) {
	const above = "item,n\npen,10\nink,20\npad,35\n"
	for text, want := range map[string]bool{
		"item,n,sum\nShell,1,10.5\nBP,1,20\nTotal,2,99\n": false,
		"item,n,sum\nShell,1,10.5\nBP,1,20\nTotal,2,12\n": false,
		"id,item,n\n1,Shell,100\n2,Total,100\n":           false,
		"item,id,n\nShell,7,100\nTotal,8,100\n":           false,
		"id,item,n\nA1,Shell,100\nA2,Total,100\n":         false,
		"id,item,n\n1,pen,10\n2,ink,25\n3,,35\n":          false,
		"item,n\npen,1\nink,2\n,3\n":                      false,
		above + ",64\n":                                   false,
		above + "All Saints,65\n":                         false,

		"item,n\npen,10\nTotal,10\n":                            true,
		"item,n,price\npen,4,1.5\nink,7,2.5\nTotal,11,2.14\n":   true,
		"item,n,share\npen,1,25%\nink,3,75%\nTotal,4,100%\n":    true,
		"item,no,n\npen,17,1\nink,19,3\nTotal,2,4\n":            true,
		"id,n\n1,10\n2,20\n3,35\n,65\n":                         true,
		"n,item\n10,pen\n20,ink\n35,pad\n65,\n":                 true,
		"item;n\npen;1,5\nink;2\npad;1.000,25\n\"\";1.003,75\n": true,
		above + ",65\n":      true,
		above + "All,65\n":   true,
		above + "Tot.,65\n":  true,
		above + "I alt,65\n": true,
	} {
		sketch, got := readGuessed(t, saved(t, "in.csv", text))
		require.NoError(t, got.err, text)
		assert.Equal(t, want, sketch.File.Footer != nil, text)
		assert.Equal(t, want, readText(t, text, model.File{}, "n").err != nil, text)
	}
}

func TestGuessingTellsTheHeaderFromWhatIsAroundIt(t *testing.T) {
	const table = "item,n\npen,1\nink,2\npad,3\n"
	for _, c := range []struct {
		text, names string
		badLine     int64
	}{
		{text: "# name,town\nAnn,Ash\nBob,Deal\n", names: "# name/town"},
		{text: "% share,town\n5,Ash\n7,Deal\n", names: "% share/town"},
		{text: "# made by x, second\ntown,county\nAsh,Kent\n", names: "town/county"},
		{text: "# a list\ntown\nAsh\n", names: "town"},
		{text: "% made by x, second\n% a, b\n" + table, names: "item/n"},
		{text: "Report:,Staff\nBy:,Ann\n" + table, names: "item/n"},
		{text: "Office:,Leeds\nname,town\nAnn,Ash\n", names: "name/town"},
		{text: "Report,Staff\nAuthor,Ann\n" + table, names: "item/n"},
		{text: "Client,12345\nUnit,EUR\nTerm,March\nOwed,12.50\n\n" + table, names: "item/n"},
		{text: "Author,Books\nAnn,none\nBob,3\nCy,4\n", names: "Author/Books"},
		{text: "name,town\nAnn,Ash,x1\nBob,Bray,x2\n", names: "name/town", badLine: 2},
		{text: table + "\nregion,n,sum,avg\nN,1,2,3\n", names: "item/n", badLine: 6},
	} {
		sketch, got := readGuessed(t, saved(t, "in.csv", c.text))
		require.NoError(t, got.err, c.text)
		assert.Equal(t, c.names, strings.Join(namesOf(fieldsOfPorts(sketch.Ports)), "/"), c.text)
		if c.badLine == 0 {
			assert.Empty(t, got.faults, c.text)
		} else if assert.NotEmpty(t, got.faults, c.text) {
			assert.Equal(t, c.badLine, got.lines()[len(got.rows)-len(got.faults)])
		}
	}
}

func TestDetailsAboveTheHeader(t *testing.T) {
	const table = "item,n\npad,9\n"
	for _, details := range []string{
		"Opening,1\nClosing,2\n\n", "Sales,\nOpening,1\nClosing,2\n,\n",
		"Client,12\nTerm,March\nOwed,12\n", "From,1\nTo,9\n",
	} {
		assert.Equal(t, []string{"pad/9"}, readText(t, details+table, model.File{}, "item n:integer").rows, details)
	}
	for _, rows := range []string{"pen,1\nink,2\ncap,3\n\n", "thing,count\npen,1\nink,2\n"} {
		assert.ErrorContains(t, readText(t, rows+table, model.File{}, "item n:integer").err, "would be lost", rows)
	}
}

func TestAnEmptyArrayBesideTheData(t *testing.T) {
	for text, isRead := range map[string]bool{
		`{"included":[],"data":[{"id":1}]}`:             true,
		`{"other":[],"results":[{"id":1}]}`:             true,
		`{"meta":{"rows":[]},"orders":[{"id":1}]}`:      true,
		`{"tags":[],"orders":[{"id":1}]}`:               true,
		`{"data":[],"errors":[{"id":1}]}`:               false,
		`{"orders":[],"errors":[{"id":1}]}`:             false,
		`{"errors":[{"id":1}]}`:                         false,
		`{"data":[],"refunds":[{"id":1}]}`:              false,
		`{"orders":[],"included":[{"id":1}]}`:           false,
		`{"orders":[],"errors":{"results":[{"id":1}]}}`: false,
	} {
		path := saved(t, "in.json", text)
		_, err := InspectUnknown(t.Context(), path, model.File{})
		got := drain(OpenFiles([]string{path}, 0, model.File{}, fieldsOf(t, "id")))
		if isRead {
			require.NoError(t, err, text)
			assert.Equal(t, []string{"1"}, got.rows, text)
		} else {
			require.ErrorContains(t, err, "set sheet", text)
			assert.ErrorContains(t, got.err, "set sheet", text)
		}
	}
}

func TestTextThatSpellsNullNeedsQuotes(t *testing.T) {
	for _, file := range []model.File{{Null: "NA", Quote: model.NoQuote}, {Null: "NA", Format: model.Fixed}} {
		fields := placed(t, "a/3")
		_, err := written("", file, fields, batchOf(t, fields, []string{"∅"}, []string{"NAB"}))
		require.NoError(t, err)
		_, err = written("", file, fields, batchOf(t, fields, []string{"NA"}))
		require.ErrorContains(t, err, "set null")
		fields[0].PowerCenter = true
		_, err = written("", file, fields, batchOf(t, fields, []string{"NA"}))
		assert.NoError(t, err)
	}
}

func TestWhatEndsASheetSetsFooter(t *testing.T) {
	table := []string{"item|n", "pen|10", "ink|20", "pad|35"}
	for footer, below := range map[int][]string{1: {"|65"}, 2: {"", "region|n|sum|avg", "N|1|2|3"}} {
		sketch, got := readGuessed(t, saved(t, "in.xlsx", oneSheet(t, grid(append(table, below...)...))))
		assert.Equal(t, &footer, sketch.File.Footer)
		assert.Equal(t, []string{"pen/10", "ink/20", "pad/35"}, got.rows)
	}
}
