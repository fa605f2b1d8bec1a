package workflow_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	doc "mapwright/model/workflow"
)

// Release 0.2.0 left these files when it was killed while a session published. They must never be changed.
// The checkpoint does not have that session, so only the journal and the receipt tell what it did.
func TestAReleasedWorkflowGoesOnFromItsReceipt(t *testing.T) {
	j := &job{t: t, dir: t.TempDir()}
	require.NoError(t, os.CopyFS(j.dir, os.DirFS("testdata/released/0.2.0/killed")))
	j.Path = j.path("wf.workflow.json")
	var err error
	j.Workflow, err = doc.Open(j.Path)
	require.NoError(t, err)
	j.write("in.csv", "N\n1\n")

	log := j.resume()
	assert.False(t, log.Failed(), log.Error)
	assert.Equal(t, "3 7", j.rows("out"), "the session is not run again")
	assert.Equal(t, "1", valueOf(log, "RUNS"))
	assert.Equal(t, "7", valueOf(log, "MOST"))
	assert.Equal(t, "2", valueOf(log, "ROWS"))

	assert.Equal(t, "2", valueOf(j.run(), "RUNS"))
	assert.Equal(t, "3 7 7", j.rows("out"), "the session starts from its saved variable")
}

func TestAReleasedWorkflowStartsFromItsSavedVariables(t *testing.T) {
	j := newJob(t, nil)
	require.NoError(t, os.CopyFS(j.path("wf.workflow.state"), os.DirFS("testdata/version1/all.workflow.state")))
	j.Variables[2].Name = "RUNS"
	assert.Equal(t, "1", valueOf(j.run(), "RUNS"))
}
