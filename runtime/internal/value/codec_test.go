package value

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
)

var (
	anyBase = rapid.SampledFrom(model.PortBases())
	// The pieces include the escaped bytes, letters that fold in unusual ways, and bytes that are not UTF-8.
	textPieces = rapid.SliceOfN(rapid.SampledFrom([]string{
		"\x00", "\x01", "\x02", "a", "A", "k", "\u212a", "σ", "ς", "Σ", "\xff", "\ufffd", strings.Repeat("z", 70),
	}), 0, 3)
	edgeInt = rapid.OneOf(rapid.Int64(), rapid.Int64Range(-260, 260),
		rapid.SampledFrom([]int64{-57, -56, -55, 182, 183, 184}))
	edgeFloat = rapid.OneOf(rapid.Float64(),
		rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()}))
)

func drawColumn(t *rapid.T, base model.Base, rows int) *Column {
	c := NewColumn(base, rows)
	for row := range rows {
		switch {
		case rapid.IntRange(0, 5).Draw(t, "null") == 5:
		case base == model.String:
			c.SetText(row, []byte(strings.Join(textPieces.Draw(t, "text"), "")))
			if rapid.Bool().Draw(t, "cut") {
				c.markCut(row)
			}
		case base.IsWhole():
			c.SetInt(row, edgeInt.Draw(t, "integer"))
		case base == model.Decimal:
			digits := wide{rapid.Uint64Range(0, 1e19-1).Draw(t, "digits")}
			digits = digits.padded(rapid.IntRange(0, 19).Draw(t, "zeros"))
			d, err := wideDecimal(digits, rapid.IntRange(0, 38).Draw(t, "scale"), rapid.Bool().Draw(t, "negative"))
			require.NoError(t, err)
			c.SetDecimal(row, d)
		case base == model.Double:
			c.SetFloat(row, edgeFloat.Draw(t, "double"))
		default:
			seconds := rapid.Int64Range(0, 3e11).Draw(t, "seconds")
			nanos := rapid.Int32Range(0, 1e9-1).Draw(t, "nanos")
			c.SetMoment(row, Moment{seconds, nanos}.as(base))
		}
	}
	return c
}

func drawColumns(t *rapid.T, rows int) (Shape, []*Column) {
	shape := Shape(rapid.SliceOfN(anyBase, 1, 3).Draw(t, "shape"))
	columns := make([]*Column, len(shape))
	for i, base := range shape {
		columns[i] = drawColumn(t, base, rows)
	}
	return shape, columns
}

var anyHidden = rapid.Custom(func(t *rapid.T) Hidden {
	return Hidden{
		Origin{rapid.Int64().Draw(t, "line"), rapid.Int32().Draw(t, "file")},
		rapid.Int64().Draw(t, "transaction"),
		Serial(rapid.Int32().Draw(t, "serial")),
		Operation(rapid.IntRange(0, 3).Draw(t, "operation")),
	}
})

func requireSameCell(t *rapid.T, want, got *Column, row int) {
	require.Equal(t, want.IsNull(row), got.IsNull(row))
	require.Equal(t, want.Format(row), got.Format(row))
	require.Equal(t, want.WasCut(row), got.WasCut(row))
}

func compareByPart(part KeyPart, c *Column) int {
	if c.IsNull(0) && c.IsNull(1) {
		return 0
	}
	if c.IsNull(0) || c.IsNull(1) {
		if c.IsNull(0) == part.NullsFirst {
			return -1
		}
		return 1
	}
	order := Comparer(part.As)(c, 0, c, 1)
	if part.IgnoreCase && part.As == model.String {
		order = CompareFolded(c.Text(0), c.Text(1))
	}
	if part.Descending {
		return -order
	}
	return order
}

func TestKeysSortAsTheirRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, columns := drawColumns(t, 2)
		var key Key
		want, hasNull := 0, false
		for i, base := range shape {
			key = append(key, KeyPart{
				i,
				base,
				rapid.Bool().Draw(t, "descending"),
				rapid.Bool().Draw(t, "fold"),
				rapid.Bool().Draw(t, "first"),
			})
			want, hasNull = cmp.Or(want, compareByPart(key[i], columns[i])), hasNull || columns[i].IsNull(0)
		}
		a, b := key.Append(nil, columns, 0), key.Append(nil, columns, 1)
		require.Equal(t, want, bytes.Compare(a, b))
		require.Equal(t, want == 0, bytes.HasPrefix(a, b))
		require.Equal(t, hasNull, key.HasNull(columns, 0))
	})
}

func TestEqualValuesOfDifferentTypesHaveOneKey(t *testing.T) {
	for _, c := range []struct {
		as   model.Base
		a, b *Column
	}{
		{model.Decimal, columnOf(t, "decimal", "1.0"), columnOf(t, "decimal", "1.000000000000000000000000000000")},
		{model.Decimal, columnOf(t, "integer", "-1200"), columnOf(t, "decimal", "-1200.00")},
		{model.Double, columnOf(t, "bigint", "0"), columnOf(t, "double", "-0")},
		{model.Double, columnOf(t, "decimal", "0.10"), columnOf(t, "double", "0.1")},
		{model.Datetime, columnOf(t, "date", "2024-02-29"), columnOf(t, "datetime", "2024-02-29 00:00:00")},
	} {
		key := Key{{As: c.as}}
		assert.Equal(t, key.Append(nil, []*Column{c.a}, 0), key.Append(nil, []*Column{c.b}, 0), c.b.Format(0))
	}
}

func TestRowsComeBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, columns := drawColumns(t, 1)
		got := append(shape.NewColumns(1), nil, nil)
		for i, base := range shape {
			got[i] = drawColumn(t, base, 1)
		}
		hidden, withGap := anyHidden.Draw(t, "hidden"), slices.Concat(shape, Shape{model.Null})
		gotHidden, rest := withGap.ReadRow(append(withGap.AppendRow(nil, columns, 0, hidden), "rest"...), got, 0)
		require.Equal(t, hidden, gotHidden)
		require.Equal(t, "rest", string(rest))
		for i := range shape {
			requireSameCell(t, columns[i], got[i], 0)
		}
	})
}

func TestBatchesComeBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(0, 4).Draw(t, "rows")
		shape, columns := drawColumns(t, rows)
		constant := NewConstant(shape[0])
		constant.Copy(0, drawColumn(t, shape[0], 1), 0)
		want := &Batch{
			Number: rapid.Int().Draw(t, "number"), Columns: append(columns, constant, NewColumn(model.Null, rows), nil),
			Hidden: rapid.SliceOfN(anyHidden, rows, rows).Draw(t, "hidden"),
		}
		for row := range rows {
			fate := rapid.SampledFrom([]*Selection{&want.Selection, &want.Failed, {}}).Draw(t, "fate")
			*fate = append(*fate, row)
		}
		got := ReadBatch(AppendBatch(nil, want))
		require.Nil(t, got.Columns[len(want.Columns)-1])
		for _, row := range want.Selection.Union(want.Failed) {
			for i, column := range want.Columns[:len(want.Columns)-1] {
				requireSameCell(t, column, got.Columns[i], row)
			}
		}
		want.Columns, got.Columns = nil, nil
		require.Equal(t, want, got)
	})
}

func TestScalarHoldsARow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := anyBase.Draw(t, "base")
		column, got := drawColumn(t, base, 2), drawColumn(t, base, 1)
		var scalar Scalar
		var extra TextExtraStore
		require.True(t, scalar.IsNull())
		scalar.Load(column, 1, &extra)
		scalar.Load(column, 0, &extra)
		scalar.Store(got, 0, &extra)
		requireSameCell(t, column, got, 0)
		if !column.IsNull(0) && !column.IsNull(1) {
			require.Equal(t, Comparer(base)(column, 0, column, 1), scalar.Compare(column, 1, &extra))
		}
	})
}

func TestScalarHoldsTextOfAnyLength(t *testing.T) {
	var scalar Scalar
	var extra TextExtraStore
	column := NewColumn(model.String, 2)
	for _, length := range []int{0, 16, 17, 300, 15, 256, 1} {
		text := strings.Repeat("abcdefg", 50)[:length]
		column.SetText(0, []byte(text))
		scalar.Load(column, 0, &extra)
		scalar.Store(column, 1, &extra)
		assert.Equal(t, text, column.Format(1))
		assert.Zero(t, scalar.Compare(column, 0, &extra))
	}
}

func TestKeysAndRowsNeedNoAllocation(t *testing.T) {
	shape := Shape{model.String, model.Decimal, model.Bigint}
	columns := []*Column{columnOf(t, "string", "Éa"), columnOf(t, "decimal", "-12.345"), columnOf(t, "bigint", "70000")}
	key := Key{{As: model.String, IgnoreCase: true}, {Column: 1, As: model.Decimal}, {Column: 2, As: model.Bigint}}
	buffer, got := make([]byte, 0, 64), shape.NewColumns(1)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		key.Append(buffer, columns, 0)
		got[0].Recycle(1)
		shape.ReadRow(shape.AppendRow(buffer, columns, 0, Hidden{}), got, 0)
	}))
	assert.Len(t, key[2:].Append(nil, columns, 0), 4)
}
