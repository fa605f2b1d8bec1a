package connect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formattest"
)

func TestSampleRows(t *testing.T) {
	rows := [][]*string{{new("1"), new("")}, {new(""), nil}, {new("3")}, {new("x"), new("a,b")}, {nil, nil, new("z")}}
	got := formattest.ReadAll(connect.OpenRows(rows, 0, model.File{}, formattest.FieldsOf(t, "id:integer town")))
	assert.Equal(t, []string{"1/", "∅/∅", "3/∅", "∅/a,b", "∅/∅"}, got.Rows)
	assert.Equal(t, []int64{1, 2, 3, 4, 5}, got.Lines())
	require.Len(t, got.Faults, 2)
	assert.Equal(t, connect.Fault{Row: 3, Field: 0, Value: "x", Record: `x,"a,b"`, Err: got.Faults[0].Err},
		got.Faults[0])
	assert.EqualError(t, got.Faults[1].Err, "the row has 3 values, but the source has 2 ports")
}
