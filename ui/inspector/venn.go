package inspector

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/sketch"
	"mapwright/ui/workspace"
)

const (
	vennHeight = 104
	vennWidest = 420
	// Each of the two ellipses takes this share of the width, so the three parts are about equally wide.
	vennShare = 0.68
)

// vennPart is what one of the three parts shows.
type vennPart struct {
	count, caption string
	kept           bool
}

// vennContent has the master's own part, the matches and the detail's own part, and the one whose rows are shown.
type vennContent struct {
	parts [3]vennPart
	shown workspace.JoinPart
}

// Venn shows how the inputs of a joiner overlap. The parts that the joiner keeps are filled.
// A tap, or Left and Right and then Space, chooses a part.
type Venn struct {
	widget.BaseWidget
	content vennContent
	choose  func(workspace.JoinPart)
	// pointed is the part under the pointer or the keyboard's cursor.
	pointed workspace.JoinPart
	shapes  *canvas.Raster
}

func newVenn(choose func(workspace.JoinPart)) *Venn {
	v := &Venn{choose: choose}
	v.shapes = canvas.NewRaster(v.paint)
	v.ExtendBaseWidget(v)
	return v
}

func (v *Venn) display(content vennContent) {
	if content != v.content {
		v.content = content
		v.Refresh()
	}
}

// Describe returns the words in a part.
func (v *Venn) Describe(part workspace.JoinPart) string {
	return v.content.parts[part-1].count + " " + v.content.parts[part-1].caption
}

// Locate returns the middle of a part.
func (v *Venn) Locate(part workspace.JoinPart) fyne.Position {
	offset := float32(part-1) - 1
	return fyne.NewPos(v.Size().Width/2+offset*v.width()*vennShare/2, vennHeight/2)
}

func (v *Venn) width() float32 { return min(v.Size().Width-4, vennWidest) }

// depths tells how far inside the master's and the detail's ellipse a point is. Outside, that is negative.
func (v *Venn) depths(at fyne.Position) (depths [2]float64) {
	a, b := float64(v.width()*vennShare/2), float64(vennHeight/2-2)
	for side, direction := range []float64{-1, 1} {
		x := float64(at.X-v.Size().Width/2) - direction*(float64(v.width()/2)-a)
		y := float64(at.Y - vennHeight/2)
		// The level of the ellipse's equation, divided by its slope, is close to the distance near the edge.
		depths[side] = (1 - x*x/(a*a) - y*y/(b*b)) / max(2*math.Hypot(x/(a*a), y/(b*b)), 1e-6)
	}
	return depths
}

func partAt(depths [2]float64) workspace.JoinPart {
	switch {
	case depths[0] > 0 && depths[1] > 0:
		return workspace.Matches
	case depths[0] > 0:
		return workspace.MasterOnly
	case depths[1] > 0:
		return workspace.DetailOnly
	}
	return workspace.WholeJoin
}

// paint draws the shapes by pixel, since Fyne has no shape for the part that two others share.
func (v *Venn) paint(width, height int) image.Image {
	picture, scale := image.NewRGBA(image.Rect(0, 0, width, height)), vennHeight/float32(max(height, 1))
	primary, line := theme.Color(theme.ColorNamePrimary), theme.Color(theme.ColorNamePlaceHolder)
	var fills [4]color.RGBA
	for part := workspace.MasterOnly; part <= workspace.DetailOnly; part++ {
		if v.content.parts[part-1].kept {
			fills[part] = blend(fills[part], primary, 0.24)
		}
		if part == v.pointed {
			fills[part] = blend(fills[part], line, 0.16)
		}
	}
	for y := range height {
		for x := range width {
			depths := v.depths(fyne.NewPos((float32(x)+0.5)*scale, (float32(y)+0.5)*scale))
			part, edge := partAt(depths), min(math.Abs(depths[0]), math.Abs(depths[1]))
			pixel := fills[part]
			if part != workspace.WholeJoin && part == v.content.shown && edge < 3.5 {
				pixel = blend(pixel, primary, min(3.5-edge, 1))
			}
			if edge < 1.1 {
				pixel = blend(pixel, line, min(1.1-edge, 1))
			}
			picture.SetRGBA(x, y, pixel)
		}
	}
	return picture
}

// blend puts a share of one colour over another.
func blend(under color.RGBA, over color.Color, share float64) color.RGBA {
	r, g, b, a := over.RGBA()
	mix := func(under uint8, over uint32) uint8 { return uint8(float64(under)*(1-share) + float64(over>>8)*share) }
	return color.RGBA{R: mix(under.R, r), G: mix(under.G, g), B: mix(under.B, b), A: mix(under.A, a)}
}

func (v *Venn) draw(pad *sketch.Pad) {
	v.shapes.Resize(fyne.NewSize(v.Size().Width, vennHeight))
	v.shapes.Refresh()
	pad.Add(v.shapes)
	colour := theme.Color(theme.ColorNameForeground)
	countPen := sketch.Pen{Colour: colour, Style: fyne.TextStyle{Bold: true}, Size: theme.TextSubHeadingSize()}
	captionPen := sketch.Pen{Colour: colour, Size: theme.CaptionTextSize()}
	for i, part := range v.content.parts {
		middle := v.Locate(workspace.JoinPart(i + 1))
		size := countPen.Measure(part.count)
		pad.Text(middle.SubtractXY(size.Width/2, size.Height-2), part.count, countPen)
		for _, line := range captionPen.Wrap(part.caption, v.width()*(1-vennShare)-8) {
			size = captionPen.Measure(line)
			pad.Text(middle.SubtractXY(size.Width/2, 0), line, captionPen)
			middle.Y += size.Height - 2
		}
	}
}

func (v *Venn) point(part workspace.JoinPart) {
	if part != v.pointed {
		v.pointed = part
		v.Refresh()
	}
}

// toggle chooses a part, or the whole again if that part is shown already.
func (v *Venn) toggle(part workspace.JoinPart) {
	if part == v.content.shown {
		part = workspace.WholeJoin
	}
	v.choose(part)
}

// CreateRenderer implements [fyne.Widget].
func (v *Venn) CreateRenderer() fyne.WidgetRenderer { return sketch.NewRenderer(v, v.draw) }

// MinSize implements [fyne.Widget].
func (*Venn) MinSize() fyne.Size { return fyne.NewSize(0, vennHeight) }

// Tapped implements [fyne.Tappable].
func (v *Venn) Tapped(event *fyne.PointEvent) { v.toggle(partAt(v.depths(event.Position))) }

// MouseIn implements [desktop.Hoverable].
func (v *Venn) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (v *Venn) MouseMoved(event *desktop.MouseEvent) { v.point(partAt(v.depths(event.Position))) }

// MouseOut implements [desktop.Hoverable].
func (v *Venn) MouseOut() { v.point(workspace.WholeJoin) }

// Cursor implements [desktop.Cursorable].
func (v *Venn) Cursor() desktop.Cursor {
	if v.pointed == workspace.WholeJoin {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}

// FocusGained implements [fyne.Focusable].
func (v *Venn) FocusGained() { v.point(workspace.Matches) }

// FocusLost implements [fyne.Focusable].
func (v *Venn) FocusLost() { v.point(workspace.WholeJoin) }

// TypedRune implements [fyne.Focusable].
func (*Venn) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (v *Venn) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyLeft:
		v.point(max(v.pointed, workspace.Matches) - 1)
	case fyne.KeyRight:
		v.point(min(v.pointed+1, workspace.DetailOnly))
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		v.toggle(v.pointed)
	}
}
