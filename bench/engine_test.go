package bench_test

import (
	"os"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// corrupt breaks every thousandth row of a file from the 7,000th on, and spreads some of the others over two lines.
func corrupt(t *testing.T, job *mt.Job, name string) {
	t.Helper()
	content, err := os.ReadFile(job.File(name))
	require.NoError(t, err)
	lines := strings.SplitAfter(string(content), "\n")
	for i := 7000; i < len(lines)-1; i += 1000 {
		lines[i] = "one field too many," + lines[i]
		last := strings.LastIndexByte(lines[i-1], ',') + 1
		lines[i-1] = lines[i-1][:last] + `"` + lines[i-1][last:] + "\"\n"
	}
	job.Write(name, strings.Join(lines, ""))
}

func TestOneCoreAndManyGiveTheSameRowsAndErrors(t *testing.T) {
	const rows = 30_000
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	for _, w := range workloads {
		job := w.prepare(t, rows)
		corrupt(t, job, w.tables[0].file())
		for _, cores := range []int{1, 8} {
			goruntime.GOMAXPROCS(cores)
			assert.ErrorContains(t, job.Failure(), "line 7002", w.name)
		}
		run := func(cores int, memory int64) (map[string]string, []runtime.NodeReport) {
			goruntime.GOMAXPROCS(cores)
			job.Memory = memory
			report := job.Rejecting().Run()
			return job.Files(), report.Nodes
		}
		files, counts := run(1, 0)
		require.EqualValues(t, rows, counts[0].Read, w.name)
		require.EqualValues(t, 24, counts[0].Rejected, w.name)
		for _, memory := range []int64{0, 256 << 10} {
			manyFiles, manyCounts := run(8, memory)
			assert.Equal(t, counts, manyCounts, w.name)
			assert.True(t, assert.ObjectsAreEqual(files, manyFiles), "the files of %s differ", w.name)
		}
	}
}

func allocationsOf(job *mt.Job) float64 {
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	job.Run()
	goruntime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs)
}

// Each batch takes a few dozen allocations, so one for every fifth row is already a leak.
func TestAllocationsDoNotGrowWithEachRow(t *testing.T) {
	const few, many = 10_000, 50_000
	for _, w := range workloads {
		extra := allocationsOf(w.prepare(t, many)) - allocationsOf(w.prepare(t, few))
		assert.Less(t, extra/(many-few), 0.2, w.name)
	}
}

// BenchmarkEngine runs within the test's own process, which suits a profile.
func BenchmarkEngine(b *testing.B) {
	const rows = 500_000
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			job := w.prepare(b, rows)
			for b.Loop() {
				job.Run()
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
