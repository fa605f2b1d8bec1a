package workflow

import (
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// LinkTest is what a link asks of the task that it leaves, where its condition is one of the usual ones.
type LinkTest uint8

// The tests. IfTrue and IfFalse are for a decision.
const (
	Always LinkTest = iota
	IfSucceeded
	IfFailed
	IfTrue
	IfFalse
	OtherTest
)

func (t LinkTest) String() string {
	return [...]string{"always", "on success", "on failure", "if true", "if false", "other"}[t]
}

// Condition writes the test. After a disabled task it asks about the last task that ran, so that the chain goes on.
func (t LinkTest) Condition(from *Task) string {
	status := "$" + from.Name + ".Status = "
	if from.Disabled {
		status = "$" + from.Name + ".PrevTaskStatus = "
	}
	decided := "$" + from.Name + ".Condition = "
	return [...]string{"", status + "SUCCEEDED", status + "FAILED", decided + "TRUE", decided + "FALSE", ""}[t]
}

var usualCondition = lazyregexp.New(`(?i)^\$([^.\s]+)\.(?:PrevTask)?(Status|Condition)\s*=\s*(\w+)$`)

var usualTests = map[string]LinkTest{
	"status succeeded": IfSucceeded, "status failed": IfFailed, "condition true": IfTrue, "condition false": IfFalse,
}

// Test recognizes the link's condition.
func (l Link) Test() LinkTest {
	condition := strings.TrimSpace(l.Condition)
	if condition == "" {
		return Always
	}
	if parts := usualCondition().FindStringSubmatch(condition); parts != nil && syntax.SameName(parts[1], l.From) {
		if test, isUsual := usualTests[syntax.Fold(parts[2]+" "+parts[3])]; isUsual {
			return test
		}
	}
	return OtherTest
}

// TestsAfter lists the tests that make sense for a link from a task.
func TestsAfter(from *Task) []LinkTest {
	switch {
	case from.Start != nil:
		return []LinkTest{Always}
	case from.Decision != nil:
		return []LinkTest{IfTrue, IfFalse, Always}
	}
	return []LinkTest{IfSucceeded, IfFailed, Always}
}

// UsualTest is that of a new link. It is not [Always], since few tasks should run after a failure.
func (g *Graph) UsualTest(from *Task) LinkTest {
	isTrueBranch := func(l Link) bool { return syntax.SameName(l.From, from.Name) && l.Test() == IfTrue }
	if from.Decision != nil && slices.ContainsFunc(g.Links, isTrueBranch) {
		return IfFalse
	}
	return TestsAfter(from)[0]
}

// Disable switches a task off or on. The links that test for its success follow, so that the tasks after it still run.
func (g *Graph) Disable(t *Task, disabled bool) {
	t.Disabled = disabled
	for i, link := range g.Links {
		if syntax.SameName(link.From, t.Name) && link.Test() == IfSucceeded {
			g.Links[i].Condition = IfSucceeded.Condition(t)
		}
	}
}
