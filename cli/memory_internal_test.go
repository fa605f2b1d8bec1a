package cli

import (
	goruntime "runtime"
	"strings"
	"testing"

	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// BenchmarkBallast times a run that streams its rows, and counts its garbage collections.
func BenchmarkBallast(b *testing.B) {
	job := mt.New(b, mt.Source("ID bigint, NAME", ""), mt.Expression("SHOUTED = UPPER(NAME)"), mt.Target("ID, SHOUTED"))
	job.Write("in.csv", "ID,NAME\n"+strings.Repeat("1234567,A customer with a long name\n", 2_000_000))
	for name, size := range map[string]int64{"with": ballastBytes, "without": 0} {
		b.Run(name, func(b *testing.B) {
			defer tuneCollector(runtime.Options{}, size)()
			var before, after goruntime.MemStats
			goruntime.GC()
			goruntime.ReadMemStats(&before)
			for b.Loop() {
				job.Run()
			}
			goruntime.ReadMemStats(&after)
			b.ReportMetric(float64(after.NumGC-before.NumGC)/float64(b.N), "collections/op")
		})
	}
}
