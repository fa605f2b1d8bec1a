package value

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestSelections(t *testing.T) {
	for _, c := range []struct{ a, b, both, onlyA, either Selection }{
		{Selection{0, 2, 5}, Selection{1, 2, 9}, Selection{2}, Selection{0, 5}, Selection{0, 1, 2, 5, 9}},
		{All(3), Selection{1}, Selection{1}, Selection{0, 2}, Selection{0, 1, 2}},
		{All(2), Selection{7}, Selection{}, Selection{0, 1}, Selection{0, 1, 7}},
		{Selection{3}, nil, Selection{}, Selection{3}, Selection{3}},
		{nil, Selection{3}, Selection{}, Selection{}, Selection{3}},
	} {
		assert.Equal(t, c.both, c.a.Intersect(c.b))
		assert.Equal(t, c.onlyA, c.a.Without(c.b))
		assert.Equal(t, c.either, c.a.Union(c.b))
	}
	assert.Equal(t, Selection{0, 9}, append(All(1), 9))
	assert.Equal(t, Selection{0, 1, 2}, All(3), "the shared rows are untouched")
	assert.Equal(t, BatchRows, All(BatchRows + 1)[BatchRows])
}

func TestBatchSlice(t *testing.T) {
	batch := &Batch{
		Columns:   []*Column{nil, columnOf(t, "string", "a", "b", "c", "d")},
		Hidden:    []Hidden{{Transaction: 1}, {Transaction: 2}, {Transaction: 3}, {Transaction: 4}},
		Selection: Selection{0, 2, 3}, Failed: Selection{1},
	}
	part := batch.Slice(1, 3)
	assert.Equal(t, []string{"b", "c"}, textsOf(part.Columns[1]))
	assert.Equal(t, []Hidden{{Transaction: 2}, {Transaction: 3}}, part.Hidden)
	assert.Equal(t, Selection{1}, part.Selection)
	assert.Equal(t, Selection{0}, part.Failed)
	assert.Equal(t, []string{"a", "b", "c", "d"}, textsOf(batch.Columns[1]))
	assert.Less(t, part.Bytes(), batch.Bytes())
}

func TestBuilderMakesBatchesThatLaterRowsDoNotChange(t *testing.T) {
	texts := make([]string, 2*BatchRows+3)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	from := []*Column{columnOf(t, "string", texts...), nil, columnOf(t, "decimal", texts...)}
	builder := NewBuilder(Shape{model.String, model.Null, model.Decimal})
	var batches []*Batch
	for row := range texts {
		builder.Append(from, row, Hidden{Transaction: int64(row)})
		if builder.Full() {
			batches = append(batches, builder.Take())
		}
	}
	batches = append(batches, builder.Take())
	require.Len(t, batches, 3)
	for i, batch := range batches {
		want := texts[i*BatchRows : min((i+1)*BatchRows, len(texts))]
		assert.Equal(t, want, textsOf(batch.Columns[0]))
		assert.Nil(t, batch.Columns[1])
		assert.Equal(t, want, textsOf(batch.Columns[2]))
		assert.Equal(t, All(len(want)), batch.Selection)
		assert.EqualValues(t, i*BatchRows, batch.Hidden[0].Transaction)
	}
	assert.Zero(t, builder.Take().Rows())
}

func TestBuilderForgetsTruncatedRows(t *testing.T) {
	long, short := columnOf(t, "string", strings.Repeat("x", BatchBytes)), columnOf(t, "string(1)", "a", "cut")
	builder := NewBuilder(Shape{model.String})
	builder.Append([]*Column{long}, 0, Hidden{})
	assert.True(t, builder.Full())
	builder.Truncate(0)
	assert.False(t, builder.Full())

	builder.Append([]*Column{short}, 0, Hidden{})
	builder.Append([]*Column{short}, 1, Hidden{})
	builder.Truncate(1)
	builder.Append([]*Column{short}, 0, Hidden{})
	column := builder.Take().Columns[0]
	assert.Equal(t, []string{"a", "a"}, textsOf(column))
	assert.False(t, column.WasCut(1))
}
