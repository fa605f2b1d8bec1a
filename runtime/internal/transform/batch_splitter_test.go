package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

func TestBatchSplitterShrinksBatchesForLongText(t *testing.T) {
	sizes := func(settings model.Settings, port model.Port, bytesPerRow int) (rows []int) {
		outline := model.OutlineOf(&model.Node{Settings: settings, Ports: []model.Port{port}})
		step := transform.Check(&model.Vertex{Outline: outline}, &transform.Env{Mapping: &model.Mapping{}})
		var splitter transform.BatchSplitter
		for part := range splitter.Split(&value.Batch{Hidden: make([]value.Hidden, 448)}) {
			computed := value.NewColumn(model.String, part.Rows())
			computed.SetText(0, make([]byte, bytesPerRow*part.Rows()))
			part.Columns = []*value.Column{computed}
			splitter.Observe(step, part)
			rows = append(rows, part.Rows())
		}
		return rows
	}
	const long = value.BatchBytes/96 - 20
	growing, held := []int{64, 128, 256}, []int{64, 96, 96, 96, 96}
	assert.Equal(t, growing, sizes(&model.Expression{}, model.Port{Role: model.Output}, 10))
	assert.Equal(t, held, sizes(&model.Expression{}, model.Port{Role: model.Output}, long))
	assert.Equal(t, held, sizes(&model.Lookup{}, model.Port{Group: model.ReferenceGroup}, long))
	assert.Equal(t, growing, sizes(&model.Lookup{}, model.Port{}, long), "what arrives is bounded already")
}
