package connect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestTotalsStopTheReading(t *testing.T) {
	for name, c := range map[string]struct{ text, ports, says string }{
		"plain":           {"item,n\npen,10\nink,20\nTotal,30\n", "item n:integer", "line 4: .* set footer to 1 "},
		"unused column":   {"item,n\npen,10\nink,20\nTOTAL:,30", "item", "line 4"},
		"string port":     {"item,n\npen,$1.50\nink,\"$1,000.25\"\nGrand total,\"$1,001.75\"\n", "item n", "line 4"},
		"label in number": {"id,n\n1,10\n2,20\nSum,30\n", "id:integer n:integer", "line 4"},
		"decimal commas":  {"item;n\npen;1,5\nink;1.000,25\nSumme;1.001,75\n", "item n", "line 4"},
		"blank lines":     {"item,n\r\npen,10\r\nink,-4\r\n,\r\n\r\n合计,6\r\n,\r\n\r\n", "item", "footer to 1 "},
		"remarks after":   {"item,n\npen,10\nink,20\nTotaal,30\nAverage,15\n\nBy Ann,\n", "item", "footer to 4 "},
		"with an average": {"item,n,price\npen,4,1.5\nink,7,2.5\nTotal,11,2\n", "item", "line 4"},
		"rounded":         {"item,n\na,33.33\nb,33.33\nc,33.33\nTotal,100.00\n", "item", "line 5"},
		"subtotals":       {"item,n\na,1\nb,4\nKent total,5\nc,7\nd,2\nSubtotal,9\nTotal,14\n", "item", "line 8"},
		"under a rule":    {"item,n\npen,10\nink,25\n,--\nTotal,35\n", "item", "line 5: .* footer to 2 "},
		"long":            {"item,n\n" + strings.Repeat("pen,2\n", 50_000) + "Total,100000\n", "item", "line 50002"},
	} {
		t.Run(name, func(t *testing.T) {
			got := readText(t, c.text, model.File{}, c.ports)
			require.Error(t, got.err)
			assert.Regexp(t, c.says, got.err.Error())
			assert.NoError(t, readText(t, c.text, model.File{Footer: new(0)}, c.ports).err)
		})
	}
}

func TestRowsThatAreNoTotals(t *testing.T) {
	for _, text := range []string{
		"item,n\npen,10\nink,20\nTotal,31\n",
		"item,n\npen,10\nink,20\nTotal,30\npad,45\n",
		"item,n\npen,10\nink,20\nSummer,30\n",
		"item,n\npen,0\nink,0\nTotal,0\n",
		"id,item\n1,Delta\n2,Harbour\n3,Total\n",
		"item,year,n\nDelta,2024,400\nTotal,2024,310\n",
		"item,total\npen,10\nink,10\n",
	} {
		got := readText(t, text, model.File{}, "item")
		require.NoError(t, got.err, text)
		assert.Len(t, got.rows, strings.Count(text, "\n")-1, text)
	}
}

func TestFooterIsPassedOverInEachFile(t *testing.T) {
	paths := []string{
		saved(t, "a.csv", "item,n\n"+strings.Repeat("pen,2\n", 40_000)+"\nTotal,80000\n,\n\n"),
		saved(t, "b.csv.gz", gzipped(t, "item,n\r\nink,3\r\npad,4\r\nTotal,7")),
	}
	got := drain(OpenFiles(paths, 0, model.File{Footer: new(1)}, fieldsOf(t, "item n:integer")))
	require.NoError(t, got.err)
	require.Len(t, got.rows, 40_002)
	assert.Equal(t, []string{"pen/2", "ink/3", "pad/4"}, got.rows[39_999:])

	got = drain(OpenFiles(paths[1:], 0, model.File{}, fieldsOf(t, "item")))
	assert.ErrorContains(t, got.err, "b.csv.gz, line 4")
}

func TestFixedWidthTotals(t *testing.T) {
	const text = "id item     n\n1  pen     10\n2  ink     25\nGrand total35\n"
	fields := []Field{{Name: "id", Width: 3}, {Name: "item", Width: 8}, {Name: "n", Width: 2}}
	read := func(text string, file model.File) outcome {
		file.Format = model.Fixed
		return drain(OpenFiles([]string{saved(t, "in.txt", text)}, 0, file, fields))
	}
	assert.ErrorContains(t, read(text, model.File{}).err, "line 4: the row has the totals")
	want := []string{"1/pen/10", "2/ink/25"}
	assert.Equal(t, want, read(text, model.File{Footer: new(1)}).rows)
	unbroken := strings.ReplaceAll(text, "\n", "")
	assert.Equal(t, want, read(unbroken, model.File{Footer: new(1), Newline: model.NoNewline}).rows)
}

func TestInspectionSetsFooter(t *testing.T) {
	for text, format := range map[string]model.FileFormat{
		"id,n\n1,10\n2,25\n\nTotal,35\n":           model.Delimited,
		"id     n\n1     10\n2     25\nTotal 35\n": model.Fixed,
	} {
		sketch, err := InspectUnknown(t.Context(), saved(t, "in.txt", text), model.File{Format: format})
		require.NoError(t, err)
		assert.Equal(t, new(1), sketch.File.Footer)
		assert.Equal(t, model.Integer, sketch.Ports[0].Type.Base)
		assert.Contains(t, strings.Join(sketch.Notes, "\n"), "footer passes over the last 1 line")
	}
}

func TestEmptyFiles(t *testing.T) {
	read := func(file model.File, name string, contents ...string) (outcome, []Warning) {
		var paths []string
		for _, content := range contents {
			paths = append(paths, saved(t, name, content))
		}
		reader, err := OpenFiles(paths, 0, file, []Field{{Name: "id", Width: 2}})
		return drain(reader, err), WarningsOf(reader)
	}
	headless := model.File{Header: model.NoHeader}
	for _, c := range []struct {
		file          model.File
		name, content string
	}{
		{name: "in.csv"}, {name: "in.csv", content: "\ufeff"}, {name: "in.csv", content: "\n \r\n"},
		{name: "in.csv.gz", content: gzipped(t, "")}, {file: model.File{Format: model.Fixed}, name: "in.txt"},
		{name: "in.json"}, {name: "in.json", content: "\ufeff \n"}, {name: "in.parquet"}, {name: "in.jsonl.gz"},
		{file: headless, name: "in.xlsx"}, {file: headless, name: "in.csv.gz"},
	} {
		got, _ := read(c.file, c.name, c.content)
		assert.ErrorContains(t, got.err, c.name+": the file is empty", "%q", c.content)
	}
	for name, content := range map[string]string{
		"in.jsonl": "", "in.json": "[]", "in.csv": "", "in.csv.gz": gzipped(t, ""),
	} {
		got, warnings := read(headless, name, content)
		assert.Equal(t, outcome{}, got, name)
		assert.Empty(t, warnings)
	}

	got, warnings := read(model.File{}, "in.csv", "", "id\n1\n", "")
	assert.Equal(t, []string{"1"}, got.rows)
	require.Len(t, warnings, 2)
	assert.EqualValues(t, 2, warnings[1].Origin.File)
	got, _ = read(model.File{}, "in.csv", "", "\n")
	assert.ErrorContains(t, got.err, "all 2 files")
}
