package formula

import (
	"image/color"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model/syntax"
)

func TestKeys(t *testing.T) {
	for _, c := range []struct{ before, keys, after string }{
		{"AB‸C", "Left BackSpace", "‸BC"},
		{"‸AB", "Left BackSpace Delete", "‸B"},
		{"AB‸", "Right Delete", "AB‸"},
		{"A‸BC", "Shift+Right Shift+Right", "A«BC»"},
		{"A‸BC", "Shift+End Left", "A‸BC"},
		{"AB‸C", "Shift+Home Delete", "‸C"},
		{"A\nB‸C\nD", "End", "A\nBC‸\nD"},
		{"ABC‸D\nE\nFGHI", "Down Down", "ABCD\nE\nFGH‸I"},
		{"AB\nC‸D", "Shift+Up Shift+Up", "«AB\nC»D"},
		{"A‸\nB\nC", "Next", "A\nB\nC‸"},
		{"  A,‸", "Return", "  A,\n  ‸"},
		{"e\u0301‸", "Left", "‸e\u0301"},
		{"'漢字‸'", "BackSpace", "'漢‸'"},
		{"IIF(UNIT_PRICE ‸> 1", "Ctrl+Left", "IIF(‸UNIT_PRICE > 1"},
		{"A‸ || $$B", "Ctrl+Shift+Right Ctrl+Shift+Right", "A« || $$B»"},
		{"A + TOTAL‸ + B", "Ctrl+BackSpace Ctrl+Delete", "A + ‸ B"},
		{"A\nB‸\nC", "Ctrl+Home Ctrl+Shift+End", "«A\nB\nC»"},
	} {
		if runtime.GOOS == "darwin" && strings.Contains(c.keys, "Ctrl") {
			continue
		}
		r := newRig(t, c.before)
		r.press(c.keys)
		assert.Equal(t, c.after, r.shown(), "%q after %s", c.before, c.keys)
	}
}

func TestTheMouseSelects(t *testing.T) {
	r := newRig(t, "IIF(UNIT_PRICE > 1,\n'漢字', B)")
	r.click(6, 0)
	assert.Equal(t, 6, r.cursor)
	r.click(6, 0)
	assert.Equal(t, "UNIT_PRICE", r.SelectedText())
	r.Dragged(&fyne.DragEvent{PointEvent: r.over(1)})
	assert.Equal(t, "IIF(UNIT_PRICE", r.SelectedText())
	r.click(6, 0)
	assert.Equal(t, "IIF(UNIT_PRICE > 1,", r.SelectedText())

	r.click(17, 0)
	r.Dragged(&fyne.DragEvent{PointEvent: r.over(22)})
	assert.Equal(t, "1,\n'漢", r.SelectedText())
	r.click(15, fyne.KeyModifierShift)
	assert.Equal(t, "> ", r.SelectedText())
}

func TestTheClipboard(t *testing.T) {
	r, clipboard := newRig(t, "A + ‸B"), test.NewClipboard()
	r.press("Shift+End")
	r.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
	r.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard})
	assert.Equal(t, "B", clipboard.Content(), "copying nothing keeps it")
	assert.Equal(t, "A + ‸", r.shown())
	clipboard.SetContent("1\r\n+ 2")
	r.TypedShortcut(&fyne.ShortcutSelectAll{})
	r.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	assert.Equal(t, "1\n+ 2‸", r.shown())
}

func TestUndoGoesByWordsAndThenToTheDocument(t *testing.T) {
	r := newRig(t, "A‸")
	var heard string
	r.OnChanged = func(text string) { heard = text }
	r.write(" + 100")
	assert.True(t, r.TryUndo())
	assert.Equal(t, "A + ", heard)
	exhaust(r.TryUndo)
	assert.Equal(t, "A‸", r.shown())
	assert.False(t, r.TryRedo(), "the document's undo came last")
	exhaust(r.TryRedo)
	assert.Equal(t, "A + 100", heard)
	r.FocusLost()
	assert.False(t, r.TryUndo())
}

func TestItWrapsGrowsAndThenScrolls(t *testing.T) {
	r := newRig(t, "")
	least := r.MinSize().Height
	r.Insert(strings.Repeat("TOTAL + ", 20))
	assert.Greater(t, r.MinSize().Height, least)
	for _, text := range drawn[*canvas.Text](r) {
		assert.Contains(t, []string{"TOTAL", "+"}, text.Text, "no word is split")
		assert.Less(t, text.Position().X+text.Size().Width, r.Size().Width)
	}
	r.Insert(strings.Repeat("\n1 +", 50) + " LAST")
	assert.InDelta(t, least+(maxRows-2)*r.page.cell.Height, r.MinSize().Height, 0.01)
	texts := drawn[*canvas.Text](r)
	assert.Len(t, texts, 2*maxRows+1)
	assert.Equal(t, "LAST", texts[2*maxRows].Text)

	test.Scroll(r.layer.canvas, fyne.NewPos(20, 20), 0, 10_000)
	assert.Equal(t, "TOTAL", drawn[*canvas.Text](r)[0].Text)
}

func TestEachKindOfTokenHasItsColour(t *testing.T) {
	r := newRig(t, "LPAD(QTY, 5, 'x') || $$RATE -- why")
	colours := map[color.Color]string{}
	for _, text := range drawn[*canvas.Text](r) {
		colours[text.Color] += text.Text
	}
	assert.Len(t, colours, 6)
	assert.Equal(t, "(QTY,,)||", colours[theme.Color(theme.ColorNameForeground)])
}

func TestBracketsAreMatched(t *testing.T) {
	assert.Equal(t, []syntax.Span{{From: 9, To: 10}, {From: 1, To: 2}}, newRig(t, "F(G(')') )‸").brackets())
	assert.Equal(t, []syntax.Span{{From: 3, To: 4}, {From: 5, To: 6}}, newRig(t, "F(G‸(1))").brackets())
	assert.Len(t, newRig(t, "F(‸G(1)").brackets(), 1)
	assert.Empty(t, newRig(t, "F( ‸ )").brackets())
}

func TestAMarkIsDrawnUnderItsSpan(t *testing.T) {
	r := newRig(t, "1 + WRONG")
	r.Underline([]Mark{{Span: syntax.Span{From: 4, To: 9}}})
	word, shapes := drawn[*canvas.Text](r)[2], drawn[*canvas.Rectangle](r)
	line := shapes[len(shapes)-2]
	assert.Equal(t, theme.Color(theme.ColorNameError), line.FillColor)
	assert.Equal(t, word.Position().X, line.Position().X)
	assert.InDelta(t, word.Size().Width, line.Size().Width, 1)
}

func TestRandomTypingCanAllBeUndone(t *testing.T) {
	const start = "IIF(QTY > 1, 'é', :LKP.PRICE(A))"
	r, random := newRig(t, start), rand.New(rand.NewPCG(1, 2))
	keys := strings.Fields("Left Right Up Down Home End Prior BackSpace Delete Return Tab Shift+Left Shift+Up " +
		"Ctrl+Left Ctrl+Delete Ctrl+Space")
	letters := []rune("SUQ(),' :$-[\t漢\u0301")
	for range mostUndoSteps {
		if random.IntN(2) == 0 {
			r.press(keys[random.IntN(len(keys))])
		} else {
			r.TypedRune(letters[random.IntN(len(letters))])
		}
	}
	require.NotEqual(t, start, r.Text())
	exhaust(r.TryUndo)
	assert.Equal(t, start, r.Text())
}

func BenchmarkKeystrokeInALongExpression(b *testing.B) {
	half := strings.Repeat("'C001', 'Category number 1', ", 113)
	r := newRig(b, "DECODE(QTY, "+half+"‸"+half+")")
	for b.Loop() {
		r.TypedRune('S')
		r.press("BackSpace")
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(2*b.N), "ms/key")
}

func TestACarriageReturnGoesWithItsLineBreak(t *testing.T) {
	for keys, want := range map[string]string{
		"End":                 "AB‸\r\nCD\r",
		"End BackSpace":       "A‸\r\nCD\r",
		"End Delete":          "AB‸CD\r",
		"End Right":           "AB\r\n‸CD\r",
		"Down Home BackSpace": "AB‸CD\r",
		"Down End BackSpace":  "AB\r\nC‸",
	} {
		r := newRig(t, "‸AB\r\nCD\r")
		r.press(keys)
		assert.Equal(t, want, r.shown(), keys)
	}
}
