package textfile_test

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
)

func TestAPipeThatMustBeReadTwiceIsExplained(t *testing.T) {
	out, in, err := os.Pipe()
	require.NoError(t, err)
	_, err = textfile.Rewind(&connect.Input{Handle: out})
	assert.ErrorContains(t, connect.InFile("rows.json", err),
		"rows.json: the file must be read twice, so it cannot be a pipe")
	assert.NoError(t, errors.Join(in.Close(), out.Close()))
}
