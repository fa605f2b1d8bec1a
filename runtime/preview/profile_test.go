package preview_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func profileAt(t *testing.T, node string, nodes ...*mt.Node) *preview.Profile {
	t.Helper()
	profile, err := mt.New(t, nodes...).Preview(0)[node].Outputs[0].Profile(t.Context())
	require.NoError(t, err)
	return profile
}

func summed(c preview.ColumnProfile) string {
	text := fmt.Sprintf("%d NULL, %d failed, %d distinct, %s..%s:", c.Nulls, c.Failed, c.Distinct, c.Min, c.Max)
	for _, bar := range c.Bars {
		text += fmt.Sprintf(" %s×%d", strings.Join(slices.Compact([]string{bar.From, bar.To}), ".."), bar.Count)
	}
	return text
}

func formatted(format string, from, to int) string {
	var texts []string
	for n := from; n <= to; n++ {
		texts = append(texts, fmt.Sprintf(format, n))
	}
	return strings.Join(texts, " ")
}

func TestProfileComparesByType(t *testing.T) {
	for _, c := range []struct{ kind, rows, want string }{
		{"integer", "10 9 10", "0 NULL, 0 failed, 2 distinct, 9..10: 9×1 10×2"},
		{"string", "10 9 9", "0 NULL, 0 failed, 2 distinct, 10..9: 9×2 10×1"},
		{"decimal", "1.0 1.00 -2.5", "0 NULL, 0 failed, 2 distinct, -2.5..1.0: -2.5×1 1.0×2"},
		{
			"string", formatted("%c", 'a', 'n') + " n",
			"0 NULL, 0 failed, 14 distinct, a..n: n×2 a×1 b×1 c×1 d×1 e×1 f×1 g×1 h×1 i×1 j×1 k×1",
		},
		{
			"integer", formatted("%d", 1, 14),
			"0 NULL, 0 failed, 14 distinct, 1..14: 1..2×2 3..4×2 5..6×2 7..8×2 9..10×2 11..12×2 13..14×2",
		},
		{
			"date", formatted("2024-01-%02d", 1, 12) + " 2024-04-29",
			"0 NULL, 0 failed, 13 distinct, 2024-01-01..2024-04-29: 2024-01-01..2024-01-10×10 " +
				"2024-01-11..2024-01-12×2" +
				strings.Repeat(" ×0", 9) + " 2024-04-29×1",
		},
	} {
		assert.Equal(t, c.want, summed(profileAt(t, "SRC", mt.Source("N "+c.kind, c.rows)).Columns[0]))
	}
}

func TestProfileRangesHoldEveryValueAtAnyMagnitude(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		kind string
		next func() string
	}{
		{"bigint", func() string { return strconv.FormatInt(int64(random.Uint64()), 10) }},
		{"bigint", func() string { return strconv.FormatInt(9e18+random.Int64N(100), 10) }},
		{"decimal", func() string { return fmt.Sprintf("1%030d.%02d", 0, random.IntN(100)) }},
		{"decimal", func() string { return fmt.Sprintf("%d%036d", random.IntN(199)-99, 0) }},
		{"double", func() string { return fmt.Sprintf("%fe308", 3.4*random.Float64()-1.7) }},
		{"datetime", func() string { return fmt.Sprintf("2024-01-01T00:00:00.%09d", random.IntN(1000)) }},
	} {
		rows := make([]string, 300)
		for i := range rows {
			rows[i] = c.next()
		}
		column := profileAt(t, "SRC", mt.Source("N "+c.kind, strings.Join(rows, " "))).Columns[0]
		total := 0
		for _, bar := range column.Bars {
			total += bar.Count
			assert.InDelta(t, len(rows)/len(column.Bars), bar.Count, 30, summed(column))
		}
		assert.Equal(t, len(rows), total)
		assert.Greater(t, len(column.Bars), preview.MaxBars/2)
		assert.Equal(t, []string{column.Min, column.Max},
			[]string{column.Bars[0].From, column.Bars[len(column.Bars)-1].To})
	}
}

func TestProfileTellsNullsEmptyTextAndFailuresApart(t *testing.T) {
	profile := profileAt(t, "EXP",
		mt.Source("K, N integer", "a,2 b,0 c, d,4"), mt.Expression("USED = 8 / N", "UNUSED = 8 / (N - 4)",
			"BLANK = ''"), mt.Target("USED"))
	assert.Equal(t, []int{3, 1}, []int{profile.Rows, profile.FailedRows})
	var got []string
	for _, column := range profile.Columns[1:] {
		got = append(got, summed(column))
	}
	assert.Equal(t, []string{
		"1 NULL, 0 failed, 2 distinct, 2..4: 2×1 4×1",
		"1 NULL, 1 failed, 2 distinct, 2..4: 2×1 4×1",
		"1 NULL, 1 failed, 1 distinct, -4..-4: -4×1",
		"0 NULL, 0 failed, 1 distinct, ..: ×3",
	}, got)
}

func TestProfileCountsAnUpdateStrategysMarks(t *testing.T) {
	profile := profileAt(t, "UPD", mt.Source("N integer", "0 1 1"), mt.UpdateStrategy("N"))
	assert.Equal(t, "0 NULL, 0 failed, 2 distinct, DD_INSERT..DD_UPDATE: DD_UPDATE×2 DD_INSERT×1",
		summed(profile.Columns[1]))
}

func TestProfileCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := mt.New(t, mt.Source("N", "a")).Preview(0)["SRC"].Outputs[0].Profile(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
