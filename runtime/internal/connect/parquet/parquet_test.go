package parquet_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formattest"
)

// columnFile has the library write one optional column, named a.
func columnFile(t testing.TB, node parquet.Node, values []parquet.Value, options ...parquet.WriterOption) string {
	t.Helper()
	var out bytes.Buffer
	writer := parquet.NewWriter(&out,
		append(options, parquet.NewSchema("s", parquet.Group{"a": parquet.Optional(node)}))...)
	for _, v := range values {
		level := 1
		if v.IsNull() {
			level = 0
		}
		_, err := writer.WriteRows([]parquet.Row{{v.Level(0, level, 0)}})
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return out.String()
}

func TestParquetTypes(t *testing.T) {
	for _, c := range []struct {
		node       parquet.Node
		value      any
		port, want string
	}{
		{parquet.Leaf(parquet.BooleanType), true, "string", "true"},
		{parquet.Int(8), int32(-3), "integer", "-3"},
		{parquet.Uint(32), int32(-1), "bigint", "4294967295"},
		{parquet.Uint(64), int64(-1), "decimal(20,0)", "18446744073709551615"},
		{parquet.Leaf(parquet.FloatType), float32(0.1), "double", "0.1"},
		{parquet.Leaf(parquet.DoubleType), math.NaN(), "double", "NaN"},
		{parquet.Decimal(3, 5, parquet.Int32Type), int32(-5), "decimal(5,3)", "-0.005"},
		{parquet.Decimal(2, 18, parquet.Int64Type), int64(150), "decimal(18,2)", "1.50"},
		{parquet.Decimal(1, 4, parquet.FixedLenByteArrayType(2)), [2]byte{0xff, 0x85}, "decimal(4,1)", "-12.3"},
		{parquet.Decimal(1, 50, parquet.ByteArrayType), []byte{1, 0}, "string", "25.6"},
		{parquet.Date(), int32(-1), "date", "1969-12-31"},
		{parquet.Time(parquet.Millisecond), int32(1500), "time", "00:00:01.5"},
		{parquet.Timestamp(parquet.Microsecond), int64(-1), "datetime", "1969-12-31 23:59:59.999999"},
		{parquet.Timestamp(parquet.Nanosecond), int64(1), "datetime", "1970-01-01 00:00:00.000000001"},
		{parquet.Leaf(parquet.Int96Type), deprecated.Int96{1e9, 0, 2440589}, "datetime", "1970-01-02 00:00:01"},
		{parquet.UUID(), [16]byte{15: 1}, "string", "00000000-0000-0000-0000-000000000001"},
		{parquet.Enum(), "red", "string", "red"},
	} {
		ports, _, rows := formattest.SketchOf(t, "in.parquet",
			columnFile(t, c.node, []parquet.Value{parquet.ValueOf(c.value), {}}))
		assert.Equal(t, "a:"+c.port, ports)
		assert.Equal(t, c.want+" ∅", rows)
	}
}

func nestedFile(t testing.TB) string {
	t.Helper()
	type home struct{ Town *string }
	type person struct {
		ID   int64
		Home *home
		Tags []string `parquet:",list"`
		More map[string]int32
	}
	var out bytes.Buffer
	require.NoError(t, parquet.Write(&out, []person{
		{1, &home{new("Ely")}, []string{"x", "y"}, nil}, {ID: 2, Home: &home{}}, {ID: 3},
	}))
	return out.String()
}

func TestParquetColumns(t *testing.T) {
	nested := nestedFile(t)
	one := func(node parquet.Node, v any) string { return columnFile(t, node, []parquet.Value{parquet.ValueOf(v)}) }
	formattest.CheckReads(t, "in.parquet", map[string]formattest.ReadCase{
		"leaves by name": {Content: nested, Ports: "home.town id:integer", Rows: "Ely/1 ∅/2 ∅/3"},
		"by position": {
			Content: nested, File: model.File{Bind: model.BindByPosition}, Ports: "x", Rows: "1 2 3",
		},
		"a wanted list": {Content: nested, Ports: "tags", Rows: `["x","y"] [] []`},
		"a missing column": {
			Content: nested, Ports: "x", Err: `no column "x": the file has "ID", "Home.Town", "Tags", "More"`,
		},
		"too large": {
			Content: one(parquet.Int(64), int64(1<<40)), Ports: "a:integer", Rows: "∅", Fault: "1099511627776",
		},
		"too fine": {
			Content: one(parquet.Int(64), int64(1<<53+1)),
			Ports:   "a:double",
			Rows:    "∅",
			Fault:   "more digits than a double",
		},
		"a whole decimal": {
			Content: one(parquet.Decimal(3, 5, parquet.Int32Type), int32(2000)), Ports: "a:integer", Rows: "2",
		},
		"a time in a date": {
			Content: one(parquet.Timestamp(parquet.Millisecond), int64(1)),
			Ports:   "a:date",
			Rows:    "∅",
			Fault:   "datetime",
		},
		"a date far away": {
			Content: one(parquet.Date(), int32(math.MaxInt32)), Ports: "a:date", Rows: "∅", Fault: "outside the years",
		},
		"bytes are not text": {
			Content: one(parquet.Leaf(parquet.ByteArrayType), []byte{0xff}), Ports: "a", Rows: "∅", Fault: "not UTF-8",
		},
		"cut short": {Content: nested[:len(nested)-1], Ports: "id", Err: "not Parquet, or is incomplete"},
		"a list of billions": {
			Content: "PAR1\x29\xfc\xff\xff\xff\xff\x07\x07\x00\x00\x00PAR1", Ports: "id", Err: "damaged",
		},
	})
	ports, _, _ := formattest.SketchOf(t, "in.parquet", nested)
	assert.Equal(t, "ID:bigint Home.Town:string Tags:string More:string", ports)
}

// encodedFiles returns files of count rows in each encoding, codec and version of page, with the rows that they hold.
func encodedFiles(t testing.TB, count int) map[string]formattest.ReadCase {
	t.Helper()
	codecs := []compress.Codec{
		&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Brotli, &parquet.Zstd, &parquet.Lz4Raw,
	}
	files := map[string]formattest.ReadCase{}
	add := func(node parquet.Node, valueAt func(i int) any, encodings ...encoding.Encoding) {
		values, texts := make([]parquet.Value, count), make([]string, count)
		for i := range values {
			texts[i] = "∅"
			if i%7 != 3 && i/100 != 2 {
				values[i], texts[i] = parquet.ValueOf(valueAt(i)), fmt.Sprint(valueAt(i))
			}
		}
		for _, e := range encodings {
			for version := 1; version <= 2; version++ {
				codec := codecs[len(files)/2%len(codecs)]
				content := columnFile(t, parquet.Encoded(node, e), values, parquet.Compression(codec),
					parquet.DataPageVersion(version), parquet.PageBufferSize(2000), parquet.MaxRowsPerRowGroup(700))
				files[fmt.Sprint(node.Type(), e, codec, version)] = formattest.ReadCase{
					Content: content, Ports: "a", Rows: strings.Join(texts, " "),
				}
			}
		}
	}
	whole := []encoding.Encoding{
		&parquet.Plain, &parquet.RLEDictionary, &parquet.DeltaBinaryPacked, &parquet.ByteStreamSplit,
	}
	add(parquet.Int(32), func(i int) any { return int32(i * i * 104729) }, whole...)
	add(parquet.Int(64), func(i int) any { return int64(i/20) * math.MaxInt64 / 3 }, whole...)
	add(parquet.String(), func(i int) any { return fmt.Sprint("row", i*i%311) },
		&parquet.Plain, &parquet.RLEDictionary, &parquet.DeltaLengthByteArray, &parquet.DeltaByteArray)
	add(parquet.Leaf(parquet.BooleanType), func(i int) any { return i%3 == 0 || i > 500 }, &parquet.Plain, &parquet.RLE)
	return files
}

func TestParquetEncodings(t *testing.T) {
	formattest.CheckReads(t, "in.parquet", encodedFiles(t, 1000))
}

func TestWrittenParquetHoldsEveryDigit(t *testing.T) {
	fields := formattest.FieldsOf(t, "z:decimal wide:decimal fine:datetime far:datetime both:datetime")
	third := "0." + strings.Repeat("3", 38)
	content, err := formattest.Write("", model.File{Path: "a.parquet"}, fields, formattest.BatchOf(t, fields,
		[]string{"1.5", third, "2025-01-01 00:00:00.000000001", "9999-12-31 00:00:00", "9999-12-31 00:00:00.000000001"},
		[]string{"-0.125", "10", "∅", "∅", "∅"}))
	require.NoError(t, err)
	ports, _, rows := formattest.SketchOf(t, "a.parquet", content)
	assert.Equal(t, "z:decimal(38,3) wide:string fine:datetime far:datetime both:string", ports)
	assert.Equal(t, "1.500/"+third+"/2025-01-01 00:00:00.000000001/9999-12-31 00:00:00/"+
		"9999-12-31 00:00:00.000000001 -0.125/10/∅/∅/∅", rows)
}

func FuzzParquet(f *testing.F) {
	f.Add([]byte(nestedFile(f)))
	f.Add([]byte(parquetOf(f, []struct{ A []map[string][]int32 }{{}, {[]map[string][]int32{{"k": {1, 2}}, {}}}})))
	fields := formattest.FieldsOf(f, "a:decimal(20,2) b:date c:time d:datetime e:double")
	batch := formattest.BatchOf(f, fields, []string{"-1", "2025-01-01", "01:02", "2025-01-01", "1"})
	content, err := formattest.Write("", model.File{Path: "a.parquet"}, fields, batch)
	require.NoError(f, err)
	f.Add([]byte(content))
	for _, file := range encodedFiles(f, 12) {
		f.Add([]byte(file.Content))
	}
	f.Fuzz(func(t *testing.T, content []byte) { formattest.ReadAnything(t, "in.parquet", content, "a:double") })
}
