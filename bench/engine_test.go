package bench_test

import (
	"context"
	"os"
	goruntime "runtime"
	"runtime/pprof"
	"slices"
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
	// Other workloads have links to the same file.
	require.NoError(t, os.Remove(job.File(name)))
	job.Write(name, strings.Join(lines, ""))
}

func TestEveryWorkloadGivesTheSameOutputOnOneTwoAndEightCores(t *testing.T) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	files := newInputs(t, 30_000, convertWithEngine)
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			job := w.prepare(t, files)
			run := func(cores int) string {
				goruntime.GOMAXPROCS(cores)
				report := job.Run()
				require.Positive(t, report.Nodes[len(report.Nodes)-1].Written)
				return digestOf(t, job.File(w.result("mapwright")))
			}
			want := run(1)
			assert.Equal(t, want, run(2), "two cores")
			assert.Equal(t, want, run(8), "eight cores")
		})
	}
}

func TestOneCoreAndManyGiveTheSameRowsAndErrors(t *testing.T) {
	const rows = 30_000
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	clean := newInputs(t, rows, convertWithEngine)
	for _, w := range slices.Concat(rowWorkloads, setWorkloads) {
		// A shorter table would not reach the first broken row.
		if w.tables[0].fewerBy > 1 {
			continue
		}
		job := w.prepare(t, clean)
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
	// Here most rows are new to distinct, and so are kept. A wide batch has few rows.
	higherLimits := map[string]float64{"distinct": 1, "wide": 1}
	small, large := newInputs(t, few, convertWithEngine), newInputs(t, many, convertWithEngine)
	for _, w := range workloads {
		extra := allocationsOf(w.prepare(t, large)) - allocationsOf(w.prepare(t, small))
		assert.Less(t, extra/(many-few), max(0.2, higherLimits[w.name]), w.name)
	}
}

// BenchmarkEngine runs within the test's own process, which suits a profile. A label tells the runs from their setup.
func BenchmarkEngine(b *testing.B) {
	const rows = 500_000
	files := newInputs(b, rows, convertWithEngine)
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			job := w.prepare(b, files)
			for b.Loop() {
				pprof.Do(b.Context(), pprof.Labels("workload", w.name), func(context.Context) { job.Run() })
			}
			b.ReportMetric(float64(files.rowsOf(w.tables[len(w.tables)-1])*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
