package cli

import (
	"cmp"
	"errors"
	goruntime "runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/runtime"
)

// byteSize is a flag such as 256MiB. MB and M mean the same, as they do in the tools that users come from.
type byteSize struct {
	bytes *int64
	usual string
}

var sizePattern = lazyregexp.New(`^(\d+(?:\.\d+)?) ?([KMGT])(?:I?B)?$`)

func (s byteSize) String() string { return s.usual }
func (byteSize) Type() string     { return "SIZE" }

func (s byteSize) Set(text string) error {
	parts := sizePattern().FindStringSubmatch(strings.ToUpper(text))
	if parts == nil {
		return errors.New("write a number and a unit, such as 256MiB or 2GiB")
	}
	// The pattern admits only numbers, and one too large comes out infinite.
	count, _ := strconv.ParseFloat(parts[1], 64)
	bytes := count * float64(int64(1)<<(10*(1+strings.Index("KMGT", parts[2]))))
	if bytes < 1<<10 || bytes > 1<<50 {
		return errors.New("the size must be between 1KiB and 1024TiB")
	}
	*s.bytes = int64(bytes)
	return nil
}

// ballastBytes is the size of an allocation that only makes the garbage collector run less often.
//
// A run that streams its rows keeps only a few MiB, so the collector would run all the time. Go has no setting for
// a minimum heap size, and a memory limit alone would let every run grow to that limit. The collector counts the
// ballast as live memory, but the system gives it no pages, because it is never written.
// Without it, such a run takes about a third more CPU time: see BenchmarkBallast.
const ballastBytes = 64 << 20

// tuneCollector keeps the whole process near the memory limit for rows, where by default it would take twice that.
// It returns the function that restores the collector's settings.
func tuneCollector(options runtime.Options, ballastSize int64) (restore func()) {
	// Rows hold few pointers, so collecting often is cheaper than asking the system for more memory.
	const growthPercent = 40
	const batchesInFlight = 48 << 20
	rows := cmp.Or(options.Memory, runtime.DefaultMemory)
	preferHugePages(int(min(rows, runtime.DefaultMemory) + batchesInFlight + ballastSize))
	// Unlike make, a builder never clears its memory.
	ballast := new(strings.Builder)
	ballast.Grow(int(ballastSize))
	limit, percent := debug.SetMemoryLimit(-1), debug.SetGCPercent(growthPercent)
	debug.SetMemoryLimit(min(limit, rows+rows/8+batchesInFlight+ballastSize))
	return func() {
		goruntime.KeepAlive(ballast)
		debug.SetMemoryLimit(limit)
		debug.SetGCPercent(percent)
	}
}

// limitMemory sets the garbage collector up for a run, and returns the function that undoes this.
func limitMemory(options runtime.Options) (restore func()) {
	return tuneCollector(options, ballastBytes)
}
