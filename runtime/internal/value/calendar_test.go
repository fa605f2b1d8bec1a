package value

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func isoOrError(m Moment, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(m.appendISO(nil, model.Datetime))
}

func TestMomentsMoveWithinTheirRange(t *testing.T) {
	start, ok := MomentOfParts(2024, 1, 31, 0, 0, 0, 250_000_000)
	require.True(t, ok)
	outside := ErrYearRange.Error()

	assert.Equal(t, "2024-01-30 23:59:59.95", isoOrError(start.Add(-300, time.Millisecond)))
	assert.Equal(t, "2024-01-31 00:00:02.05", isoOrError(start.Add(1800, time.Millisecond)))
	assert.Equal(t, "2024-03-01 00:00:00.25", isoOrError(start.Add(30, 24*time.Hour)))
	assert.Equal(t, "2024-02-29 00:00:00.25", isoOrError(start.AddMonths(1)))
	assert.Equal(t, "2022-11-30 00:00:00.25", isoOrError(start.AddMonths(-14)))
	assert.Equal(t, "1999-12-31 00:00:00", isoOrError(MomentOfJulianDay(2451544)))
	assert.Equal(t, "9999-12-31 00:00:00", isoOrError(MomentOfJulianDay(5373484)))
	assert.Equal(t, int64(2460341), start.JulianDay())
	for _, count := range []int64{math.MinInt64, -4e6, 4e6, math.MaxInt64} {
		assert.Equal(t, outside, isoOrError(start.Add(count, 24*time.Hour)))
		assert.Equal(t, outside, isoOrError(start.AddMonths(count)))
	}
	assert.Equal(t, outside, isoOrError(MomentOfJulianDay(5373485)))
	assert.Equal(t, outside, isoOrError(Moment{}.Add(-1, time.Nanosecond)))
	_, ok = MomentOfParts(2023, 2, 29, 0, 0, 0, 0)
	assert.False(t, ok)
}

func TestRoundBy(t *testing.T) {
	for _, c := range []struct {
		number string
		places int
		want   [4]string // nearest, towards zero, down, up
	}{
		{"2.55", 1, [4]string{"2.6", "2.5", "2.5", "2.6"}},
		{"-2.55", 1, [4]string{"-2.6", "-2.5", "-2.6", "-2.5"}},
		{"-0.4", 0, [4]string{"0", "0", "-1", "0"}},
		{"1250.5", -2, [4]string{"1300", "1200", "1200", "1300"}},
		{"3.00", 0, [4]string{"3", "3", "3", "3"}},
		{"3", 2, [4]string{"3.00", "3.00", "3.00", "3.00"}},
	} {
		number, err := ParseDecimal([]byte(c.number))
		require.NoError(t, err)
		for direction, want := range c.want {
			rounded, err := number.RoundBy(c.places, Rounding(direction))
			require.NoError(t, err)
			assert.Equal(t, want, rounded.String(), "%s to %d places, way %d", c.number, c.places, direction)
		}
	}
}
