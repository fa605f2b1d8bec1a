package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualIsUpToDate(t *testing.T) {
	pages, err := renderPages("../../../../docs/reference")
	require.NoError(t, err)
	for path, want := range pages {
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "run go generate ./runtime/internal/expr/reference")
	}
}
