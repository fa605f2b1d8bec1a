package canvas

import (
	"fmt"

	"fyne.io/fyne/v2"
)

// scrollControls draws the filter, the scroll bar and the count of a box that does not show all its rows at once.
func (p *painter) scrollControls(b *placedBox) {
	bar := b.filterBar().grow(-padding+4, -3)
	label, textColor, edge := "Filter ports", p.colors.muted, p.colors.heading
	if b.list.filter != "" {
		label = textFont.fit(b.list.filter, bar.width()-padding).text
		textColor, edge = p.colors.text, p.colors.primary
	}
	p.rect(bar, filled(p.colors.heading, 4).stroked(edge, 1))
	p.text(bar.grow(-4, 0), label, textFont, textColor, fyne.TextAlignLeading)
	if b.scrollRange() > 0 {
		p.rect(b.scrollThumb().grow(-3, 0), filled(p.colors.border, 2))
	}
	p.text(b.spare(), b.rowCount(), textFont, p.colors.muted, fyne.TextAlignCenter)
	p.grip(b)
}

func (b *placedBox) rowCount() string {
	if b.scrollRange() > 0 {
		return fmt.Sprintf("%d–%d of %d", b.list.first+1, b.list.first+b.shape.slots, len(b.list.passed))
	}
	return fmt.Sprintf("%d of %d", len(b.list.passed), len(b.Rows))
}

// gatheredPins marks where the wires of hidden rows meet the box.
func (p *painter) gatheredPins(b *placedBox) {
	if !b.Collapsed && !b.shape.scrolls {
		return
	}
	var gathered [-belowRows + 1]linkedPins // by negated anchor
	for row, linked := range b.linked {
		if linked.in || linked.out {
			if anchor := b.anchor(row); anchor < 0 {
				gathered[-anchor] = linkedPins{gathered[-anchor].in || linked.in, gathered[-anchor].out || linked.out}
			}
		}
	}
	for negated, linked := range gathered {
		if linked.in {
			p.gatheredPin(b, -negated, SideIn, true)
		}
		if linked.out {
			p.gatheredPin(b, -negated, SideOut, true)
		}
	}
}

// gatheredPin is tall, since it stands for several pins.
func (p *painter) gatheredPin(b *placedBox, anchor int, side Side, linked bool) {
	at, l := b.point(anchor, side), filled(p.colors.card, 3).stroked(p.colors.wire, 1.5)
	if linked {
		l = filled(p.colors.accent(p.accent(b)), 3).stroked(p.colors.card, 1)
	}
	p.rect(span(at, at).grow(pinRadius-1, pinRadius+2), l)
}
