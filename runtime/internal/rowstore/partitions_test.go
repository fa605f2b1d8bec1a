package rowstore_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/rowstore"
)

func matchesOfNextKey(answer *rowstore.Answer) (matches []string) {
	answer.NextKey()
	for match, ok := answer.Next(); ok; match, ok = answer.Next() {
		matches = append(matches, string(match))
	}
	return matches
}

func TestPartitionsAnswerInTheOrderOfTheRequests(t *testing.T) {
	for _, limit := range []int64{1, 200 << 10, 8 << 20} {
		budget, random := rowstore.NewBudget(t.Context(), limit, t.TempDir()), rand.New(rand.NewPCG(1, 2))
		// One key has a tenth of the records.
		drawKey := func() string { return fmt.Sprint(min(random.IntN(10), 1) * random.IntN(9_000)) }
		sorter, want := rowstore.NewSorter(budget), map[string][]string{}
		addSome := func(add func(key, payload []byte)) {
			for range 5_000 {
				key, payload := drawKey(), strings.Repeat(fmt.Sprint(random.Int()), random.IntN(4)*random.IntN(20))
				want[key] = append(want[key], payload)
				add([]byte(key), []byte(payload))
			}
		}
		addSome(sorter.Add)
		partitions := sorter.Partitions()
		addSome(partitions.Add)
		requests := make([][][]byte, 20)
		for i := range requests {
			for range random.IntN(100) {
				requests[i] = append(requests[i], []byte(drawKey()))
			}
			partitions.Request(requests[i], fmt.Append(nil, i))
		}

		answered := 0
		for answer := range partitions.Answers() {
			require.Equal(t, fmt.Sprint(answered), string(answer.Data))
			for _, key := range requests[answered] {
				require.Equal(t, want[string(key)], matchesOfNextKey(answer), "key %s", key)
			}
			answer.Release()
			answered++
		}
		require.NoError(t, budget.Err())
		assert.Len(t, requests, answered)
		partitions.Close()
		assert.Zero(t, budget.Used())
		assert.Zero(t, budget.OpenFiles())
	}
}

func TestPartitionsWriteTheMatchesOfARepeatedKeyOnce(t *testing.T) {
	const records, searches, payloadBytes = 1000, 1000, 100
	budget := rowstore.NewBudget(t.Context(), 1<<20, t.TempDir())
	defer budget.Close()
	partitions, key := rowstore.NewSorter(budget).Partitions(), []byte("key")
	for range records {
		partitions.Add(key, make([]byte, payloadBytes))
	}
	for range searches {
		partitions.Request([][]byte{key}, nil)
	}
	pairs := 0
	for answer := range partitions.Answers() {
		pairs += len(matchesOfNextKey(answer))
	}
	assert.Equal(t, records*searches, pairs)
	assert.Less(t, budget.Spilled(), int64(5*records*payloadBytes))
}
