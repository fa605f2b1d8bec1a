package datapane

import (
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	mt "mapwright/runtime/mappingtest"
	"mapwright/ui/look"
	"mapwright/ui/workspace"
)

func gridOf(t testing.TB, nodes ...*mt.Node) *Grid {
	test.NewTempApp(t).Settings().SetTheme(look.Theme())
	g := newGrid(func(workspace.Pick) {}, func(string) {})
	test.NewTempWindow(t, g).Resize(fyne.NewSize(400, 200))
	g.show(mt.New(t, nodes...).Preview(0)[nodes[len(nodes)-1].Name].Outputs[0])
	return g
}

func (g *Grid) middleOf(row, column int) fyne.Position {
	_, at := g.Locate(row, column)
	return at
}

func (g *Grid) click(at fyne.Position, modifier fyne.KeyModifier) {
	g.sheet.MouseDown(&desktop.MouseEvent{
		PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: modifier,
	})
}

func (g *Grid) dragTo(at fyne.Position) {
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(g)
	g.sheet.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: corner.Add(at)}})
	g.sheet.DragEnd()
}

func (g *Grid) copied() string {
	clipboard := test.NewClipboard()
	g.sheet.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard})
	return clipboard.Content()
}

func (g *Grid) drawn() (texts []string) {
	for _, object := range test.WidgetRenderer(g.sheet).Objects() {
		if text, ok := object.(*canvas.Text); ok && text.TextStyle.Italic {
			texts = append(texts, "_"+text.Text+"_")
		} else if ok {
			texts = append(texts, text.Text)
		}
	}
	return texts
}

func TestHeadingsHaveTypesAndNullIsNeitherEmptyNorText(t *testing.T) {
	g := gridOf(t, mt.Chain(mt.Source("N integer", "1 2 3"), mt.Expression("T = DECODE(N, 1, '', 2, 'NULL')"))...)
	assert.Equal(t, []string{"1", "2", "NULL", "3", "_NULL_", "1", "2", "3", "N", "integer", "T", "string"}, g.drawn())
}

func TestRangesAreSelectedAndCopied(t *testing.T) {
	g := gridOf(t, mt.Source("A, N integer, C", "a,-1,x b,,y c,3,z"))
	g.click(g.middleOf(0, 0), 0)
	g.dragTo(g.middleOf(1, 1))
	assert.Equal(t, "a\t-1\nb\t", g.copied())
	g.click(g.middleOf(0, 2), fyne.KeyModifierShift)
	assert.Equal(t, "a\t-1\tx", g.copied())
	g.click(g.middleOf(-1, 2), 0)
	assert.Equal(t, "x\ny\nz", g.copied())
	g.click(fyne.NewPos(3, g.middleOf(2, 0).Y), 0)
	assert.Equal(t, "c\t3\tz", g.copied())

	g.sheet.TypedShortcut(&fyne.ShortcutSelectAll{})
	clipboard := test.NewClipboard()
	g.copyTo(clipboard, true)
	assert.Equal(t, "A\tN\tC\na\t-1\tx\nb\t\ty\nc\t3\tz", clipboard.Content())
}

func TestCopiedTextStaysOneCellOfText(t *testing.T) {
	g := gridOf(t, mt.Chain(mt.Source("A", "=1+1"), mt.Expression("B = 'x' || CHR(9) || CHR(34)", "C = '@y'"))...)
	g.sheet.TypedShortcut(&fyne.ShortcutSelectAll{})
	assert.Equal(t, "'=1+1\t\"x\t\"\"\"\t'@y", g.copied())
}

func TestTheKeyboardMovesAndScrolls(t *testing.T) {
	g := gridOf(t, mt.Source("A, B", strings.Repeat("a,b ", 499)+"y,z"))
	g.click(g.middleOf(0, 0), 0)
	g.sheet.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	g.sheet.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	assert.Greater(t, g.cursor.row, 10)
	assert.NotContains(t, g.drawn(), "1")
	g.sheet.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyEnd, Modifier: fyne.KeyModifierShortcutDefault})
	assert.Contains(t, g.drawn(), "500")
	assert.Less(t, len(g.drawn()), 40, "only what is in view is drawn")
	g.sheet.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	g.sheet.TypedKey(&fyne.KeyEvent{Name: fyne.KeyUp})
	assert.Equal(t, "b\nz", g.copied())
}

func TestAColumnIsResizedAndFittedAgain(t *testing.T) {
	g := gridOf(t, mt.Source("A, B", "Wolverhampton,b"))
	g.click(fyne.NewPos(g.edges[1], 5), 0)
	g.dragTo(fyne.NewPos(g.edges[0]+50, 5))
	g.show(g.data)
	assert.Regexp(t, "^Wol?v?…$", g.drawn()[0], "the width outlasts new rows")
	g.click(fyne.NewPos(g.edges[1], 5), 0)
	g.click(fyne.NewPos(g.edges[1], 5), 0)
	assert.Equal(t, "Wolverhampton", g.drawn()[0])
}

func BenchmarkShowingTheWidestTable(b *testing.B) {
	const columns = 883
	names := make([]string, columns)
	for i := range names {
		names[i] = "COLUMN_" + strconv.Itoa(i)
	}
	g := gridOf(b, mt.Source(strings.Join(names, ", "),
		strings.Repeat(strings.Repeat("text,", columns-1)+"text ", 1000)))
	for b.Loop() {
		g.show(g.data)
	}
}
