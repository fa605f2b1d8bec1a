package transform

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestEachKindCanBeBuiltAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/nodes.md")
	require.NoError(t, err)
	for _, kind := range model.Kinds() {
		assert.NotNil(t, kindOf(kind).build, kind.Name)
		assert.NotNil(t, kindOf(kind).partition, kind.Name)
		assert.Contains(t, string(manual), "\n## "+kind.Name+"\n")
	}
}
