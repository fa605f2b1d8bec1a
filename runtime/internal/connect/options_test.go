package connect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

func TestDelimitedOptionsOfASource(t *testing.T) {
	for name, c := range map[string]struct {
		file    model.File
		content string
		want    []string
	}{
		"no quote":                  {model.File{Quote: model.NoQuote}, "a,b\n\"x,y\"\n\"open,\n", []string{`"x/y"`, `"open/∅`}},
		"an escaped delimiter":      {model.File{Escape: `\`}, "a,b\nx\\,y\\,,c:\\d\\\\\n,\\,\n", []string{`x,y,/c:\d\`, "∅/,"}},
		"an escaped long delimiter": {model.File{Escape: `\`, Delimiter: "~|"}, "a~|b\nx\\~|y~|\\~z\n", []string{`x~|y/\~z`}},
		"an escaped quote":          {model.File{Escape: `\`}, "a,b\n\"\\\"x\\\"\",\"\\,\"\"\"\n", []string{`"x"/,"`}},
		"a header's prefix":         {model.File{HeaderPrefix: "#"}, "#b,a\n#1,2\n", []string{"2/#1"}},
		"a prefix that is left out": {model.File{HeaderPrefix: "#"}, "b,a\n1,2\n", []string{"2/1"}},
		"an encoding only":          {model.File{Encoding: "ISO-8859-1 only"}, "\ufeffa,b\né,x\n", []string{"Ã©/x"}},
		"trim":                      {model.File{Trim: true}, "a,b\n x  ,\"y \"\n  ,z\n", []string{" x/y", "∅/z"}},
		"ragged":                    {model.File{Ragged: true}, "a,b\n1\n\n,\n1,2,3\n", []string{"1/∅", "∅/∅", "1/2"}},
		"ragged without a header":   {model.File{Ragged: true, Header: model.NoHeader, Delimiter: ","}, "1,2,3\n4\n", []string{"1/2", "4/∅"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := readText(t, c.content, c.file, "a b")
			require.NoError(t, got.err)
			assert.Empty(t, got.faults)
			assert.Equal(t, c.want, got.rows)
		})
	}
}

func TestEscapesSurviveTheEndsOfBlocks(t *testing.T) {
	const rows = 20_000
	got := readText(t, "a,b\n"+strings.Repeat("x\\,y,\"\\\"z\"\n", rows), model.File{Escape: `\`}, "a b")
	require.NoError(t, got.err)
	assert.Equal(t, strings.Repeat(`x,y/"z`, rows), strings.Join(got.rows, ""))
}

func TestRaggedStillRefusesWhatIsNotARow(t *testing.T) {
	got := readText(t, "a,b\n\"x\"y,1\na,b\n", model.File{Ragged: true}, "a b")
	require.Len(t, got.faults, 2)
	assert.ErrorIs(t, got.faults[0].Err, errStrayText)
	assert.ErrorIs(t, got.faults[1].Err, errHeaderAgain)
}

func TestDelimitedOptionsOfATarget(t *testing.T) {
	fields := fieldsOf(t, "s n:decimal(5,2) d:date")
	batch := batchOf(t, fields, []string{`a,"b"`, "1.5", "2024-03-05"}, []string{"", "∅", "∅"}, []string{"∅", "0", "∅"})
	for want, file := range map[string]model.File{
		"s,n,d\na,\"b\",1.50,2024-03-05\n,,\n,0.00,\n":              {Quote: model.NoQuote},
		"#s,n,d\n\"a,\"\"b\"\"\",1.50,2024-03-05\n\"\",,\n,0.00,\n": {Quoting: model.QuoteText, HeaderPrefix: "#"},
	} {
		got, err := written("", file, fields, batch)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestAppendingKnowsAHeaderByItsPrefix(t *testing.T) {
	fields := fieldsOf(t, "s")
	got, err := written("#s\nx\n", model.File{HeaderPrefix: "#", Append: true}, fields, batchOf(t, fields, []string{"y"}))
	require.NoError(t, err)
	assert.Equal(t, "#s\nx\ny\n", got)
}

func threeWide(t *testing.T) []Field {
	fields := fieldsOf(t, "name n:integer")
	fields[0].Width, fields[1].Width = 3, 3
	return fields
}

func TestFixedOptionsOfASource(t *testing.T) {
	for name, c := range map[string]struct {
		file    model.File
		content string
		want    []string
	}{
		"keep_padding":      {model.File{KeepPadding: true}, "a    1\n     2\nb\n", []string{"a  /1", "   /2", "b/∅"}},
		"a null character":  {model.File{NullCharacter: "*"}, "*ab*  \na*   1\n", []string{"∅/∅", "a*/1"}},
		"one that repeats":  {model.File{NullCharacter: "*", RepeatNull: true}, "******\n*a   1\n", []string{"∅/∅", "*a/1"}},
		"a space as that":   {model.File{NullCharacter: " ", RepeatNull: true, KeepPadding: true}, "     1\n a    \n", []string{"∅/1", " a /∅"}},
		"ragged":            {model.File{Ragged: true}, "a    1rest\nb\n", []string{"a/1", "b/∅"}},
		"a header's prefix": {model.File{HeaderPrefix: "#"}, "#nan  \na    1\n", []string{"a/1"}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.file.Format = model.Fixed; c.file.HeaderPrefix == "" {
				c.file.Header = model.NoHeader
			}
			got := drain(OpenFiles([]string{saved(t, "in.txt", c.content)}, 0, c.file, threeWide(t)))
			require.NoError(t, got.err)
			assert.Empty(t, got.faults)
			assert.Equal(t, c.want, got.rows)
		})
	}
}

func TestFixedOptionsOfATarget(t *testing.T) {
	fields := threeWide(t)
	batch := batchOf(t, fields, []string{"∅", "∅"}, []string{"a", "1"})
	for want, file := range map[string]model.File{
		"#nan  \n*  *  \na    1\n": {Format: model.Fixed, NullCharacter: "*", HeaderPrefix: "#"},
		"namn  \n§§§§§§\na    1\n": {Format: model.Fixed, NullCharacter: "§", RepeatNull: true},
	} {
		got, err := written("", file, fields, batch)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for _, c := range []struct {
		key  string
		file model.File
	}{
		{"escape", model.File{Escape: `"`}}, {"escape", model.File{Escape: "ab"}}, {"escape", model.File{Escape: "~", Delimiter: "~"}},
		{"header_prefix", model.File{HeaderPrefix: "a,"}}, {"header_prefix", model.File{HeaderPrefix: "\n"}},
		{"null_character", model.File{NullCharacter: "**"}}, {"null_character", model.File{NullCharacter: "*", Null: "NA"}},
	} {
		problems := CheckFile(c.file, false)
		require.Len(t, problems, 1, "%+v", c.file)
		assert.Equal(t, c.key, problems[0].Key)
	}
}

func TestFileNameIsNoColumn(t *testing.T) {
	fields := fieldsOf(t, "from n:integer")
	fields[0].IsFileName = true
	got := drain(OpenFiles([]string{saved(t, "a.csv", "1\nx\n"), saved(t, "b.csv", "2\n")}, 7, model.File{Header: model.NoHeader}, fields))
	assert.Equal(t, []string{"a.csv/1", "a.csv/∅", "b.csv/2"}, got.rows)
	require.Len(t, got.faults, 1)
	assert.Equal(t, 1, got.faults[0].Field)
}

func TestListThatNamesNoUsableFile(t *testing.T) {
	for content, want := range map[string]string{
		"\r\n":                                "names no file",
		"\nid,name\n":                         "line 2: ",
		".\n":                                 "is a folder",
		strings.Repeat("x", value.BatchBytes): "too long to name a file",
	} {
		_, err := Listed(saved(t, "files.lst", content), func(string) error { return nil })
		assert.ErrorContains(t, err, want)
	}
	_, err := Listed(filepath.Join(t.TempDir(), "none.lst"), nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
