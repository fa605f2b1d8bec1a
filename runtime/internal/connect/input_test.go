package connect

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPipeThatMustBeReadTwiceIsExplained(t *testing.T) {
	out, in, err := os.Pipe()
	require.NoError(t, err)
	_, err = rewound(&input{handle: out})
	assert.ErrorContains(t, inFile("rows.json", err), "rows.json: it must be read twice, so it cannot be a pipe")
	assert.NoError(t, errors.Join(in.Close(), out.Close()))
}
