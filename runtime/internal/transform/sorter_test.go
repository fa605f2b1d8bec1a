package transform_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestDistinctKeepsFirstRowsInArrivalOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		numbers, _ := drawNumbers(r)
		type pair struct{ key, other int64 }
		var rows, want []string
		var kept []pair
		for i, n := range numbers[1:] {
			row := pair{n % 7, numbers[i]}
			rows = append(rows, fmt.Sprintf("%d,%d", row.key, row.other))
			if !slices.Contains(kept, row) {
				kept = append(kept, row)
			}
		}
		slices.SortStableFunc(kept, func(a, b pair) int { return cmp.Compare(b.key, a.key) })
		for _, row := range kept {
			want = append(want, fmt.Sprintf("%d,%d", row.key, row.other))
		}
		sorter := mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "K", Descending: true}}, Distinct: true})
		job := mt.New(t, mt.Source("K integer, N integer", strings.Join(rows, " ")), sorter, mt.Target("K, N"))
		job.Memory = rapid.SampledFrom([]int64{0, 1}).Draw(r, "memory")
		require.Equal(r, strings.Join(want, " "), job.Output())
	})
}
