package connect

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestJSONRecords(t *testing.T) {
	checkReads(t, "in.jsonl", map[string]readCase{
		"keys in any order and case": {content: `{"b":"x"," A ":1}` + "\n\n" + `{"a":2}`, ports: "a:integer b", rows: "1/x 2/∅"},
		"exact numbers":              {content: `{"a":9007199254740993,"b":0.10,"c":1.000}`, ports: "a:bigint b:decimal c:integer", rows: "9007199254740993/0.10/1"},
		"empty text":                 {content: `{"a":"","b":"","c":null}`, ports: "a b:integer c", rows: "/∅/∅"},
		"booleans":                   {content: `{"a":true,"b":false}`, ports: "a b:integer", rows: "true/0"},
		"nested":                     {content: `{"A":{"b":{"c":1}, "d":[1, 2]},"x.y":2}`, ports: "a.b.c a.d a x.y", rows: `1/[1,2]/{"b":{"c":1},"d":[1,2]}/2`},
		"settings are for text": {
			content: `{"a":1.5,"b":"1,5","c":"2.1.2025","d":20250102,"e":"-"}`, file: model.File{DecimalSeparator: ",", Null: "-"},
			ports: "a:decimal b:decimal c:date:DD.MM.YYYY d:date:YYYYMMDD e", rows: "1.5/1.5/2025-01-02/2025-01-02/∅",
		},
		"the exact spelling wins": {content: `{"N":1,"n":2,"ID":3,"id":4}`, ports: "n N id", rows: "2/1/4"},
		"a key twice":             {content: `{"a":1,"a":2,"b":3,"x":1,"x":2}`, ports: "a b", rows: "∅/3", fault: "has the key twice"},
		"no rounding":             {content: `{"a":1.5}`, ports: "a:integer", rows: "∅", fault: "1.5"},
		"a bad line":              {content: "{\"a\":1\n{\"a\":2}", ports: "a", rows: "∅ 2", fault: "the JSON is not valid"},
		"two on a line":           {content: `{"a":1}{"a":2}`, ports: "a", rows: "∅", fault: "a line of its own"},
		"not an object":           {content: "[1]", ports: "a", rows: "∅", fault: "is an array, not an object"},
		"too deep":                {content: `{"a":` + strings.Repeat("[", maxJSONDepth+2), ports: "a", rows: "∅", fault: "limit of 10000 levels"},
		"a key in no record":      {content: `{"a":1}`, ports: "a bb", err: `no record has the key "bb": the keys are "a"`},
		"a byte order mark":       {content: utf16Text("\ufeff{\"a\":\"é\"}\r\n"), ports: "a", rows: "é"},
		"a named encoding":        {content: "{\"a\":\"\xe9\"}", file: model.File{Encoding: "windows-1252"}, ports: "a", rows: "é"},
		"a wrong encoding":        {content: "\n{\"a\":\"\xe9\"}", ports: "a", err: "line 2: the text is not valid UTF-8"},
		"a document":              {content: "[\n{\"a\":1}\n]", ports: "a", err: "set format to json"},
		"too long":                {content: strings.Repeat("1", maxRecordBytes+1), ports: "a", err: "limit of 16 MiB"},
	})
}

func TestJSONDocuments(t *testing.T) {
	const two = `{"old":[{"a":1}],"new":{"rows":[{"a":2},{"a":3}]}}`
	checkReads(t, "in.json", map[string]readCase{
		"an array":              {content: "\ufeff" + `[{"a":1},{"a":2}]`, ports: "a", rows: "1 2"},
		"an empty array":        {content: "[]", ports: "a"},
		"one object":            {content: `{"a":1,"b":2,"lines":[{"a":5}]}`, ports: "a b", rows: "1/2"},
		"one after another":     {content: `{"a":1,"x":[{"a":5}]} {"a":2}`, ports: "a", rows: "1 2"},
		"two arrays":            {content: `[{"a":1}][{"a":2}]`, ports: "a", rows: "1 2"},
		"a wrapper":             {content: `{"n":2,"links":[{"x":1}],"r":{"data":[{"a":1},{"a":2}]},"tags":[1]}`, ports: "a", rows: "1 2"},
		"an empty wrapper":      {content: `{"n":0,"data":[]}`, ports: "a"},
		"a wrapper without it":  {content: `{"data":[{"b":1}],"errors":[]}`, ports: "a", err: `no record has the key "a"`},
		"rival arrays":          {content: two, ports: "a", err: `under "old" or "new.rows": set sheet`},
		"no data but errors":    {content: `{"data":[],"errors":[{"a":500}]}`, ports: "a", err: `under "errors" or "data": set sheet`},
		"errors but no data":    {content: `{"Errors":[{"a":500}],"data":null}`, ports: "a", err: `set sheet to "Errors"`},
		"an empty array first":  {content: `{"orders":[],"refunds":[{"a":1}]}`, ports: "a", err: `under "refunds" or "orders"`},
		"empty data last":       {content: `{"included":[{"a":1}],"data":[]}`, ports: "a", err: `under "included" or "data"`},
		"only an envelope":      {content: `{"a":7,"data":[]}`, ports: "a", err: `under "." or "data"`},
		"an object's own list":  {content: `{"a":7,"tags":[],"data":[]}`, ports: "a data", rows: "7/[]"},
		"data and no errors":    {content: `{"warnings":[],"data":[{"a":1}],"errors":[],"more":[]}`, ports: "a", rows: "1"},
		"chosen errors":         {content: `{"data":[],"errors":[{"a":1}]}`, file: model.File{Sheet: "errors"}, ports: "a", rows: "1"},
		"arrays of one name":    {content: `{"x":[{"a":1}],"X":[{"a":2}]}`, file: model.File{Sheet: "X"}, ports: "a", rows: "2"},
		"only a message":        {content: `{"message":"no access","errors":[]}`, ports: "a", err: `the keys are "message"`},
		"only an error":         {content: `{"error":"no access","details":[]}`, ports: "a", err: `the keys are "error"`},
		"no error and no rows":  {content: `{"error":null,"data":[]}`, ports: "a"},
		"a chosen array":        {content: two, file: model.File{Sheet: "new.rows"}, ports: "a", rows: "2 3"},
		"an unknown array":      {content: two, file: model.File{Sheet: "x"}, ports: "a", err: `one of ".", "old", "new.rows"`},
		"the object or its own": {content: `{"a":1,"rows":[{"a":2}]}`, ports: "a", err: `under "." or "rows"`},
		"the chosen object":     {content: `{"a":1,"rows":[{"a":2}]}`, file: model.File{Sheet: "."}, ports: "a", rows: "1"},
		"a stray element":       {content: `[null,{"a":1}]`, ports: "a", rows: "∅ 1", fault: "is null, not an object"},
		"cut short":             {content: "[{\"a\":1},\n{\"a\":2}", ports: "a", err: "line 2: the JSON is not valid"},
		"a cut wrapper":         {content: `{"rows":[{"a":1}]`, ports: "a", err: "the JSON is not valid"},
		"a slip":                {content: "[{\"a\":1},\n{\"a\":\n2,}\n\n]", ports: "a", err: "line 3: the JSON is not valid"},
		"a wrong encoding":      {content: "[{\n\"a\":\"\xe9\"}]", ports: "a", err: "line 2: the text is not valid UTF-8"},
		"too deep":              {content: strings.Repeat("[", 1<<20), ports: "a", err: "limit of 10000 levels"},
		"too long":              {content: `[{"a":"` + strings.Repeat("x", maxRecordBytes+blockBytes), ports: "a", err: "limit of 16 MiB"},
	})
}

func TestJSONRowsKnowTheirLines(t *testing.T) {
	for content, want := range map[string][]int64{
		"[\n{\n\"a\":1\n},\n\n{\"a\":2}]": {2, 6},
		`[{"a":1},{"a":2},{"a":3}]`:       {1, 2, 3},
	} {
		assert.Equal(t, want, readText(t, content, model.File{Format: model.JSON}, "a").lines())
	}
	long := readText(t, "[\n"+numberedRows(20_000, "{\"a\":%d},\n")+"{}]", model.File{Format: model.JSON}, "a")
	assert.Equal(t, int64(20_002), long.lines()[20_000])
	lines := readText(t, "{\"a\":1}\n\n{\n", model.File{Format: model.JSONLines}, "a")
	assert.Equal(t, []int64{1, 3}, lines.lines())
	assert.Equal(t, int64(1), lines.skipped)
}

func TestInspectJSON(t *testing.T) {
	ports, file, rows := sketchOf(t, "in.json", `{"data":[
		{"id":1,"code":"12","day":"2025-01-02","home":null,"n":1,"N":2,"mixed":1},
		{"ID":3000000000,"home":{"town":"Ely"},"n":0.50,"tags":[1],"mixed":"x","ok":true,"tiny":1e-99}]}`)
	assert.Equal(t, "id:bigint code:string day:date n:decimal N:integer mixed:string home.town:string tags:string ok:string tiny:string", ports)
	assert.Equal(t, "data", file.Sheet)
	assert.Equal(t, "1/12/2025-01-02/1/2/1/∅/∅/∅/∅ 3000000000/∅/∅/0.50/∅/x/Ely/[1]/true/1e-99", rows)

	_, err := Inspect(t.Context(), saved(t, "in.jsonl", numberedRows(maxColumns+1, "{\"k%d\":1}\n")), model.File{})
	assert.ErrorContains(t, err, "limit of 16384 keys")
}

func TestInspectNamesWhatAJSONSourceLeavesOut(t *testing.T) {
	content := `{"page":1,"errors":[{"a":1},{"a":2}],"r":{"orders":[{"a":1}]},"refunds":[],"ids":[1]}`
	sketch, err := Inspect(t.Context(), saved(t, "in.json", content), model.File{})
	require.NoError(t, err)
	assert.Equal(t, "r.orders", sketch.File.Sheet)
	assert.Equal(t, []string{
		`the array "r.orders" is read, and not "errors", "refunds": to read another, set sheet`,
		`the keys outside "r.orders" are left out: "page", "ids"`,
	}, sketch.Notes)
}

func TestWrittenJSON(t *testing.T) {
	fields := fieldsOf(t, "n:decimal text day:date:DD.MM.YYYY at:datetime")
	batch := batchOf(t, fields, []string{"0.10", "<\"\n", "2025-01-02", "2025-01-02 03:04:05"}, []string{"∅", "", "∅", "∅"})
	const first, second = `{"n":0.10,"text":"<\"\n","day":"02.01.2025","at":"2025-01-02 03:04:05"}`, `{"n":null,"text":"","day":null,"at":null}`
	for _, c := range []struct {
		file           model.File
		old, want, err string
	}{
		{file: model.File{Path: "a.json"}, want: "[\n" + first + ",\n" + second + "\n]\n"},
		{file: model.File{Path: "a.jsonl", Append: true}, old: "{}", want: "{}\n" + first + "\n" + second + "\n"},
		{file: model.File{Path: "a.jsonl", Append: true}, old: utf16Text("\ufeff{}"), err: "UTF-16"},
		{file: model.File{Path: "a.json", Append: true}, err: "use JSON Lines"},
		{file: model.File{Path: "a.json", Encoding: "UTF-16"}, err: "always written in UTF-8"},
	} {
		if got, err := written(c.old, c.file, fields, batch); c.err != "" {
			assert.ErrorContains(t, err, c.err)
		} else {
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
		}
	}

	fields = fieldsOf(t, "x:double")
	batch = batchOf(t, fields, []string{"1"})
	batch.Columns[0].SetFloat(0, math.NaN())
	_, err := written("", model.File{Path: "a.json"}, fields, batch)
	assert.ErrorContains(t, err, `column x, from line 2: "NaN" is not a number that JSON has`)
	_, err = written("", model.File{Path: "a.json"}, fieldsOf(t, "x x"), batch)
	assert.ErrorContains(t, err, `both write the column "x"`)
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`[{"a":1,"b":{"c":"2025-01-02"}},{"A":null}]`))
	f.Add([]byte(`{"a":1e3,"r":{"rows":[{"a":true,"b":[1]}],"x":[]}}` + "\n{\"a\":\"\\u00e9\"}"))
	f.Fuzz(func(t *testing.T, content []byte) {
		survive(t, "in.json", content, "a:decimal b.c:date")
		survive(t, "in.jsonl", content, "a:decimal b.c:date")
	})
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
