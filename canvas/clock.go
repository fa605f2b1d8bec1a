package canvas

import (
	"time"

	"fyne.io/fyne/v2"
)

// maxFrame limits one step of an animation, so that it does not jump after a pause.
const maxFrame = 100 * time.Millisecond

// clock calls back on every frame while something waits for time to pass. It is an animation, and not a
// timer, so that it runs on the main goroutine under every driver.
type clock struct {
	now     func() time.Time
	frames  *fyne.Animation
	running bool
	last    time.Time
}

func newClock(now func() time.Time, tick func()) clock {
	frames := fyne.NewAnimation(time.Second, func(float32) { tick() })
	frames.RepeatCount = fyne.AnimationRepeatForever
	return clock{now: now, frames: frames}
}

func (c *clock) start() {
	if !c.running {
		c.running, c.last = true, c.now()
		c.frames.Start()
	}
}

func (c *clock) stop() {
	c.running = false
	c.frames.Stop()
}

func (g *Graph) tick() {
	now := g.clock.now()
	elapsed := min(now.Sub(g.clock.last), maxFrame)
	g.clock.last = now
	if panning, waiting := g.mouse.tickEdge(now, elapsed), g.hover.tick(now); !panning && !waiting {
		g.clock.stop()
	}
}
