package canvas

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
)

var _ surface = (*svg)(nil)

// SVG draws the whole scene at actual size, in the theme's colours. Its text stays text.
func (g *Graph) SVG() []byte {
	p, size := newExportPainter(g)
	s := &svg{}
	p.surface = s
	fmt.Fprintf(s, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="Noto Sans, Segoe UI, Helvetica, Arial, sans-serif">`+"\n",
		size.Width, size.Height)
	p.area(rectAt(fyne.Position{}, size))
	s.WriteString("</svg>\n")
	return s.Bytes()
}

// svg is a surface that writes an element a line.
type svg struct{ bytes.Buffer }

// svgPaint is the attributes that give a fill or a stroke its colour.
func svgPaint(attribute string, c color.Color) string {
	if c == nil {
		return attribute + `="none"`
	}
	plain, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, plain.R, plain.G, plain.B)
	if plain.A < 0xff {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float32(plain.A)/0xff)
	}
	return text
}

func (s *svg) path(data string, l style) {
	fmt.Fprintf(s, `<path d="%s" %s %s stroke-width="%.3g"/>`+"\n",
		data, svgPaint("fill", l.fill), svgPaint("stroke", l.stroke), l.strokeWidth)
}

func svgPoint(p fyne.Position) string { return fmt.Sprintf("%.1f,%.1f", p.X, p.Y) }

func (s *svg) line(from, to fyne.Position, stroke color.Color, width float32) {
	s.path("M"+svgPoint(from)+" L"+svgPoint(to), style{}.stroked(stroke, width))
}

func (s *svg) curve(c curve, v transform, _ int, stroke color.Color, width float32) {
	at := func(i int) string { return svgPoint(v.toScreen(c[i])) }
	s.path("M"+at(0)+" C"+at(1)+" "+at(2)+" "+at(3), style{}.stroked(stroke, width))
}

// rect keeps the stroke inside r, as Fyne does.
func (s *svg) rect(r rect, l style) {
	r = r.grow(-l.strokeWidth/2, -l.strokeWidth/2)
	most := min(r.width(), r.height()) / 2
	top, bottom := min(l.top, most), min(l.bottom, most)
	corner := func(radius, x, y float32) string {
		return fmt.Sprintf("a%[1]g,%[1]g 0 0 1 %g,%g", radius, x*radius, y*radius)
	}
	s.path(fmt.Sprintf("M%g,%g %s H%g %s V%g %s H%g %s Z",
		r.left, r.top+top, corner(top, 1, -1), r.right-top, corner(top, 1, 1),
		r.bottom-bottom, corner(bottom, -1, 1), r.left+bottom, corner(bottom, -1, -1)), l)
}

func (s *svg) dot(at fyne.Position, radius float32, l style) {
	fmt.Fprintf(s, `<circle cx="%g" cy="%g" r="%g" %s %s stroke-width="%g"/>`+"\n",
		at.X, at.Y, radius-l.strokeWidth/2, svgPaint("fill", l.fill), svgPaint("stroke", l.stroke), l.strokeWidth)
}

func (s *svg) text(r rect, line string, f font, textColor color.Color, align fyne.TextAlign) {
	if line == "" {
		return
	}
	x, anchor, weight := r.left, "start", "normal"
	switch align {
	case fyne.TextAlignCenter:
		x, anchor = r.center().X, "middle"
	case fyne.TextAlignTrailing:
		x, anchor = r.right, "end"
	case fyne.TextAlignLeading:
	}
	if f.bold {
		weight = "bold"
	}
	// Office programs ignore dominant-baseline, so the baseline is placed by the height of capitals.
	const halfCapital = 0.36
	var escaped bytes.Buffer
	_ = xml.EscapeText(&escaped, []byte(line)) // a Buffer does not fail
	fmt.Fprintf(s, `<text x="%g" y="%.1f" font-size="%g" font-weight="%s" text-anchor="%s" %s>%s</text>`+"\n",
		x, r.center().Y+halfCapital*f.size, f.size, weight, anchor, svgPaint("fill", textColor), escaped.String())
}

func (s *svg) icon(r rect, icon fyne.Resource) {
	fmt.Fprintf(s, `<image x="%g" y="%g" width="%g" height="%g" xlink:href="data:image/svg+xml;base64,%s"/>`+"\n",
		r.left, r.top, r.width(), r.height(), base64.StdEncoding.EncodeToString(headerIcon(icon).Content()))
}
