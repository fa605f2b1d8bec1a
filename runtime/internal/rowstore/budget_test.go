package rowstore_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// underEachLimit checks a property with no limit and with two that force spilling.
// The property must empty its buffers, which must then hold no memory and no file.
func underEachLimit(t *testing.T, property func(*rapid.T, *rowstore.Budget)) {
	for _, limit := range []int64{0, 1, 400 << 10} {
		t.Run(fmt.Sprint("limit ", limit), func(t *testing.T) {
			budget := rowstore.NewBudget(t.Context(), limit, t.TempDir())
			defer budget.Close()
			rapid.Check(t, func(t *rapid.T) {
				property(t, budget)
				require.NoError(t, budget.Err())
				require.Zero(t, budget.Used())
				require.Zero(t, budget.OpenFiles())
			})
			assert.Equal(t, limit > 0, budget.Spilled() > 0)
		})
	}
}

func TestReserveMakesTheLargestBufferSpill(t *testing.T) {
	const limit = 3 << 20
	budget := rowstore.NewBudget(t.Context(), limit, t.TempDir())
	defer budget.Close()
	small, large := rowstore.NewStore(budget, shape), rowstore.NewStore(budget, shape)
	add(small, randomRows(1, value.BatchRows)...)
	kept := budget.Used()
	add(large, randomRows(1, 15*value.BatchRows)...)
	assert.False(t, budget.Reserve(2<<20+1))
	assert.Zero(t, budget.Spilled())
	assert.True(t, budget.Reserve(2<<20))
	assert.False(t, budget.Reserve(1))
	budget.Release(2 << 20)
	assert.Equal(t, kept, budget.Used())
	assert.LessOrEqual(t, budget.Peak(), int64(limit))
}

func TestCloseLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	assertEmpty := func() {
		entries, err := os.ReadDir(folder)
		require.NoError(t, err)
		assert.Empty(t, entries)
	}
	budget := rowstore.NewBudget(t.Context(), 1, folder)
	add(rowstore.NewStore(budget, shape), randomRows(1, 5000)...)
	sorterOf(budget, randomRecords(1, 5000)).Index()
	assert.Equal(t, 2, budget.OpenFiles())
	if runtime.GOOS != "windows" {
		assertEmpty()
	}
	budget.Close()
	assert.Zero(t, budget.OpenFiles())
	assertEmpty()
}

func TestBuffersYieldNothingWhenTheyCannotSpill(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "absent")
	budget := rowstore.NewBudget(t.Context(), 1, folder)
	store, queue := rowstore.NewStore(budget, shape), rowstore.NewQueue(budget)
	add(store, randomRows(1, 5000)...)
	assert.ErrorIs(t, budget.Err(), fs.ErrNotExist)
	assert.ErrorContains(t, budget.Err(), "cannot create a temporary file in "+folder+" (")

	columns, row, _ := store.At(7)
	assert.True(t, columns[1].IsNull(row))
	assert.Equal(t, budget.Err(), store.Drain(nil))
	queue.Push(batchOf(randomRows(1, 2000)))
	assert.Nil(t, queue.Pop())
	assert.Zero(t, queue.Len())
	records := randomRecords(1, 5000)
	assert.Empty(t, drained(sorterOf(budget, records)))
	assert.Empty(t, payloadsOf(sorterOf(budget, records).Index().Cursor(), records[0].key))
}

func TestCancellingEndsASort(t *testing.T) {
	for _, limit := range []int64{0, 1} {
		ctx, cancel := context.WithCancel(t.Context())
		budget := rowstore.NewBudget(ctx, limit, t.TempDir())
		count := 0
		for range sorterOf(budget, randomRecords(1, 5000)).Sorted() {
			count++
			cancel()
		}
		cancel()
		assert.Less(t, count, 500)
		assert.ErrorIs(t, budget.Err(), context.Canceled)
		assert.Zero(t, budget.OpenFiles())
	}
}
