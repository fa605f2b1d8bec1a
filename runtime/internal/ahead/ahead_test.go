package ahead_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/ahead"
)

func TestResultsComeInTheOrderThatJobsStarted(t *testing.T) {
	var queue ahead.Queue[string]
	secondIsDone := make(chan struct{})
	queue.Start(func() string {
		<-secondIsDone
		return "first"
	})
	queue.Start(func() string {
		close(secondIsDone)
		return "second"
	})
	assert.Equal(t, 2, queue.Len())
	assert.Equal(t, []string{"first", "second"}, []string{queue.Next(), queue.Next()})
	assert.Zero(t, queue.Len())
}

func TestAPanicReachesWhoeverTakesTheResult(t *testing.T) {
	var queue ahead.Queue[int]
	queue.Start(func() int { panic("broken") })
	queue.Start(func() int { return 2 })
	assert.Panics(t, func() { queue.Next() })
	assert.Equal(t, 2, queue.Next())
}

func TestAbandonWaitsForEveryJob(t *testing.T) {
	var queue ahead.Queue[int32]
	var finished atomic.Int32
	for range 100 {
		queue.Start(func() int32 { return finished.Add(1) })
	}
	queue.Abandon()
	assert.EqualValues(t, 100, finished.Load())
	assert.Zero(t, queue.Len())
}
