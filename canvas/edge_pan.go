package canvas

import (
	"time"

	"fyne.io/fyne/v2"
)

const (
	edgeZone  = 28                     // a drag this near the edge pans
	edgeDelay = 200 * time.Millisecond // so that passing through the zone does not
	edgeSpeed = 20                     // units a second, for each unit into the zone
)

// edgePull points from the pointer back to the inner rim of the edge zone.
func (g *Graph) edgePull() fyne.Position {
	const most = 2 * edgeZone
	pull := span(g.pointer, g.pointer).pushInto(g.frame().grow(-edgeZone, -edgeZone))
	return fyne.NewPos(clamp(pull.X, -most, most), clamp(pull.Y, -most, most))
}

func (g *Graph) watchEdge(p *press) {
	if is[*panGesture](p.gesture) || is[*minimapGesture](p.gesture) || is[*scrollGesture](p.gesture) ||
		g.edgePull().IsZero() {
		p.edgeSince = time.Time{}
	} else if p.edgeSince.IsZero() {
		p.edgeSince = g.clock.now()
		g.clock.start()
	}
}

func (g *Graph) tickEdge(now time.Time, elapsed time.Duration) (atEdge bool) {
	p := g.press
	if p == nil || p.gesture == nil || p.edgeSince.IsZero() {
		return false
	}
	if now.Sub(p.edgeSince) >= edgeDelay {
		g.pan(rounded(scaled(g.edgePull(), edgeSpeed*float32(elapsed.Seconds()))))
		p.gesture.drag(g)
		g.Refresh()
	}
	return true
}
