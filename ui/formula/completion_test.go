package formula

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	"mapwright/model/syntax"
)

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ before, typed, keys, after string }{
		{"", "sub", "Tab", "SUBTOTAL‸"},
		{"", "sub", "Down Return", "SUBSTR(‸"},
		{"", "sub", "Return", "sub\n‸"},
		{"", "sub", "Escape Tab", "sub‸"},
		{"", "subx", "Tab", "subx‸"},
		{"", "subs", "BackSpace Tab", "SUBTOTAL‸"},
		{"", "left", "Tab", "QTY_LEFT‸"},
		{"", "$", "Tab", "$$RATE‸"},
		{"", "1 + :", "Tab", "1 + :LKP.PRICE(‸"},
		{"", ":lkp.p", "Tab", ":LKP.PRICE(‸"},
		{"", "dd_ins", "Tab", "DD_INSERT‸"},
		{"‸(A)", "uppe", "Tab", "UPPER‸(A)"},
		{"‸QTY", "uppe", "Tab", "UPPER(‸QTY"},
		{"SUBT‸TAL", "O", "Tab", "SUBTOTAL‸"},
		{"1 + ‸", "", "Ctrl+Space Down Tab", "1 + QTY‸"},
	} {
		r := newRig(t, c.before)
		r.write(c.typed)
		r.press(c.keys)
		assert.Equal(t, c.after, r.shown(), "%s, then %s", c.typed, c.keys)
	}
}

func TestNothingIsOfferedWhereItWouldBeInTheWay(t *testing.T) {
	for _, typed := range []string{"'sub", "-- sub", "1e", "in.up", "QTY", "A + "} {
		r := newRig(t, "")
		r.write(typed)
		assert.Empty(t, r.offered(), typed)
		assert.False(t, r.AcceptsTab(), typed)
	}
}

func TestAFormulaTypedVerbatimComesOutAsTyped(t *testing.T) {
	const text = "IIF(qty > SUB\nOR x, substr(S, 1),\n:LKP.P(Q))"
	r := newRig(t, "")
	r.write(text)
	assert.Equal(t, text, r.Text())
}

func TestTheListLiesInTheLayerAndTakesAClick(t *testing.T) {
	r := newRig(t, "")
	r.write("sub")
	assert.Nil(t, r.layer.canvas.Overlays().Top())
	assert.Equal(t, []string{"SUBTOTAL", "SUBSTR"}, r.offered()[:2])
	r.layer.completions.Tapped(&fyne.PointEvent{Position: fyne.NewPos(9, 1.5*completionHeight())})
	assert.Equal(t, "SUBSTR(‸", r.shown())
	r.write("q")
	r.layer.canvas.Unfocus()
	assert.Empty(t, r.offered())
	assert.False(t, r.layer.signature.Visible())
}

func TestTheSignatureMarksTheArgument(t *testing.T) {
	for text, want := range map[string]string{
		"SUBSTR(‸":                     "SUBSTR(«text», start [, length])",
		"substr('a,b', (1 + ‸":         "SUBSTR(text, «start» [, length])",
		"SUBSTR(LPAD(A, 2), 1, ‸3)":    "SUBSTR(text, start [, «length»])",
		"DECODE(A, 1, 2, 3, 4, 5, 6‸)": "DECODE(value, search, result [, «more»...])",
		":lkp.price(A,‸":               ":LKP.PRICE(ITEM, «DAY»)",
		"SUBSTR(A, 1)‸":                "",
	} {
		got := ""
		if s := newRig(t, text).layer.signature; s.Visible() {
			got = s.before + "«" + s.argument + "»" + s.after
		}
		assert.Equal(t, want, got, text)
	}
}

func TestTheFunctionListSearchesDescribesAndInserts(t *testing.T) {
	r := newRig(t, "1 + ‸QTY")
	r.press("Shift+End")
	r.ListFunctions()
	list := r.layer.functions
	test.Type(r.layer.canvas.Focused(), "pad")
	list.search.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	assert.Contains(t, list.detail.String(), "RPAD(text, length")
	assert.Contains(t, list.detail.String(), "Examples")
	test.Tap(list.insert)
	assert.Equal(t, "1 + RPAD(QTY‸)", r.shown())
	assert.True(t, r.focused)
	assert.True(t, list.Visible())

	r.Display("", syntax.DataStage)
	list.search.SetText("nulltozero")
	list.search.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	assert.Equal(t, "NullToZero(‸)", r.shown())
	assert.False(t, list.Visible())

	list.search.SetText("zzz")
	assert.Contains(t, list.detail.String(), "No function matches")
	assert.True(t, list.insert.Disabled())
}

func TestTheFunctionListInsertsTheEquivalentCall(t *testing.T) {
	r := newRig(t, "1 + ‸")
	insert := func(query string) {
		r.ListFunctions()
		r.layer.functions.search.SetText(query)
		r.layer.functions.search.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	}
	insert("month")
	assert.Equal(t, "1 + GET_DATE_PART(«date», 'MM')", r.shown())
	assert.Contains(t, r.layer.functions.detail.String(), "MONTH is from SQL")

	r.Display("QTY", syntax.Informatica)
	r.press("Shift+Home")
	insert("replace null with zero")
	assert.Equal(t, "IIF(ISNULL(QTY), 0, QTY)‸", r.shown())

	insert("COMPRESS")
	assert.Equal(t, "IIF(ISNULL(QTY), 0, QTY)‸", r.shown(), "advice in words has nothing to insert")
}
