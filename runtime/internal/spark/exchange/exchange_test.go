package exchange_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/spark/exchange"
	"mapwright/runtime/internal/value"
)

// The keys are the least for which Spark 4.1 gives pmod(hash(key), 5) as 0, 1 and so on.
func TestShuffleKeysAreThoseOfSparksHash(t *testing.T) {
	assert.Equal(t, []int32{22, 3, 4, 1, 2}, exchange.ShuffleKeys(5))
}

func numbers(from, step int64) *value.Batch {
	column := value.NewColumn(model.Bigint, value.BatchRows)
	for row := range value.BatchRows {
		column.SetInt(row, from+step*int64(row))
	}
	return &value.Batch{
		Columns: []*value.Column{column}, Hidden: make([]value.Hidden, value.BatchRows),
		Selection: value.All(value.BatchRows),
	}
}

func TestKeysAreSpreadEvenly(t *testing.T) {
	const partitions = 8
	key := value.Key{{As: model.Bigint}}
	// The first sender has many more rows than the second.
	senders := [][]*value.Batch{nil, {numbers(-1, -1)}}
	for i := range int64(15) {
		senders[0] = append(senders[0], numbers(i*64*value.BatchRows, 64))
	}
	var samples []exchange.Sample
	for _, batches := range senders {
		sampler := exchange.NewSampler(key)
		for _, batch := range batches {
			require.NoError(t, sampler.Push(batch, nil))
		}
		samples = append(samples, sampler.Sample)
	}
	for name, route := range map[string]exchange.Router{
		"by hash":  exchange.ByHash(key, partitions),
		"by range": exchange.ByRange(key, exchange.Limits(samples, partitions)),
	} {
		var rows [partitions]int
		for _, batch := range append(senders[0], senders[1]...) {
			for _, partition := range route(batch) {
				rows[partition]++
			}
		}
		for _, count := range rows {
			assert.InEpsilon(t, 16*value.BatchRows/partitions, count, 0.3, "%s: %v", name, rows)
		}
	}
}
