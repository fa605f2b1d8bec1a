package value

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

// ascending has values of each type in their order, starting with its zero.
var ascending = map[string][]string{
	"string":   {"", "B", "a", "ab", "é", "\uffee", "😀"},
	"integer":  {"0", "2", "10"},
	"bigint":   {"0", "9223372036854775806", "9223372036854775807"},
	"decimal":  {"0", "0.09", "0.1", "2", nines},
	"double":   {"0", "1e-300", "2", "10"},
	"date":     {"0001-01-01", "1969-12-31", "9999-12-31"},
	"time":     {"00:00:00", "00:00:00.000000001", "23:59:59"},
	"datetime": {"0001-01-01 00:00:00", "2024-01-01 10:00:00.5", "2024-01-01 10:00:01"},
}

func TestEveryTypeCopiesSlicesAndResizes(t *testing.T) {
	for typeName, texts := range ascending {
		from := columnOf(t, typeName, "NULL", texts[1], texts[2])
		column := columnOf(t, typeName, texts[1], texts[1], texts[1], texts[1])
		column.Copy(2, from, 2)
		column.Copy(1, from, 0)
		column.SetZero(0)
		column.Resize(3)
		column.Resize(4)
		assert.Equal(t, []string{texts[0], "NULL", texts[2], "NULL"}, textsOf(column))
		assert.Equal(t, []string{"NULL", texts[2]}, textsOf(column.Slice(1, 3)))

		constant := NewConstant(from.Base())
		assert.True(t, constant.IsNull(7))
		constant.Copy(0, from, 1)
		assert.Equal(t, texts[1], constant.Slice(5, 9).Format(3))
	}
}

func TestComparer(t *testing.T) {
	for typeName, texts := range ascending {
		column := columnOf(t, typeName, texts...)
		compare := Comparer(column.Base())
		for i := range texts {
			for j := range texts {
				assert.Equal(t, cmp.Compare(i, j), compare(column, i, column, j), "%s and %s", texts[i], texts[j])
			}
		}
	}
	for _, typeName := range []string{"decimal", "double"} {
		a, b := columnOf(t, typeName, "1.0", "-0e0"), columnOf(t, typeName, "1.00", "0")
		assert.Zero(t, Comparer(a.Base())(a, 0, b, 0))
		assert.Zero(t, Comparer(a.Base())(a, 1, b, 1))
	}
}

func TestCompareFolded(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"Éa", "éA", 0},
		{"ΟΔΟΣ", "οδος", 0},
		{"\u212a", "k", 0},
		{"a", "B", -1},
		{"_", "A", -1},
		{"A", "ab", -1},
		{"Z", "é", -1},
	} {
		assert.Equal(t, c.want, CompareFolded([]byte(c.a), []byte(c.b)), c.a)
		assert.Equal(t, -c.want, CompareFolded([]byte(c.b), []byte(c.a)), c.a)
	}
}

func TestACutMarkBelongsToTheValue(t *testing.T) {
	column := columnOf(t, "string(2)", "äö", "äöü", "abc", "abc")
	column.SetText(2, []byte("new"))
	column.SetNull(3)
	copied := NewColumn(model.String, 4)
	for row, want := range []bool{false, true, false, false} {
		copied.Copy(row, column, row)
		assert.Equal(t, want, column.WasCut(row), row)
		assert.Equal(t, want, copied.WasCut(row), row)
		assert.Equal(t, want, column.Slice(row, 4).WasCut(0), row)
	}
}

func TestAppendingToAStringLeavesTheNextAlone(t *testing.T) {
	column := columnOf(t, "string", "a", "b")
	assert.Equal(t, "ax", string(append(column.Text(0), 'x')))
	assert.Equal(t, []string{"a", "b"}, textsOf(column))
}
