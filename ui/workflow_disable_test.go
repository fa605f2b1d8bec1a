package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/ui/workflowdiagram"
)

func TestDisablingATaskSaysThatItsLinkHasChanged(t *testing.T) {
	u := newWorkflowUser(t)
	u.clickTask("s_second")
	u.menu(workflowdiagram.DisableLabel)
	assert.NotContains(t, u.words(), "now test", "no link leaves it")

	u.clickTask("s_first")
	u.press("Disabled: runs go past this task")
	assert.Contains(t, u.words(), "now test $s_first.PrevTaskStatus = SUCCEEDED.")
	u.menu(workflowdiagram.DisableLabel)
	assert.Contains(t, u.words(), "now test $s_first.Status = SUCCEEDED.")
}
