package workspace

import "context"

// Scheduler runs work off the window's goroutine, and brings its results back.
type Scheduler struct {
	// Do queues a call for the window's goroutine.
	Do      func(func())
	running int
}

// Busy reports whether any work is still running.
func (s *Scheduler) Busy() bool { return s.running > 0 }

// Task is work of which only the latest attempt matters, such as a preview. It belongs to the window's goroutine.
type Task struct {
	scheduler *Scheduler
	cancel    context.CancelFunc
}

// NewTask returns a task that is not running.
func (s *Scheduler) NewTask() *Task { return &Task{scheduler: s, cancel: func() {}} }

// Start cancels the attempt under way and begins another. What work returns is called
// on the window's goroutine, unless this attempt has been cancelled by then.
func (t *Task) Start(work func(context.Context) (finish func())) {
	t.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	t.cancel = cancel
	t.scheduler.running++
	go func() {
		finish := work(ctx)
		t.scheduler.Do(func() {
			t.scheduler.running--
			if ctx.Err() == nil {
				finish()
			}
		})
	}()
}

// Cancel abandons the attempt under way, if there is one.
func (t *Task) Cancel() { t.cancel() }
