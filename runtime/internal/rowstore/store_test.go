package rowstore_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

var shape = value.Shape{model.String, model.Integer}

// row has a cell for each column of shape, where empty text is NULL. Line tells equal rows apart.
type row struct {
	text   string
	number int64
	line   int64
}

func add(store *rowstore.Store, rows ...row) {
	columns := shape.NewColumns(1)
	for _, r := range rows {
		columns[0].SetNull(0)
		if r.text != "" {
			columns[0].SetText(0, []byte(r.text))
		}
		columns[1].SetInt(0, r.number)
		store.AppendRow(columns, 0, value.Hidden{Origin: value.Origin{Line: r.line}})
	}
}

func read(columns []*value.Column, at int, hidden value.Hidden) row {
	r := row{number: columns[1].Int(at), line: hidden.Line}
	if !columns[0].IsNull(at) {
		r.text = string(columns[0].Text(at))
	}
	return r
}

func collect(rows *[]row) func(*value.Batch) error {
	return func(batch *value.Batch) error {
		for _, at := range batch.Selection {
			*rows = append(*rows, read(batch.Columns, at, batch.Hidden[at]))
		}
		return nil
	}
}

func randomRows(seed uint64, count int) []row {
	random, texts := rand.New(rand.NewPCG(seed, 0)), []string{"", "a", "A", "ab", "B", "é", "É", "z"}
	rows := make([]row, count)
	for i := range rows {
		rows[i] = row{texts[random.IntN(len(texts))], random.Int64N(9) - 4, int64(i)}
	}
	return rows
}

func TestStoreEqualsASlice(t *testing.T) {
	underEachLimit(t, func(t *rapid.T, budget *rowstore.Budget) {
		store, released := rowstore.NewStore(budget, shape), 0
		var want []row
		for range 8 {
			more := randomRows(rapid.Uint64().Draw(t, "seed"),
				rapid.SampledFrom([]int{1, 700, value.BatchRows, 3000}).Draw(t, "rows"))
			add(store, more...)
			want = append(want, more...)
			at := len(want) - rapid.IntRange(0, len(want)-released).Draw(t, "from the end")
			if rapid.Bool().Draw(t, "release") {
				released = at
				store.Release(at)
			} else {
				want = want[:at]
				store.Truncate(at)
			}
			got := slices.Clone(want[:released])
			for number := released; number < store.Len(); number++ {
				got = append(got, read(store.At(number)))
			}
			require.True(t, slices.Equal(want, got))
		}
		store.Clear()
	})
}

func TestDrainWhileAnotherStoreFills(t *testing.T) {
	underEachLimit(t, func(t *rapid.T, budget *rowstore.Budget) {
		first, second := rowstore.NewStore(budget, shape), rowstore.NewStore(budget, shape)
		want := randomRows(1, rapid.IntRange(0, 12).Draw(t, "thousands")*1000)
		add(first, want...)
		require.NoError(t, first.Drain(func(batch *value.Batch) error {
			second.Append(batch, batch.Selection)
			return nil
		}))
		var got []row
		require.NoError(t, second.Drain(collect(&got)))
		require.True(t, slices.Equal(want, got))
	})
}

func batchOf(rows []row) (batch *value.Batch) {
	store := rowstore.NewStore(&rowstore.Budget{}, shape)
	add(store, rows...)
	_ = store.Drain(func(only *value.Batch) error {
		batch = only
		return nil
	})
	return batch
}

func TestQueueEqualsASlice(t *testing.T) {
	underEachLimit(t, func(t *rapid.T, budget *rowstore.Budget) {
		queue := rowstore.NewQueue(budget)
		var waiting [][]row
		popped := 0
		pop := func() {
			var got []row
			batch := queue.Pop()
			require.NoError(t, collect(&got)(batch))
			require.Equal(t, popped, batch.Number)
			require.True(t, slices.Equal(waiting[0], got))
			waiting, popped = waiting[1:], popped+1
		}
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{1500, 0, 1, 300}), 20, 40).Draw(t, "rows, or 0 to pop")
		for i, size := range sizes {
			if size > 0 {
				rows := randomRows(uint64(i), size)
				batch := batchOf(rows)
				batch.Number, waiting = popped+len(waiting), append(waiting, rows)
				queue.Push(batch)
			} else if len(waiting) > 0 {
				pop()
			}
			require.Equal(t, len(waiting), queue.Len())
		}
		for len(waiting) > 0 {
			pop()
		}
		require.Nil(t, queue.Pop())
	})
}

func BenchmarkQueue(b *testing.B) {
	queue, batch := rowstore.NewQueue(&rowstore.Budget{}), batchOf(randomRows(1, 2000))
	for b.Loop() {
		queue.Push(batch)
		queue.Pop()
	}
}
