package connect

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func isAmbiguous(o outcome) bool {
	return len(o.faults) > 0 && errors.As(o.faults[0].Err, &AmbiguityError{})
}

func TestAPointAmongSemicolons(t *testing.T) {
	const text = "id;n\n1;900\n2;-1.001\n"
	for _, ports := range []string{"n:decimal", "n:double", "n:integer"} {
		assert.True(t, isAmbiguous(readText(t, text, model.File{}, ports)), ports)
	}
	for _, file := range []model.File{{DecimalSeparator: "."}, {Delimiter: ";"}} {
		assert.Equal(t, []string{"900", "-1.001"}, readText(t, text, file, "n:decimal").rows)
	}
	assert.Empty(t, readText(t, text, model.File{}, "n").faults)
	assert.Empty(t, readText(t, text+"3;12.5\n", model.File{}, "n:decimal").faults)

	late := text + strings.Repeat("3;4\n", 300) + "4;12.5\n"
	sketch, err := Inspect(t.Context(), saved(t, "in.csv", late), model.File{})
	require.NoError(t, err)
	assert.Empty(t, readText(t, late, sketch.File, "n:decimal").faults)
}

func TestRowsAboveTheHeader(t *testing.T) {
	for text, ports := range map[string]string{
		"1,Ann\nid,name\n2,Bob\n":                    "id:integer name",
		"No,Who\n1,Ann\n2,Bob\n\nid,name\n3,Cy\n":    "id name",
		"pen;4,5\nink;7\nitem;n\npad;9\n":            "item n:decimal",
		"a,b,c\nd,e,f\ng,h,i\nx,y,z\nj,k,l\n":        "x",
		"No,Who\n1,Ann\nid,name,town\n2,Bob,Ashby\n": "id:integer name town",
	} {
		assert.ErrorContains(t, readText(t, text, model.File{}, ports).err, "like data and would be lost", text)
	}
	for _, titles := range []string{
		"Staff list,\nPrinted,5 March\n", "Year,2024\nRows:,1\n", "Branch,12\n", "Total,9\n",
		"# gauge,1\n# run,2\n", ",2024\n",
	} {
		got := readText(t, titles+"item,n\npad,9\n", model.File{}, "item n:integer")
		assert.Equal(t, []string{"pad/9"}, got.rows, titles)
	}
	assert.Equal(t, []string{"2"}, readText(t, "1,Ann\nid,name\n2,Bob\n", model.File{Skip: 1}, "id:integer").rows)

	path := saved(t, "in.txt", "1  Ann\nid who\n2  Bob\n")
	got := drain(OpenFiles([]string{path}, 0, fixed, placed(t, "id:integer/3 who/3")))
	assert.ErrorContains(t, got.err, "set skip to 1")
}

func TestAFooterThatLooksLikeARowGetsAWarning(t *testing.T) {
	for last, count := range map[string]int{"ink,7": 1, "Total,4": 0, "TRL,1": 0, "End of report": 0} {
		path := saved(t, "in.csv", "item,n\npen,4\n"+last+"\n")
		reader, err := OpenFiles([]string{path}, 0, model.File{Footer: new(1)}, fieldsOf(t, "item n:integer"))
		assert.Equal(t, []string{"pen/4"}, drain(reader, err).rows)
		assert.Len(t, WarningsOf(reader), count, last)
	}
}

func TestStrayQuotesDoNotJoinRows(t *testing.T) {
	const text = "id\ttitle\n1\t\"Long\n2\tPlain\n3\tThe 12\"\n"
	for _, content := range []string{text, strings.ReplaceAll(text, "\t", ",")} {
		got := readText(t, content, model.File{Ragged: true}, "id title")
		require.Len(t, got.faults, 1)
		assert.ErrorIs(t, got.faults[0].Err, errJoinedRows)
	}
	assert.Equal(t, []string{"1/Long\n2\tPlain\n3\tThe 12"}, readText(t, text, model.File{Quote: `"`}, "id title").rows)
	assert.Empty(t, readText(t, "id,at,n\n1,\"4 Elm St, Ash\n12 Road, 5\",7\n", model.File{}, "id at").faults)
}

func TestRefusalsNameTheSetting(t *testing.T) {
	for text, setting := range map[string]string{
		"a,b\n1,\"say \\\"hi\\\" now\"\n": "set escape", "a,b\n1,x\\,y\n": "set escape",
		"a,b\n\"x\" y,1\n": "set quote to none",
		"a,b,c\n1,2\n":     "ragged", "a,b\n1,2,3\n": "ragged", "a,b\nEnd of report\n": "set footer",
	} {
		got := readText(t, text, model.File{}, "a b")
		require.NotEmpty(t, got.faults, text)
		assert.ErrorContains(t, got.faults[0].Err, setting)
	}
}

func TestEscapes(t *testing.T) {
	const text = "a,b\n\"x\\\\\",y\\\nz\n\\\"q\\\\,\\n\n\\N,\\\\N\n"
	got := readText(t, text, model.File{Escape: `\`, Null: `\N`}, "a b")
	assert.Equal(t, []string{"x\\/y\nz", `"q\/\n`, `∅/\N`}, got.rows)
	assert.Equal(t, []int64{2, 4, 5}, got.lines())

	fields := fieldsOf(t, "a b")
	fields[0].PowerCenter = true
	path := saved(t, "in.csv", "a,b\nx\\,y,\\\\host\\\n\"\\,\\\"\",z\n")
	got = drain(OpenFiles([]string{path}, 0, model.File{Escape: `\`}, fields))
	assert.Equal(t, []string{`x,y/\\host\`, `\,"/z`}, got.rows)
}

func TestAValueThatSpellsNullSurvives(t *testing.T) {
	for null, ports := range map[string]string{"NA": "a b", "0": "a b:integer"} {
		fields, file := fieldsOf(t, ports), model.File{Null: null}
		text, err := written("", file, fields, batchOf(t, fields, []string{"x", null}, []string{"y", "∅"}))
		require.NoError(t, err)
		assert.Equal(t, "a,b\nx,\""+null+"\"\ny,"+null+"\n", text)
		assert.Equal(t, []string{"x/" + null, "y/∅"}, readText(t, text, file, ports).rows)
	}
	assert.Equal(t, []string{"∅"}, readText(t, "a,b\nx,\"NA\"\n", model.File{Null: "NA"}, "b:integer").rows)
	assert.Equal(t, []string{"∅"}, readText(t, "a,b\n\"x\",\"-9\"\n", model.File{Null: "-9"}, "b:integer").rows)
}

func TestCommonNamesOfEncodings(t *testing.T) {
	for _, c := range []struct{ names, raw, want string }{
		{"utf8 UTF_8 utf-8-sig cp65001", "é", "é"},
		{"cp1252 Windows1252 win-1252 MS1252", "\x80", "€"},
		{"latin1 latin-1 ISO8859-1 iso_8859_1", "\x80\xe9", "\u0080é"},
		{"Windows-31J cp932 MS932 sjis", "\x87\x40", "①"},
		{"GB2312 cp936 euc-cn", "\xd6\xd0", "中"},
		{"cp949 ks_c_5601-1987", "\xb0\xa1", "가"},
		{"cp850 IBM-850", "\x82", "é"},
		{"cp037 IBM37", "\xc1\x4a\x5a", "A¢!"},
		{"IBM500 cp500 ibm-500", "\xc1\x4a\x5a\x4f", "A[]!"},
		{"IBM01141 cp1141", "\x4a\xa1\x9f", "Äß€"},
	} {
		for name := range strings.FieldsSeq(c.names) {
			charset, err := findEncoding(name)
			require.NoError(t, err)
			text, err := charset.NewDecoder().String(c.raw)
			require.NoError(t, err)
			assert.Equal(t, c.want, text, name)
			raw, err := charset.NewEncoder().String(text)
			require.NoError(t, err)
			assert.Equal(t, c.raw, raw, name)
		}
	}
	for _, name := range []string{"cp99", "ISO-2022-KR", "-"} {
		_, err := findEncoding(name)
		assert.Error(t, err, name)
	}
}

func TestWidthsInBytes(t *testing.T) {
	fields := placed(t, "näme/4 town/7 g/1")
	batch := batchOf(t, fields, []string{"Zoë", "Köln", "A"}, []string{"Ann", "Ash", "B"})
	file := model.File{Format: model.Fixed, Widths: model.WidthsInBytes}
	text, err := written("", file, fields, batch)
	require.NoError(t, err)
	assert.Equal(t, "nämtown   g\nZoëKöln  A\nAnn Ash    B\n", text)
	read := func(text string, file model.File) outcome {
		return drain(OpenFiles([]string{saved(t, "in.txt", text)}, 0, file, fields))
	}
	assert.Equal(t, []string{"Zoë/Köln/A", "Ann/Ash/B"}, read(text, file).rows)

	_, rows, _ := strings.Cut(text, "\n")
	assert.True(t, isAmbiguous(read(rows, fixedNoHeader)))
	file.Header = model.NoHeader
	assert.ErrorIs(t, read("Renée      A\n", file).faults[0].Err, errCutCharacter)
	file.Widths = model.WidthsInCharacters
	assert.Empty(t, read(rows, file).faults)

	file.Widths, file.Encoding, file.Newline = model.WidthsInBytes, "cp932", model.NoNewline
	text, err = written("", file, fields, batchOf(t, fields, []string{"山田", "ｱ", "A"}, []string{"x", "y", "B"}))
	require.NoError(t, err)
	assert.Len(t, text, 24)
	assert.Equal(t, []string{"山田/ｱ/A", "x/y/B"}, read(text, file).rows)
	_, err = written("", file, fields, batchOf(t, fields, []string{"山田x", "", ""}))
	assert.ErrorContains(t, err, "takes 5 bytes")
}

func TestPowerCenterWritesALineBreakInAFixedField(t *testing.T) {
	fields := placed(t, "a/4")
	fields[0].PowerCenter = true
	text, err := written("", fixedNoHeader, fields, batchOf(t, fields, []string{"x\ny"}))
	require.NoError(t, err)
	assert.Equal(t, "x\ny \n", text)
}
