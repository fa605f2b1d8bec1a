package formula

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/sketch"
)

var (
	_ fyne.Tappable    = (*completionList)(nil)
	_ fyne.Scrollable  = (*completionList)(nil)
	_ fyne.Focusable   = (*completionList)(nil)
	_ fyne.Disableable = (*completionList)(nil)
)

const (
	offersWidth     = 380
	mostDetailLines = 7
)

// completionList is the list of completions, above a description of the chosen one.
// It is focusable only so that a click on it leaves the focus with the editor, and disabled so that Tab skips it.
type completionList struct {
	widget.DisableableWidget
	editor *Editor
	completion
	// usage and summary are the lines of the description.
	usage, summary []string
}

func newCompletionList() *completionList {
	o := &completionList{}
	o.Hidden = true
	o.ExtendBaseWidget(o)
	o.Disable()
	return o
}

func (o *completionList) display(e *Editor) {
	o.editor, o.completion, o.usage = e, e.completion, nil
	word, width := o.words[o.chosen], offersWidth-2*theme.InnerPadding()
	for _, usage := range word.Usage {
		o.usage = append(o.usage, pen(nil).Wrap(usage, width)...)
	}
	o.usage = o.usage[:min(len(o.usage), mostDetailLines/2)]
	o.summary = sketch.Pen{}.Wrap(word.Summary, width)
	if room := mostDetailLines - len(o.usage); len(o.summary) > room {
		o.summary = append(o.summary[:room-1], sketch.Pen{}.Fit(strings.Join(o.summary[room-1:], " "), width))
	}
}

func lineHeight() float32 { return sketch.Pen{}.Measure("0").Height }

func completionHeight() float32 { return lineHeight() + theme.Padding() }

func (o *completionList) shown() []Word {
	return o.words[o.top:min(o.top+completionsInView, len(o.words))]
}

func (o *completionList) MinSize() fyne.Size {
	lines := len(o.usage) + len(o.summary) + 1
	return fyne.NewSize(offersWidth,
		float32(len(o.shown()))*completionHeight()+float32(lines)*lineHeight()+2*theme.InnerPadding())
}

func (o *completionList) CreateRenderer() fyne.WidgetRenderer { return sketch.NewRenderer(o, o.draw) }

func (o *completionList) draw(pad *sketch.Pad) {
	margin, quiet := theme.InnerPadding(), sketch.Pen{Colour: theme.Color(theme.ColorNamePlaceHolder)}
	code := pen(theme.Color(theme.ColorNameForeground))
	drawCard(pad, o.Size())
	y := float32(1)
	for i, word := range o.shown() {
		if o.top+i == o.chosen {
			pad.Fill(fyne.NewPos(1, y), fyne.NewSize(offersWidth-2, completionHeight()),
				theme.Color(theme.ColorNameSelection))
		}
		kindX := offersWidth - 2*margin - quiet.Measure(word.Kind).Width
		pad.Text(fyne.NewPos(margin, y+theme.Padding()), code.Fit(word.Text, kindX-2*margin), code)
		pad.Text(fyne.NewPos(kindX, y+1), word.Kind, quiet)
		y += completionHeight()
	}
	if len(o.words) > completionsInView {
		pad.Thumb(fyne.NewSize(offersWidth, y), o.top, completionsInView, len(o.words))
	}
	pad.Fill(fyne.NewPos(1, y), fyne.NewSize(offersWidth-2, 1), theme.Color(theme.ColorNameSeparator))
	y += margin
	write := func(with sketch.Pen, lines ...string) {
		for _, line := range lines {
			pad.Text(fyne.NewPos(margin, y), line, with)
			y += lineHeight()
		}
	}
	write(pen(theme.Color(theme.ColorNamePrimary)), o.usage...)
	write(sketch.Pen{Colour: code.Colour}, o.summary...)
	quiet.Size = theme.CaptionTextSize()
	if o.usedArrowKey {
		write(quiet, "Tab or Enter accepts. Esc closes.")
	} else {
		write(quiet, "Tab accepts. Esc closes.")
	}
}

func (o *completionList) Tapped(event *fyne.PointEvent) {
	if row := int(event.Position.Y / completionHeight()); row < len(o.shown()) && o.editor.completion.isOpen() {
		o.editor.accept(o.top + row)
	}
}

func (o *completionList) Scrolled(event *fyne.ScrollEvent) {
	switch {
	case event.Scrolled.DY < 0:
		o.editor.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	case event.Scrolled.DY > 0:
		o.editor.TypedKey(&fyne.KeyEvent{Name: fyne.KeyUp})
	}
}

func (*completionList) FocusGained()            {}
func (*completionList) FocusLost()              {}
func (*completionList) TypedRune(rune)          {}
func (*completionList) TypedKey(*fyne.KeyEvent) {}

func drawCard(pad *sketch.Pad, size fyne.Size) {
	pad.Frame(fyne.Position{}, size, theme.Color(theme.ColorNameMenuBackground),
		theme.Color(theme.ColorNameInputBorder))
}

// signature shows how to write the call that the cursor is in, with the present argument marked.
type signature struct {
	widget.BaseWidget
	before, argument, after string
}

func newSignature() *signature {
	s := &signature{}
	s.Hidden = true
	s.ExtendBaseWidget(s)
	return s
}

func (s *signature) display(before, argument, after string) {
	s.before, s.argument, s.after = before, argument, after
}

func (s *signature) MinSize() fyne.Size {
	return pen(nil).Measure(s.before+s.argument+s.after).AddWidthHeight(2*theme.InnerPadding(), 2*theme.Padding())
}

func (s *signature) CreateRenderer() fyne.WidgetRenderer { return sketch.NewRenderer(s, s.draw) }

func (s *signature) draw(pad *sketch.Pad) {
	drawCard(pad, s.Size())
	at, code := fyne.NewPos(theme.InnerPadding(), theme.Padding()), pen(theme.Color(theme.ColorNameForeground))
	if s.argument != "" {
		pad.Fill(at.AddXY(code.Measure(s.before).Width, 0), code.Measure(s.argument), theme.Color(theme.ColorNameFocus))
	}
	pad.Text(at, s.before+s.argument+s.after, code)
}
