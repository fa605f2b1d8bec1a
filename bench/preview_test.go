//go:build linux

package bench_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mapwright/runtime"
)

// BenchmarkPreview times a first preview, and how soon one ends that is cancelled when half of that time has passed.
// A source is only sampled, but a lookup's reference is read whole.
func BenchmarkPreview(b *testing.B) {
	files := newInputs(b, *rowsToTime, convertWithEngine)
	for _, w := range workloads {
		if w.name != "derive" && w.name != "lookup-number" {
			continue
		}
		b.Run(w.name, func(b *testing.B) {
			job := w.prepare(b, files)
			options := runtime.PreviewOptions{Options: runtime.Options{Path: job.Path}, Sample: 1000}
			for b.Loop() {
				_, err := runtime.Preview(b.Context(), job.Mapping, options)
				require.NoError(b, err)
			}
			cancelAt := time.Now().Add(b.Elapsed() / time.Duration(2*b.N))
			ctx, cancel := context.WithDeadline(b.Context(), cancelAt)
			defer cancel()
			_, _ = runtime.Preview(ctx, job.Mapping, options) // A short preview may finish first.
			b.ReportMetric(max(time.Since(cancelAt).Seconds(), 0)*1000, "ms-to-cancel")
		})
	}
}
