package canvas

import (
	"image"
	imagedraw "image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
)

const (
	photoScale = 2 // pixels to a unit, if that gives no more than mostPixels
	mostPixels = 40e6
	tileSide   = 384 // units
)

// newExportPainter returns a painter of the whole scene at actual size, without the selection or any gesture.
// Later changes to the graph do not reach it.
func newExportPainter(g *Graph) (*painter, fyne.Size) {
	twin := NewGraph()
	twin.layout = g.layout.next(g.layout.scene)
	twin.selected.shift(twin.layout, fyne.Position{})
	var all rect
	if len(twin.layout.boxes) > 0 {
		all = twin.layout.extent()
	}
	for _, wire := range twin.layout.bundles(true) {
		for from := range wire.curve().segments(twin.view.transform, maxSegments) {
			all = all.union(span(from, from))
		}
	}
	all = all.grow(viewMargin, viewMargin)
	twin.view.origin = rounded(scaled(all.topLeft(), -1))
	p := &painter{graph: twin, colors: newPalette(g.Theme()), view: twin.view.transform}
	return p, fyne.NewSize(round(all.width()), round(all.height()))
}

// area draws the ground and all that reaches into a rectangle of the view.
func (p *painter) area(r rect) {
	p.surface.rect(r, look{fill: p.colors.ground})
	visible := p.view.rectToWorld(r.grow(pinReach, pinReach))
	p.scene(visible, p.graph.view.bundlesIn(p.graph.layout, visible), maxSegments)
}

// Photo is a picture of a whole scene in pixels. Fyne draws text on the main goroutine only, so it is made
// a tile at a time, between which the window can answer the user.
type Photo struct {
	// Image is complete once Develop has reported so.
	Image *image.NRGBA

	painter *painter
	origin  fyne.Position
	scale   float32
	tiles   []image.Point // the corners of those to come, in units
}

// Photo starts a picture of the scene as it is now.
func (g *Graph) Photo() *Photo {
	p, size := newExportPainter(g)
	p.surface = &p.sheet
	// A whole number of pixels to a tile leaves no seams.
	most := math.Sqrt(mostPixels / float64(size.Width*size.Height))
	scale := float32(max(1, math.Floor(min(photoScale, most)*tileSide)) / tileSide)
	photo := &Photo{
		Image:   image.NewNRGBA(image.Rect(0, 0, max(1, int(size.Width*scale)), max(1, int(size.Height*scale)))),
		painter: p, origin: p.view.origin, scale: scale,
	}
	for y := 0; y < int(size.Height); y += tileSide {
		for x := 0; x < int(size.Width); x += tileSide {
			photo.tiles = append(photo.tiles, image.Pt(x, y))
		}
	}
	return photo
}

// Develop draws the next tile, and reports whether it was the last.
func (ph *Photo) Develop() (done bool) {
	// The software painter misplaces what crosses its top or left edge, so a rim is drawn and thrown away.
	const rim = 48
	corner, p := ph.tiles[0], ph.painter
	ph.tiles = ph.tiles[1:]
	frame := rect{0, 0, tileSide + rim, tileSide + rim}
	p.view.origin = ph.origin.SubtractXY(float32(corner.X-rim), float32(corner.Y-rim))
	p.sheet.begin(frame)
	p.area(frame)

	pixels := func(units int) int { return int(round(float32(units) * ph.scale)) }
	at := image.Pt(pixels(corner.X), pixels(corner.Y))
	place := image.Rectangle{Min: at, Max: at.Add(image.Pt(pixels(tileSide), pixels(tileSide)))}
	if len(p.sheet.objects) == 1 {
		imagedraw.Draw(ph.Image, place, image.NewUniform(p.colors.ground), image.Point{}, imagedraw.Src)
		return len(ph.tiles) == 0
	}
	tile := software.NewTransparentCanvas()
	tile.SetPadded(false)
	tile.SetScale(ph.scale)
	tile.SetContent(container.NewWithoutLayout(p.sheet.objects...))
	tile.Resize(frame.size())
	imagedraw.Draw(ph.Image, place, tile.Capture(), image.Pt(pixels(rim), pixels(rim)), imagedraw.Src)
	return len(ph.tiles) == 0
}
