package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func lines(count int, line func(i int) string) string {
	all := make([]string, count)
	for i := range all {
		all[i] = line(i)
	}
	return strings.Join(all, " ")
}

func TestManyGroupsWithShortAndLongKeysKeepTheirOwnRows(t *testing.T) {
	const groups = 6000
	key := func(group int) string { return fmt.Sprintf("%04d%s", group, strings.Repeat("k", group%40)) }
	job := mt.New(t,
		mt.Source("K, N integer, NOTE",
			lines(3*groups, func(i int) string {
				return fmt.Sprintf("%s,%d,%s", key(i*7%groups), i*7%groups, key(i))
			})),
		mt.Aggregator(mt.By("K"), "K", "N", "NOTE", "TOTAL bigint = SUM(N)"), mt.Target("K, TOTAL, NOTE"))
	last := map[int]int{}
	for i := range 3 * groups {
		last[i*7%groups] = i
	}
	assert.Equal(t,
		lines(groups, func(group int) string { return fmt.Sprintf("%s,%d,%s", key(group), 3*group, key(last[group])) }),
		job.Output())
}

func TestADetailWithMoreMastersThanABatchGetsThemAllInOrder(t *testing.T) {
	const masters, details = 5000, 3000
	job := mt.New(t,
		mt.Reference("K, M", lines(masters, func(i int) string { return fmt.Sprint("k1500,", i) })+" k2999,last"),
		mt.Source("K", lines(details, func(i int) string { return fmt.Sprint("k", i) })),
		mt.Joiner("REF", mt.JoinOn(model.MasterOuterJoin, "K")), mt.Target("K, R_M"))
	want := lines(details, func(i int) string {
		if i == 1500 {
			return lines(masters, func(m int) string { return fmt.Sprint("k1500,", m) })
		}
		return fmt.Sprint("k", i, ",")
	})
	assert.Equal(t, want+"last", job.Output())
}
