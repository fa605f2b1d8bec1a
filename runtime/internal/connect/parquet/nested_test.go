package parquet_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	schema "github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func parquetOf[T any](t testing.TB, rows []T, options ...parquet.WriterOption) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, parquet.Write(&out, rows, options...))
	return out.String()
}

// withFooter returns a Parquet file with its footer's bytes changed.
func withFooter(content string, change func(footer []byte) []byte) string {
	end := len(content) - 8
	start := end - int(binary.LittleEndian.Uint32([]byte(content[end:])))
	footer := change([]byte(content[start:end]))
	return content[:start] + string(binary.LittleEndian.AppendUint32(footer, uint32(len(footer)))) + "PAR1"
}

func TestParquetListsAndMapsAreJSONText(t *testing.T) {
	type line struct {
		Item  *string          `parquet:"item" json:"item"`
		Sizes [][]int32        `parquet:"sizes,list" json:"sizes"`
		Marks map[int32]string `parquet:"marks" json:"marks"`
	}
	type order struct {
		Lines []line `parquet:"a,list"`
	}
	var orders []order
	var want []string
	for i := range 500 {
		lines := []line{}
		for j := range i % 4 {
			l := line{Sizes: [][]int32{{}, {1, int32(i)}, {3}}[:(i+j)%4], Marks: map[int32]string{}}
			if j != 1 {
				l.Item, l.Marks[int32(j)] = new(fmt.Sprint(`"é`, i)), "x"
			}
			lines = append(lines, l)
		}
		text, err := json.Marshal(lines)
		require.NoError(t, err)
		orders, want = append(orders, order{lines}), append(want, string(text))
	}
	cases := map[string]formattest.ReadCase{}
	for version := 1; version <= 2; version++ {
		content := parquetOf(t, orders,
			parquet.DataPageVersion(version), parquet.PageBufferSize(300), parquet.MaxRowsPerRowGroup(170))
		cases[fmt.Sprint("version ", version)] = formattest.ReadCase{
			Content: content, Ports: "a", Rows: strings.Join(want, " "),
		}
	}
	formattest.CheckReads(t, "in.parquet", cases)
}

// listFile has one optional list, whose entries are given as a value, a repetition level and a definition level.
func listFile(t testing.TB, element parquet.Node, rows ...parquet.Row) string {
	t.Helper()
	var out bytes.Buffer
	list := parquet.Optional(parquet.List(parquet.Optional(element)))
	writer := parquet.NewWriter(&out, parquet.NewSchema("s", parquet.Group{"a": list}))
	_, err := writer.WriteRows(rows)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return out.String()
}

func TestValuesInParquetLists(t *testing.T) {
	entry := func(v any, repetition, definition int) parquet.Value {
		return parquet.ValueOf(v).Level(repetition, definition, 0)
	}
	doubles := listFile(t, parquet.Leaf(parquet.DoubleType), parquet.Row{entry(nil, 0, 0)},
		parquet.Row{entry(nil, 0, 1)},
		parquet.Row{entry(nil, 0, 2), entry(0.5, 1, 3), entry(math.NaN(), 1, 3)})
	long := parquet.Row{entry(strings.Repeat("x", 1<<20), 0, 3)}
	for range connect.MaxRecordBytes >> 20 {
		long = append(long, long[0].Level(1, 3, 0))
	}
	one := func(node parquet.Node, v any) string { return listFile(t, node, parquet.Row{entry(v, 0, 3)}) }
	formattest.CheckReads(t, "in.parquet", map[string]formattest.ReadCase{
		"NULL and empty": {Content: doubles, Ports: "a", Rows: `∅ [] [null,0.5,"NaN"]`},
		"a date":         {Content: one(parquet.Date(), int32(1)), Ports: "a", Rows: `["1970-01-02"]`},
		"a decimal": {
			Content: one(parquet.Decimal(2, 5, parquet.Int32Type), int32(150)), Ports: "a", Rows: `[1.50]`,
		},
		"bytes":    {Content: one(parquet.String(), "\xff"), Ports: "a", Rows: "∅", Fault: "not UTF-8"},
		"too long": {Content: listFile(t, parquet.String(), long), Ports: "a", Err: "limit of 16 MiB"},
	})
	sketch, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.parquet", doubles), model.File{})
	require.NoError(t, err)
	assert.Equal(t, []string{`column "a" is a list or a map, and is read as JSON text`}, sketch.AllNotes())
}

// asOldList marks the group named a as a list, as writers did before lists had three levels.
func asOldList(t *testing.T, content string) string {
	t.Helper()
	return withFooter(content, func(footer []byte) []byte {
		var meta schema.FileMetaData
		require.NoError(t, thrift.Unmarshal(new(thrift.CompactProtocol), footer, &meta))
		meta.Schema[1].ConvertedType = thrift.New(deprecated.List)
		footer, err := thrift.Marshal(new(thrift.CompactProtocol), &meta)
		require.NoError(t, err)
		return footer
	})
}

func TestOlderParquetLists(t *testing.T) {
	type one struct{ X int32 }
	type numbers struct{ Element []int32 }
	type structs struct {
		Items []one `parquet:"array"`
	}
	bare := parquetOf(t, []struct{ A []int32 }{{[]int32{1, 2}}, {}})
	ofNumbers := parquetOf(t, []struct{ A numbers }{{numbers{[]int32{1, 2}}}})
	ofStructs := parquetOf(t, []struct{ A structs }{{structs{[]one{{1}, {2}}}}})
	formattest.CheckReads(t, "in.parquet", map[string]formattest.ReadCase{
		"a repeated field":      {Content: bare, Ports: "a", Rows: "[1,2] []"},
		"one in a struct":       {Content: ofNumbers, Ports: "a.element", Rows: "[1,2]"},
		"two levels":            {Content: asOldList(t, ofNumbers), Ports: "a", Rows: "[1,2]"},
		"two levels of structs": {Content: asOldList(t, ofStructs), Ports: "a", Rows: `[{"X":1},{"X":2}]`},
	})
}

func TestAParquetFooterMayHaveAKeyWithNoValue(t *testing.T) {
	content := withFooter(parquetOf(t, []struct{ A int32 }{{7}}, parquet.KeyValueMetadata("key", "VALUE")),
		func(footer []byte) []byte {
			// The value is the next field, and text of five bytes.
			const field = "\x18\x05VALUE"
			require.Contains(t, string(footer), field)
			return bytes.Replace(footer, []byte(field), nil, 1)
		})
	formattest.CheckReads(t, "in.parquet", map[string]formattest.ReadCase{
		"no value": {Content: content, Ports: "a", Rows: "7"},
	})
}
