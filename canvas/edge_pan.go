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
func (m *mouse) edgePull() fyne.Position {
	g := m.graph
	const most = 2 * edgeZone
	pull := span(g.pointer, g.pointer).pushInto(g.view.frame().grow(-edgeZone, -edgeZone))
	return fyne.NewPos(clamp(pull.X, -most, most), clamp(pull.Y, -most, most))
}

func (m *mouse) watchEdge(p *press) {
	if is[*panGesture](p.gesture) || is[*minimapGesture](p.gesture) || is[*scrollGesture](p.gesture) ||
		m.edgePull().IsZero() {
		p.edgeSince = time.Time{}
	} else if p.edgeSince.IsZero() {
		p.edgeSince = m.graph.clock.now()
		m.graph.clock.start()
	}
}

func (m *mouse) tickEdge(now time.Time, elapsed time.Duration) (atEdge bool) {
	g := m.graph
	p := m.press
	if p == nil || p.gesture == nil || p.edgeSince.IsZero() {
		return false
	}
	if now.Sub(p.edgeSince) >= edgeDelay {
		g.view.pan(rounded(scaled(m.edgePull(), edgeSpeed*float32(elapsed.Seconds()))))
		p.gesture.drag(g)
		g.Refresh()
	}
	return true
}
