package assets

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
)

func TestExamplesAreCleanAndStoredAsTheDesignerWouldSaveThem(t *testing.T) {
	for _, example := range Examples() {
		assert.Empty(t, runtime.Check(example.Mapping), example.Title)
		settled, err := example.Mapping.With(catalog.InferTypes)
		require.NoError(t, err)
		saved, err := model.Encode(settled)
		require.NoError(t, err)
		stored, err := examples.ReadFile("examples/" + example.Mapping.Name + ".json")
		require.NoError(t, err)
		assert.Equal(t, string(saved), string(stored))
	}
}
