package database

import (
	"testing"
	"time"
)

// WaitForLocks shortens the wait for the length of a test, which must not be parallel.
func WaitForLocks(t *testing.T, wait time.Duration) { replace(t, &lockWait, wait) }

// LimitSamples likewise limits what a sample keeps.
func LimitSamples(t *testing.T, bytes int) { replace(t, &sampleBytes, bytes) }

func replace[T any](t *testing.T, setting *T, value T) {
	old := *setting
	*setting = value
	t.Cleanup(func() { *setting = old })
}
