package formula

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"mapwright/model/syntax"
	"mapwright/ui/look"
)

// rig is a focused editor, about 40 characters wide, in a window of its own.
type rig struct{ *Editor }

// newRig starts with a text in which ‸ is the cursor.
func newRig(t testing.TB, text string) rig {
	test.NewTempApp(t).Settings().SetTheme(look.Theme())
	window := test.NewWindow(nil)
	t.Cleanup(window.Close)
	layer := NewLayer(window.Canvas())
	r := rig{NewEditor("Expression", 2, layer)}
	r.Names = func() []Word {
		return []Word{
			{Text: "SUBTOTAL"}, {Text: "QTY"}, {Text: "QTY_LEFT"}, {Text: "$$RATE"},
			{Text: ":LKP.PRICE", Usage: []string{":LKP.PRICE(ITEM, DAY)"}},
		}
	}
	window.SetContent(container.NewStack(container.NewWithoutLayout(r.Editor), layer.Container))
	window.Resize(fyne.NewSize(1000, 700))
	r.Resize(fyne.NewSize(330, 200))
	before, after, _ := strings.Cut(text, "‸")
	r.Display(before+after, syntax.Informatica)
	window.Canvas().Focus(r.Editor)
	r.jump(len([]rune(before)), false)
	return r
}

// shown writes the text with ‸ for the cursor, or « » around the selection.
func (r rig) shown() string {
	span, middle := r.selection(), "‸"
	if span.From != span.To {
		middle = "«" + r.SelectedText() + "»"
	}
	return string(r.text[:span.From]) + middle + string(r.text[span.To:])
}

// press takes keys as the driver delivers them, written as in "Ctrl+Shift+Left Delete".
func (r rig) press(keys string) {
	for chord := range strings.FieldsSeq(keys) {
		name, shift := fyne.KeyName(chord[strings.LastIndex(chord, "+")+1:]), &fyne.KeyEvent{Name: desktop.KeyShiftLeft}
		modifier := fyne.KeyModifierControl
		if strings.Contains(chord, "Shift+") {
			r.KeyDown(shift)
			modifier |= fyne.KeyModifierShift
		}
		if strings.Contains(chord, "Ctrl+") {
			r.TypedShortcut(&desktop.CustomShortcut{KeyName: name, Modifier: modifier})
		} else {
			r.TypedKey(&fyne.KeyEvent{Name: name})
		}
		r.KeyUp(shift)
	}
}

func (r rig) write(text string) {
	for _, each := range text {
		if each == '\n' {
			r.press("Return")
		} else {
			r.TypedRune(each)
		}
	}
}

func (r rig) over(offset int) fyne.PointEvent {
	return fyne.PointEvent{Position: r.pointOf(offset).AddXY(1, 4)}
}

func (r rig) click(offset int, modifier fyne.KeyModifier) {
	r.MouseDown(&desktop.MouseEvent{PointEvent: r.over(offset), Button: desktop.MouseButtonPrimary, Modifier: modifier})
}

func (r rig) offered() (texts []string) {
	if r.layer.completions.Visible() {
		for _, word := range r.layer.completions.words {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

func drawn[T *canvas.Text | *canvas.Rectangle](r rig) (found []T) {
	for _, object := range test.WidgetRenderer(r.Editor).Objects() {
		if match, ok := object.(T); ok {
			found = append(found, match)
		}
	}
	return found
}

func exhaust(step func() bool) {
	for more := true; more; {
		more = step()
	}
}
