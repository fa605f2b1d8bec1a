package preview

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

func TestProfileKeepsNaNAndInfinityOutOfItsRanges(t *testing.T) {
	doubles := []float64{
		math.NaN(), math.NaN(), math.Inf(1), math.Copysign(0, -1), 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
	}
	batch := &value.Batch{Columns: []*value.Column{value.NewColumn(model.Double, len(doubles))}}
	table := &Table{Columns: []Column{{Type: model.Type{Base: model.Double}}}}
	for row, double := range doubles {
		batch.Columns[0].SetFloat(row, double)
		table.rows = append(table.rows, tableRow{batch: batch, row: row})
	}
	profile, err := table.Profile(t.Context())
	require.NoError(t, err)
	column := profile.Columns[0]
	assert.Equal(t, 14, column.Distinct)
	assert.Equal(t, table.Cell(3, 0).Text, column.Min)
	assert.Equal(t, 2, column.Bars[0].Count)
	assert.Equal(t, Bar{"11", "11", 1}, column.Bars[MaxBars-1])
}
