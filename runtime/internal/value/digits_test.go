package value

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
)

func TestDigitsAreThoseOfTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, width := rapid.Uint64().Draw(t, "n"), rapid.IntRange(0, 40).Draw(t, "width")
		require.Equal(t, fmt.Sprintf("x%0*d", width, n), string(appendPadded([]byte("x"), n, width)))
		require.Equal(t, strconv.FormatInt(int64(n), 10), string(appendInt(nil, int64(n))))
	})
}

// A field with no room after it cannot be read as one word, so it takes the other way.
func TestAFieldReadsTheSameWhateverFollowsIt(t *testing.T) {
	characters := rapid.SampledFrom([]byte("00112345678999..,-+ /:e\x00\xb0\xff"))
	rapid.Check(t, func(t *rapid.T) {
		var kind model.Type
		name := rapid.SampledFrom([]string{
			"integer", "bigint", "decimal(8,0)", "decimal(8,2)", "decimal(3,1)", "decimal", "double",
		})
		require.NoError(t, kind.UnmarshalText([]byte(name.Draw(t, "type"))))
		parse, err := Spelling{DecimalSeparator: rapid.SampledFrom([]string{".", ","}).Draw(t, "point")}.Parser(kind)
		require.NoError(t, err)
		line, size := rapid.SliceOfN(characters, 20, 20).Draw(t, "line"), rapid.IntRange(1, 9).Draw(t, "size")
		column := NewColumn(kind.Base, 2)
		require.Equal(t, parse(column, 0, line[:size:size]), parse(column, 1, line[:size]))
		require.Equal(t, column.Format(0), column.Format(1))
	})
}

func TestDaysBeforeEveryMonth(t *testing.T) {
	for year := 1; year <= 9999; year++ {
		for month := 1; month <= 13; month++ {
			first := MomentOf(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC))
			require.Equal(t, int(first.seconds/secondsPerDay), daysBefore(year, month))
		}
	}
}

func TestCopyingManyRowsIsCopyingEach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const rows = 6
		from := drawColumn(t, anyBase.Draw(t, "base"), rows)
		picked := rapid.SliceOfN(rapid.IntRange(0, rows-1), 0, 9).Draw(t, "picked")
		copied, adopted := NewColumn(from.base, 1+len(picked)), NewColumn(from.base, rows)
		copied.Reserve(rapid.IntRange(0, 200).Draw(t, "room"))
		copied.CopyRows(1, from, picked)
		adopted.Adopt(from, All(rows)[1:])
		for i, row := range picked {
			require.Equal(t, from.Format(row), copied.Format(1+i))
			require.Equal(t, from.WasCut(row), copied.WasCut(1+i))
		}
		require.True(t, copied.IsNull(0) && adopted.IsNull(0))
		for row := 1; row < rows; row++ {
			require.Equal(t, from.Format(row), adopted.Format(row))
			require.False(t, adopted.WasCut(row))
		}
	})
}
