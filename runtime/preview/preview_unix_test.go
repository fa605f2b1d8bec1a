//go:build unix

package preview_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func TestPreviewDoesNotOpenAPipe(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,1")...)
	require.NoError(t, syscall.Mkfifo(job.File("pipe.csv"), 0o600))
	job.NodeNamed("SRC").File().Path = "pipe.csv"
	assert.ErrorContains(t, job.Preview(0)["SRC"].Err, "is not a regular file")
}

// On Unix a second slash makes a local file look like one on the network.
func TestPreviewWaitsForLeaveToReadANetworkPath(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,1")...)
	source := job.NodeNamed("SRC")
	source.File().Path = "/" + job.File("in.csv")
	nodes := job.Preview(0)
	assert.ErrorIs(t, nodes["SRC"].Err, runtime.ErrNetworkPath)
	assert.Equal(t, source, nodes["TGT"].BlockedBy)

	allowed, err := runtime.Preview(t.Context(), job.Mapping,
		runtime.PreviewOptions{Options: job.Options, AllowNetwork: true})
	require.NoError(t, err)
	assert.Equal(t, "a,1", mt.Shown(allowed[source.ID].Outputs[0]))
}
