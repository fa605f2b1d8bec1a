//go:build linux

package bench_test

import (
	"crypto/sha256"
	"flag"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mapwright/model"
)

var (
	rowsToTime = flag.Int("rows", 2_000_000, "the rows in each table that is timed beside DuckDB")
	memory     = flag.String("memory", "1GiB", "the --memory of the runs that are timed beside DuckDB")
)

// timings are the runs of one command.
type timings struct {
	seconds []float64
	peakKiB int64
}

func (t *timings) run(b *testing.B, dir, program string, arguments ...string) {
	b.Helper()
	command := exec.CommandContext(b.Context(), program, arguments...)
	command.Dir = dir
	start := time.Now()
	output, err := command.CombinedOutput()
	require.NoError(b, err, "%s", output)
	t.seconds = append(t.seconds, time.Since(start).Seconds())
	t.peakKiB = max(t.peakKiB, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}

func (t *timings) median() float64 { return slices.Sorted(slices.Values(t.seconds))[len(t.seconds)/2] }

func digestOf(b *testing.B, path string) []byte {
	b.Helper()
	file, err := os.Open(path)
	require.NoError(b, err)
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	require.NoError(b, err)
	require.NoError(b, file.Close())
	return digest.Sum(nil)
}

// BenchmarkBesideDuckDB runs the two command lines in turn, and wants the same bytes from both.
func BenchmarkBesideDuckDB(b *testing.B) {
	duckdb, err := exec.LookPath("duckdb")
	if err != nil {
		b.Skip("duckdb is not on the PATH")
	}
	mapwright := filepath.Join(b.TempDir(), "mapwright")
	build := exec.CommandContext(b.Context(), "go", "build", "-o", mapwright, "..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(b, err, "%s", output)

	product, count := 1.0, 0.0
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			job := w.prepare(b, *rowsToTime)
			encoded, err := model.Encode(job.Mapping)
			require.NoError(b, err)
			job.Write(filepath.Base(job.Path), string(encoded))
			var ours, theirs timings
			for b.Loop() {
				ours.run(b, job.File(""), mapwright, "run", job.Path, "--memory", *memory)
				theirs.run(b, job.File(""), duckdb, "-c", "COPY ("+w.query+") TO 'duckdb.csv'")
			}
			require.Equal(b, digestOf(b, job.File("duckdb.csv")), digestOf(b, job.File("out.csv")),
				"the two files differ")
			ratio := ours.median() / theirs.median()
			product, count = product*ratio, count+1
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ratio, "ratio")
			b.ReportMetric(ours.median(), "s")
			b.ReportMetric(theirs.median(), "s(DuckDB)")
			b.ReportMetric(float64(ours.peakKiB>>10), "MiB")
			b.ReportMetric(float64(theirs.peakKiB>>10), "MiB(DuckDB)")
		})
	}
	b.Run("geometric-mean", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Pow(product, 1/count), "ratio")
	})
}
