package transform_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestRemoveDuplicates(t *testing.T) {
	removing := func(rows string, settings model.RemoveDuplicates) []*mt.Node {
		return mt.Chain(mt.Source("K, N decimal", rows), mt.RemoveDuplicates(settings), mt.Target("K, N"))
	}
	byK := []string{"K"}
	mt.RunCases(t, map[string]mt.Case{
		"first": {Nodes: removing("b,1 a,2 b,3 A,4", model.RemoveDuplicates{Key: byK}), Want: "b,1 a,2 A,4"},
		"last, in the order of the kept rows": {
			Nodes: removing("b,1 a,2 b,3", model.RemoveDuplicates{Key: byK, Keep: model.KeepLast}), Want: "a,2 b,3",
		},
		"ignoring case": {
			Nodes: removing("é,1 É,2", model.RemoveDuplicates{Key: byK, IgnoreCase: true}), Want: "é,1",
		},
		"NULL equals NULL": {Nodes: removing(",1 a,2 ,3", model.RemoveDuplicates{Key: byK}), Want: ",1 a,2"},
		"all ports":        {Nodes: removing("a,1.0 a,2 a,1.00", model.RemoveDuplicates{}), Want: "a,1.0 a,2"},
		"no rows":          {Nodes: removing("", model.RemoveDuplicates{Keep: model.KeepLast})},
		"a bad row does not take the place of a good one": {
			Nodes: removing("a,1 a,x", model.RemoveDuplicates{Key: byK, Keep: model.KeepLast}),
			Want:  "a,1", Rejected: "SRC.N:3",
		},
		"all ports count, also those that go nowhere": {
			Nodes: mt.Chain(mt.Source("K, N", "a,1 a,2"), mt.RemoveDuplicates(model.RemoveDuplicates{}),
				mt.Target("K")),
			Want: "a a",
		},
	})
}

func TestRemoveDuplicatesEqualsNaive(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		data := drawTable(r, "rows", 4500, rapid.SampledFrom([]int{300, 3000}).Draw(r, "spread"))
		settings := model.RemoveDuplicates{
			Key: []string{"A", "B"}, IgnoreCase: rapid.Bool().Draw(r, "fold"),
			Keep: rapid.SampledFrom([]model.KeptRow{model.KeepFirst, model.KeepLast}).Draw(r, "keep"),
		}
		rows := slices.Clone(data.rows)
		if settings.Keep == model.KeepLast {
			slices.Reverse(rows)
		}
		var want []string
		seen := map[record]bool{}
		for _, row := range rows {
			key := record{a: row.a, b: row.b}
			if settings.IgnoreCase {
				key.b = strings.ToLower(key.b)
			}
			if !seen[key] {
				seen[key], want = true, append(want, fmt.Sprintf("row-%d,%s", row.id, row.b))
			}
		}
		if settings.Keep == model.KeepLast {
			slices.Reverse(want)
		}
		job := mt.New(t, data.source(), mt.RemoveDuplicates(settings), mt.Target("TAG, B"))
		require.Equal(r, want, bothWays(r, job))
	})
}
