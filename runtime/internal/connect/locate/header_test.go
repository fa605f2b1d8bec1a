package locate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formattest"
)

func TestFilesAsPeopleSaveThemReadLikeACleanOne(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		file    model.File
	}{
		"clean":                   {content: "id,town\n1,Northby\n2,São\n"},
		"semicolons":              {content: "id;town\n1;Northby\n2;São\n"},
		"bars":                    {content: "id|town\n1|Northby\n2|São\n"},
		"tabs":                    {content: "id\ttown\n1\tNorthby\n2\tSão\n"},
		"given delimiter":         {"id¦¦town\n1¦¦Northby\n2¦¦São\n", model.File{Delimiter: "¦¦"}},
		"comma and space":         {"id, town\n1, \"Northby\"\n2, São\n", model.File{Delimiter: ", "}},
		"typed with spaces":       {content: "\"id\", \"town\"\n1, \"Northby\"\n, \n2, São\n"},
		"rows end in a separator": {content: "id;town\n1;Northby;\n2;São;\n"},
		"only the header does":    {content: "id;town;\n1;Northby\n2;São\n"},
		"so do rows with none":    {"1|Northby|\n2|São|\n", formattest.NoHeader},
		"sep line, no header":     {"\"sep=:\"\r\n1:Northby\r\n2:São\r\n", formattest.NoHeader},
		"Ctrl-Z":                  {content: "id,town\r\n1,Northby\r\n2,São\r\n\x1a"},
		"moved and extra columns": {content: "x,town,x,id,\n,Northby,,1,\n,São,,2,\n"},
		"case and spaces":         {content: " ID ,Town\u00a0\n 1 ,Northby\n2,São\n"},
		"titles":                  {content: "Towns, as of March\nid\n\nid;town\n1;Northby\n2;São\n"},
		"title with a lone quote": {content: "\"Towns\nid,town\n1,Northby\n2,São\n"},
		"Excel's sep line":        {content: "sep=;\nid;town\n1;Northby\n2;São\n"},
		"all quoted":              {content: "\"id\";\"town\"\n\"1\";\"Northby\"\n\"2\";\"São\"\n"},
		"another quote":           {"'id','town'\n1,'Northby'\n2,São\n", model.File{Quote: "'"}},
		"CRLF":                    {content: "id,town\r\n1,Northby\r\n2,\"São\"\r\n"},
		"CR":                      {content: "id,town\r1,Northby\r2,São\r"},
		"mixed line ends":         {content: "id,town\r\n1,Northby\r\r\n2,São"},
		"UTF-8 mark":              {content: "\ufeff\"id\",town\n1,Northby\n2,São\n"},
		"UTF-16LE mark":           {content: formattest.UTF16Text("\ufeffid\ttown\r\n1\tNorthby\r\n2\tSão\r\n")},
		"UTF-16BE mark": {
			content: "\xfe\xff\x00" + strings.TrimSuffix(formattest.UTF16Text("id,town\n1,Northby\n2,São"), "\x00"),
		},
		"named UTF-16": {
			formattest.UTF16Text("id,town\n1,Northby\n2,São\n"), model.File{Encoding: "UTF-16LE"},
		},
		"named encoding":       {"id,town\n1,Northby\n2,S\xe3o\n", model.File{Encoding: "windows-1252"}},
		"mark over encoding":   {"\ufeffid,town\n1,Northby\n2,São\n", model.File{Encoding: "windows-1252"}},
		"skip":                 {"id,town\n\"\xff\nid,town\n1,Northby\n2,São\n", model.File{Skip: 2}},
		"skip to a far header": {strings.Repeat("x\n", 150) + "id,town\n1,Northby\n2,São\n", model.File{Skip: 100}},
		"by position":          {"\ntown;id;x\n1;Northby;\n2;São;\n", formattest.ByPosition},
		"commas in the names":  {"no, old;town, old\n1;Northby\n2;São\n", formattest.ByPosition},
		"no header":            {"\n1|Northby\n2|São\n", formattest.NoHeader},
		"no header, skip":      {"Towns\n1,Northby\n2,São\n", model.File{Header: model.NoHeader, Skip: 1}},
	} {
		got := formattest.ReadText(t, c.content, c.file, "id:integer town")
		assert.NoError(t, got.Err, name)
		assert.Empty(t, got.Faults, name)
		assert.Equal(t, []string{"1/Northby", "2/São"}, got.Rows, name)
	}
}

func TestPortsFindTheirOwnColumns(t *testing.T) {
	for name, c := range map[string]struct {
		ports, content string
		file           model.File
		want           []string
	}{
		"repeated names go in order":  {"note id note", "note,note,id\na,b,1\n", model.File{}, []string{"a/1/b"}},
		"spelling settles case":       {"n N", "N,n\nbig,small\n", model.File{}, []string{"small/big"}},
		"one of two spellings":        {"n", "N,n\nbig,small\n", model.File{}, []string{"small"}},
		"order settles other cases":   {"ab Ab", "AB,ab\n1,2\n", model.File{}, []string{"1/2"}},
		"accents stored apart":        {"café", "cafe\u0301\nx\n", model.File{}, []string{"x"}},
		"a column with no name":       {"COLUMN1 b", ",b\n1,2\n", model.File{}, []string{"1/2"}},
		"one port of a quoted header": {"a", "\"a\";\"b\"\n\"1\";\"2\"\n", model.File{}, []string{"1"}},
		"later rows settle the delimiter": {
			"a b", "Ash, Green;1\nNorthby;2\n", formattest.NoHeader, []string{"Ash, Green/1", "Northby/2"},
		},
		"a decimal comma settles it": {
			"a:decimal b", "1,5;x\n", model.File{Header: model.NoHeader, DecimalSeparator: ","}, []string{"1.5/x"},
		},
		"a space in some rows is text":     {"a b", "a, b\nx, y\nx,y\n", model.File{}, []string{"x/ y", "x/y"}},
		"so it is under a given delimiter": {"a b", "a, b\nx, y\n", model.File{Delimiter: ","}, []string{"x/ y"}},
		"a lone column has none":           {"a", "x;y\nz\n", formattest.NoHeader, []string{"x;y", "z"}},
	} {
		got := formattest.ReadText(t, c.content, c.file, c.ports)
		assert.NoError(t, got.Err, name)
		assert.Equal(t, c.want, got.Rows, name)
	}
}

func TestAHeaderThatDoesNotFitIsExplained(t *testing.T) {
	for _, c := range []struct {
		content string
		file    model.File
		want    string
	}{
		{"Title\nid;city\n1;x\n", model.File{}, `in.csv: there is no column "town": line 2 has "id", "city"`},
		{"1,Northby\n", model.File{}, `no columns "id", "town": line 1 has "1", "Northby". If the file has no header`},
		{"id;town\n", model.File{Delimiter: ","}, `line 1 has "id;town"`},
		{strings.Repeat("x\n", 100) + "id,town\n", model.File{}, "If the header is below line 100, set skip"},
		{strings.Repeat("\n", 100) + "id,town\n", model.File{}, "the first 100 lines are blank"},
		{"id,town,town\n", model.File{}, `line 1 has 2 columns named "town" for 1 port`},
		{"\"id,town\n1,x\n", model.File{}, "line 1: a field starts with a quote that is not closed"},
		{
			"Towns\nid,town\n", formattest.ByPosition,
			"line 1: the header has 1 column for 2 ports: if the line is a title, set skip",
		},
		{
			"1,50;a\n2,25;b\n", formattest.NoHeader,
			`line 1: the fields could be separated by "," or by ";": set delimiter`,
		},
	} {
		got := formattest.ReadText(t, c.content, c.file, "id town")
		assert.ErrorContains(t, got.Err, c.want)
		assert.Empty(t, got.Rows)
	}
	assert.ErrorContains(t, formattest.ReadText(t, "a,b\n", model.File{}, "a a").Err, `1 column named "a" for 2 ports`)
}

func TestAnEmptyFileWithoutAHeaderHasNoRows(t *testing.T) {
	for _, content := range []string{"", "\ufeff", "\xff\xfe", "\n \r\n"} {
		for _, file := range []model.File{formattest.NoHeader, {Header: model.NoHeader, Skip: 5}} {
			assert.Zero(t, formattest.ReadText(t, content, file, "id town"), "%q with %+v", content, file)
		}
	}
	assert.Zero(t, formattest.ReadText(t, "id,town", model.File{}, "id town"))
}
