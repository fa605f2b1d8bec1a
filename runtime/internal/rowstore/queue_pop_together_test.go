package rowstore_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func TestPopTogetherLinesUpBranchesThatCutABatchDifferently(t *testing.T) {
	rows := value.NewBuilder(value.Shape{model.Bigint})
	for number := range int64(10) {
		row := rows.Add(value.Hidden{})
		rows.Columns()[0].SetInt(row, number)
	}
	whole := rows.Take()
	whole.Number = 7
	var queues []*rowstore.Queue
	for _, ends := range [][]int{{10}, {3, 10}, {1, 8, 10}} {
		queue, start := rowstore.NewQueue(&rowstore.Budget{}), 0
		for _, end := range ends {
			queue.Push(whole.Slice(start, end))
			start = end
		}
		queues = append(queues, queue)
	}
	for _, want := range []struct{ first, rows int }{{0, 1}, {1, 2}, {3, 5}, {8, 2}} {
		parts := rowstore.PopTogether(queues)
		require.Len(t, parts, len(queues))
		for _, part := range parts {
			assert.Equal(t, 7, part.Number)
			assert.Equal(t, value.All(want.rows), part.Selection)
			assert.EqualValues(t, want.first, part.Columns[0].Int(0))
		}
	}
	for _, queue := range queues {
		assert.Zero(t, queue.Len())
	}
}
