package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"mapwright/runtime"
)

// progressMeter draws a progress bar on a terminal, once a run has taken long enough to need one.
type progressMeter struct {
	terminal io.Writer
	started  time.Time
	bar      *progressbar.ProgressBar
}

func newProgressMeter(out io.Writer) *progressMeter {
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressMeter{terminal: out, started: time.Now()}
	}
	return &progressMeter{}
}

func (m *progressMeter) show(progress runtime.Progress) {
	const delay = 300 * time.Millisecond
	if m.terminal == nil || time.Since(m.started) < delay {
		return
	}
	if m.bar == nil {
		// The extra byte keeps the bar up while sorted rows are still being written.
		size := progress.BytesTotal + 1
		if progress.BytesTotal == 0 {
			size = -1 // A pipe or a database has no size, so it gets a spinner.
		}
		m.bar = progressbar.NewOptions64(size,
			progressbar.OptionSetWriter(m.terminal), progressbar.OptionThrottle(delay/3),
			progressbar.OptionSetWidth(24),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	if progress.IsOnSpark {
		m.bar.Describe("on Spark")
	} else {
		m.bar.Describe(fmt.Sprintf("%d read, %d written", progress.RowsRead, progress.RowsWritten))
	}
	// A terminal that cannot be drawn on is no reason to stop a run.
	_ = m.bar.Set64(min(progress.BytesRead, progress.BytesTotal))
}

func (m *progressMeter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}
