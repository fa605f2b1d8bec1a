package guess_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func TestWhatIsGuessedReadsTheFile(t *testing.T) {
	for name, c := range map[string]struct{ content, ports, rows string }{
		"day first": {"a,b\n1/2/2024,x\n13/02/2024,y\n", "a:date:DD/MM/YYYY b", "2024-02-01/x 2024-02-13/y"},
		"month first": {
			"a,b\n1/2/2024 3:05 PM,x\n2/13/2024 12:00 AM,y\n", "a:datetime:MM/DD/YYYY HH12:MI AM b",
			"2024-01-02 15:05:00/x 2024-02-13 00:00:00/y",
		},
		"each column alone": {"a,b\n01.02.2024,13.02.2024\n", "a b:date:DD.MM.YYYY", "01.02.2024/2024-02-13"},
		"names of months":   {"a\n1 May 2024\n2 June 2024\n", "a:date:DD MONTH YYYY", "2024-05-01 2024-06-02"},
		"times":             {"a,b\n09:30,09:30:15\n", "a:time:HH24:MI b:time", "09:30:00/09:30:15"},
		"thousands commas":  {"a,b\n\"1,234.50\",\"1,200\"\n2.5,3\n", "a:decimal b:integer", "1234.50/1200 2.5/3"},
		"thousands points": {
			"a;b;ip\n1.234,5;1.200;192.168.100.200\n", "a:decimal b:integer ip", "1234.5/1200/192.168.100.200",
		},
		"thousands spaces":     {"a;b\n1\u00a0234,5;612 345 678\n", "a:decimal b", "1234.5/612 345 678"},
		"marks with no proof":  {"a;b\n1,200;100,200,300\n", "a b", "1,200/100,200,300"},
		"one mark settles all": {"a;b\n1,5;1,234\n", "a:decimal b:decimal", "1.5/1.234"},
		"rival marks":          {"a|b|c|d\n1,5|2,5|1.5|1,234\n", "a:decimal b:decimal c d", "1.5/2.5/1.5/1,234"},
		"names of codes": {
			"Home phone,ZIP,zipper\n4155551234,94103,2\n", "Home_phone ZIP zipper:integer", "4155551234/94103/2",
		},
		"no header": {
			"Towns\n1,a,2024-01-02\n2,b,2024-01-03\n", "COLUMN1:integer COLUMN2 COLUMN3:date",
			"1/a/2024-01-02 2/b/2024-01-03",
		},
		"a sparse first row": {
			"1,,,\n2,b,c,d\n3,b,c,d\n", "COLUMN1:integer COLUMN2 COLUMN3 COLUMN4", "1/∅/∅/∅ 2/b/c/d 3/b/c/d",
		},
		"years as names":       {"town,2023,2024\na,1,2\n", "town _2023:integer _2024:integer", "a/1/2"},
		"dates as names":       {"town,2024-01-02\na,1\n", "town _2024_01_02:integer", "a/1"},
		"single quotes":        {"'a','b'\n'x,y',1\n", "a b:integer", "x,y/1"},
		"typed with spaces":    {"a, b, c\n1, \"x, y\", 2\n3, z,\n", "a:integer b c:integer", "1/x, y/2 3/z/∅"},
		"a stated separator":   {"sep=:\na:b\n1:x\n", "a:integer b", "1/x"},
		"rows that end in one": {"a;b\n1;x;\n2;y;\n", "a:integer b", "1/x 2/y"},
	} {
		sketch, got := formattest.ReadAsGuessed(t, formattest.TempFile(t, "in.csv", c.content), model.File{})
		assert.Equal(t, c.ports, formattest.PortsText(sketch.Ports), name)
		assert.Equal(t, c.rows, strings.Join(got.Rows, " "), name)
		assert.Empty(t, got.Faults, name)
		assert.NoError(t, got.Err, name)
	}
}

// A number that is guessed keeps its digits in their order, and any other value that is not a date stays as it is.
func TestAGuessKeepsEveryDigit(t *testing.T) {
	path := formattest.TempFile(t, "in.csv", "")
	cell := rapid.StringMatching(`[-+]?[019]{1,3}([.,' ][019]{3}){0,2}([.,][019]{1,3})?`)
	digits := strings.NewReplacer(".", "", ",", "", "'", "", " ", "")
	rapid.Check(t, func(rt *rapid.T) {
		delimiter := rapid.SampledFrom([]string{",", ";", "\t"}).Draw(rt, "delimiter")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 3).Draw(rt, "rows")
		content := "a" + delimiter + "b\n"
		for _, row := range rows {
			content += `"` + strings.Join(row, `"`+delimiter+`"`) + "\"\n"
		}
		require.NoError(rt, os.WriteFile(path, []byte(content), 0o666))
		sketch, got := formattest.ReadAsGuessed(t, path, model.File{})
		require.Empty(rt, got.Faults)
		require.Len(rt, got.Rows, len(rows))
		for i, row := range rows {
			for column, read := range strings.Split(got.Rows[i], "/") {
				if sketch.Ports[column].Type.Base == model.String {
					require.Equal(rt, row[column], read)
				}
				require.Equal(rt, digits.Replace(row[column]), digits.Replace(read))
			}
		}
	})
}

func TestNotesSayWhatAGuessLeftOpen(t *testing.T) {
	const content = "Sales\n\nid,day\n1,01/02/2024\n2,02/02/2024\nid,day\nTotal,\n"
	sketch, _ := formattest.ReadAsGuessed(t, formattest.TempFile(t, "in.csv", content), model.File{})
	require.Len(t, sketch.AllNotes(), 4)
	assert.Equal(t, `port "id" stays text, because of "Total"`, sketch.PortNotes[0])
	assert.Contains(t, sketch.PortNotes[1], "make it a date with the format DD/MM/YYYY or MM/DD/YYYY")
	assert.Contains(t, sketch.Notes[0], "the table starts on line 3")
	assert.Contains(t, sketch.Notes[1], "1 row cannot be read, from line 6: the line repeats the header")
}

func TestAHeaderAboveRaggedRowsIsNoTitle(t *testing.T) {
	sketch, got := formattest.ReadAsGuessed(t,
		formattest.TempFile(t, "in.csv", "id,town\n1,Ash,Green\n2,Elm,Red\n3,Oak\n"), model.File{})
	assert.Equal(t, "id:integer town", formattest.PortsText(sketch.Ports))
	assert.Len(t, got.Faults, 2)
}

func TestAHeaderThatIsStatedIsNotDoubted(t *testing.T) {
	sketch, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.csv", "town,1,2\na,3,4\n"), model.File{})
	require.NoError(t, err)
	assert.Equal(t, "town _1:integer _2:integer", formattest.PortsText(sketch.Ports))
}

func TestDatesWithSpacesAroundThemAreStillDates(t *testing.T) {
	path := formattest.TempFile(t, "in.csv", "id,day\n1,2025-01-15 \n2, 17.01.2025\n3,\u00a003 Feb 2025\u00a0\n")
	_, got := formattest.ReadGuessed(t, path)
	assert.Equal(t, []string{"1/2025-01-15", "2/2025-01-17", "3/2025-02-03"}, got.Rows)
}
