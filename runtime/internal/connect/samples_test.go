package connect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestSampleRows(t *testing.T) {
	rows := [][]*string{{new("1"), new("")}, {new(""), nil}, {new("3")}, {new("x"), new("a,b")}, {nil, nil, new("z")}}
	got := drain(OpenRows(rows, 0, model.File{}, fieldsOf(t, "id:integer town")))
	assert.Equal(t, []string{"1/", "∅/∅", "3/∅", "∅/a,b", "∅/∅"}, got.rows)
	assert.Equal(t, []int64{1, 2, 3, 4, 5}, got.lines())
	require.Len(t, got.faults, 2)
	assert.Equal(t, Fault{Row: 3, Field: 0, Value: "x", Record: `x,"a,b"`, Err: got.faults[0].Err}, got.faults[0])
	assert.EqualError(t, got.faults[1].Err, "the row has 3 values, but the source has 2 ports")
}
