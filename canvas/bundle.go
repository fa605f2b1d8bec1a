package canvas

import "slices"

// bundle is the wires that share both ends on screen, and so are drawn, hit and selected as one: a single
// wire, those of hidden rows, or from far away all between two boxes.
type bundle struct {
	route
	wires []Wire
	level Level // the worst
}

// route joins an anchor of one box to an anchor of another.
type route struct {
	from, to       *placedBox
	fromRow, toRow int
}

func (r route) curve() curve { return curveBetween(r.from, r.fromRow, r.to, r.toRow) }

func (b *bundle) has(wire Wire) bool {
	return slices.ContainsFunc(b.wires, func(w Wire) bool { return w.ends() == wire.ends() })
}

func (l *layout) bundles(detailed bool) []bundle {
	if known, ok := l.bundled[detailed]; ok {
		return known
	}
	var all []bundle
	index := map[route]int{}
	for _, wire := range l.wires {
		r := route{wire.from, wire.to, Whole, Whole}
		if detailed {
			r.fromRow, r.toRow = wire.from.anchor(wire.From.Row), wire.to.anchor(wire.To.Row)
		}
		if _, ok := index[r]; !ok {
			index[r], all = len(all), append(all, bundle{route: r})
		}
		b := &all[index[r]]
		b.wires, b.level = append(b.wires, wire.Wire), max(b.level, wire.Level)
	}
	l.bundled[detailed] = all
	return all
}

// invalidateBundles must follow any change to which rows a box shows.
func (l *layout) invalidateBundles() { clear(l.bundled) }
