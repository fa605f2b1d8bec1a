package rowstore_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

type record struct{ key, payload string }

// randomRecords has keys that are empty, repeat, begin with one another and agree beyond a prefix,
// and a few payloads larger than any buffer.
func randomRecords(seed uint64, count int) []record {
	random := rand.New(rand.NewPCG(seed, 0))
	pieces := []string{"\x00", "a", "b", "\xff", "1234567", strings.Repeat("long", 33)}
	records, longest := make([]record, count), 1+random.IntN(6)
	for i := range records {
		for range random.IntN(longest) {
			records[i].key += pieces[random.IntN(len(pieces))]
		}
		records[i].payload = strconv.Itoa(i)
		if random.IntN(4000) == 0 {
			records[i].payload += strings.Repeat(".", 300<<10)
		}
	}
	return records
}

func drawRecords(t *rapid.T) []record {
	return randomRecords(rapid.Uint64().Draw(t, "seed"),
		rapid.SampledFrom([]int{3, 5000, 0, 40, 700}).Draw(t, "records"))
}

func fill(sorter *rowstore.Sorter, records []record) *rowstore.Sorter {
	for _, r := range records {
		sorter.Add([]byte(r.key), []byte(r.payload))
	}
	return sorter
}

func sorterOf(budget *rowstore.Budget, records []record) *rowstore.Sorter {
	return fill(rowstore.NewSorter(budget), records)
}

func drained(sorter *rowstore.Sorter) (records []record) {
	for key, payload := range sorter.Sorted() {
		records = append(records, record{string(key), string(payload)})
	}
	return records
}

func payloadsOf(cursor *rowstore.Cursor, key string) (payloads []string) {
	cursor.Seek([]byte(key))
	for payload, ok := cursor.Next(); ok; payload, ok = cursor.Next() {
		payloads = append(payloads, string(payload))
	}
	return payloads
}

func TestSorterEqualsAStableSort(t *testing.T) {
	underEachLimit(t, func(t *rapid.T, budget *rowstore.Budget) {
		sorter := sorterOf(budget, drawRecords(t))
		for range sorter.Sorted() {
			break
		}
		want, next := drawRecords(t), rowstore.NewSorter(budget)
		require.Equal(t, len(want), fill(sorter, want).Len())
		slices.SortStableFunc(want, func(a, b record) int { return strings.Compare(a.key, b.key) })
		count := 0
		for key, payload := range sorter.Sorted() {
			if want[count] != (record{string(key), string(payload)}) {
				t.Fatalf("record %d is out of place", count)
			}
			next.Add(key, payload)
			count++
		}
		require.True(t, slices.Equal(want, drained(next)))
	})
}

func TestIndexEqualsAMap(t *testing.T) {
	underEachLimit(t, func(t *rapid.T, budget *rowstore.Budget) {
		records, want := drawRecords(t), map[string][]string{}
		for _, r := range records {
			want[r.key] = append(want[r.key], r.payload)
		}
		for _, r := range randomRecords(1, 50) {
			want[r.key+"!"], want[r.key] = nil, slices.Clip(want[r.key])
		}
		index := sorterOf(budget, records).Index()
		defer index.Close()
		var readers sync.WaitGroup
		for range 2 {
			readers.Go(func() {
				cursor := index.Cursor()
				for key, payloads := range want {
					if !slices.Equal(payloads, payloadsOf(cursor, key)) {
						t.Errorf("wrong records for %q", key)
					}
				}
			})
		}
		readers.Wait()
	})
}

func TestSortKeyAgreesWithOrder(t *testing.T) {
	key := rapid.Custom(func(t *rapid.T) model.Key {
		return model.Key{Pin: rapid.IntRange(0, 1).Draw(t, "pin"), SortKey: model.SortKey{
			Descending: rapid.Bool().Draw(t, "descending"), IgnoreCase: rapid.Bool().Draw(t, "ignore case"),
			Nulls: model.NullOrder(rapid.IntRange(0, 2).Draw(t, "nulls")),
		}}
	})
	columns := batchOf(randomRows(1, 200)).Columns
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(key, 0, 2).Draw(t, "keys")
		order, sortKey := rowstore.NewOrder(shape, keys), rowstore.SortKey(shape, keys)
		for row := range 199 {
			a, b := sortKey.Append(nil, columns, row), sortKey.Append(nil, columns, row+1)
			require.Equal(t, order.Compare(columns, row, columns, row+1), slices.Compare(a, b))
		}
	})
}

func TestNullsAreHighestUnlessPlaced(t *testing.T) {
	var first []bool
	for _, nulls := range []model.NullOrder{model.NullsHighest, model.NullsFirst, model.NullsLast} {
		for _, descending := range []bool{false, true} {
			key := rowstore.SortKey(value.Shape{model.String}, []model.Key{
				{SortKey: model.SortKey{Descending: descending, Nulls: nulls}},
			})
			first = append(first, key[0].NullsFirst)
		}
	}
	assert.Equal(t, []bool{false, true, true, true, false, false}, first)
}

var threeKeys = [][]byte{{3}, {1}, {2}}

func sortThree(sorter *rowstore.Sorter) {
	for _, key := range threeKeys {
		sorter.Add(key, key)
	}
	for range sorter.Sorted() {
	}
}

func TestSmallSortsAndSeeksNeedNoAllocation(t *testing.T) {
	for _, limit := range []int64{0, 1} {
		budget := rowstore.NewBudget(t.Context(), limit, t.TempDir())
		sorter, cursor := rowstore.NewSorter(budget), sorterOf(budget, randomRecords(1, 5000)).Index().Cursor()
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			sortThree(sorter)
			cursor.Seek([]byte("a"))
			cursor.Next()
		}))
		budget.Close()
	}
}

func BenchmarkSortThree(b *testing.B) {
	sorter := rowstore.NewSorter(rowstore.NewBudget(b.Context(), 1<<30, ""))
	for b.Loop() {
		sortThree(sorter)
	}
}

const benchmarkRecords = 2_000_000

// scattered appends the nth of a series of different keys in no order.
func scattered(dst []byte, n int) []byte {
	return binary.BigEndian.AppendUint32(dst, uint32(n)*2654435761)
}

func benchmarkSorter(budget *rowstore.Budget, stem string) *rowstore.Sorter {
	sorter, key, payload := rowstore.NewSorter(budget), []byte(stem), make([]byte, 60)
	for n := range benchmarkRecords {
		key = scattered(key[:len(stem)], n)
		sorter.Add(key, payload)
	}
	return sorter
}

func BenchmarkSortTwoMillion(b *testing.B) {
	for _, mebibytes := range []int64{1024, 16} {
		for _, stem := range []string{"", "customer-number-"} {
			b.Run(fmt.Sprintf("%dMiB/%d-byte keys", mebibytes, len(stem)+4), func(b *testing.B) {
				budget := rowstore.NewBudget(b.Context(), mebibytes<<20, b.TempDir())
				for b.Loop() {
					for range benchmarkSorter(budget, stem).Sorted() {
					}
				}
			})
		}
	}
}

func BenchmarkSeek(b *testing.B) {
	for _, mebibytes := range []int64{1024, 16} {
		b.Run(fmt.Sprint(mebibytes, "MiB"), func(b *testing.B) {
			index := benchmarkSorter(rowstore.NewBudget(b.Context(), mebibytes<<20, b.TempDir()), "").Index()
			defer index.Close()
			cursor, key := index.Cursor(), make([]byte, 4)
			for n := 0; b.Loop(); n++ {
				cursor.Seek(scattered(key[:0], n%benchmarkRecords))
				for _, ok := cursor.Next(); ok; _, ok = cursor.Next() {
				}
			}
		})
	}
}
