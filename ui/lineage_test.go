package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/bench/largest"
	"mapwright/canvas"
	"mapwright/model"
)

// clickPort clicks the middle of a port's row, which has a pin on that side.
func (u *user) clickPort(name string, side canvas.Side) {
	u.t.Helper()
	inwards := map[canvas.Side]float32{canvas.SideIn: 40, canvas.SideOut: -40}[side]
	u.clickAt(u.spot(name, side).AddXY(inwards, 0))
}

// litPorts lists the boxes in the spotlight, each with its lit rows.
func (u *user) litPorts() (lit []string) {
	u.settle()
	light := u.graph().Highlight()
	for _, box := range u.graph().Scene().Boxes {
		if _, bright := light.Boxes[box.ID]; bright {
			words := []string{box.Title + ":"}
			for i, row := range box.Rows {
				if light.Rows[canvas.Pin{Box: box.ID, Row: i}] {
					words = append(words, row.Label)
				}
			}
			lit = append(lit, strings.Join(words, " "))
		}
	}
	return lit
}

func (u *user) litLinks() (lit []string) {
	name := func(pin canvas.Pin) string {
		boxes := u.graph().Scene().Boxes
		box := boxes[slices.IndexFunc(boxes, func(box canvas.Box) bool { return box.ID == pin.Box })]
		return box.Title + "." + box.Rows[pin.Row].Label
	}
	for ends := range u.graph().Highlight().Wires {
		lit = append(lit, name(ends[0])+">"+name(ends[1]))
	}
	return slices.Sorted(slices.Values(lit))
}

func TestSelectingAPortHighlightsItsLineage(t *testing.T) {
	for _, c := range []struct {
		example, port string
		side          canvas.Side
		want          []string
	}{
		{"Split text", "SRC.PHONE_NUMBER", canvas.SideOut, []string{
			"SRC: PHONE_NUMBER", "SPLIT: PHONE_NUMBER OUT_AREA_CODE OUT_MAIN_LINE",
			"TGT: PHONE_NUMBER AREA_CODE MAIN_LINE",
		}},
		{"Rows to columns", "THIRD.O_MARKS", canvas.SideIn, []string{
			"SRC: MARKS", "GATHER: MARKS ID NEW_ID OLD_ID MARKS_CONCAT OLD_MARKS O_MARKS", "THIRD: O_MARKS",
			"TO_ROWS: COLUMN1_in2 COLUMN1", "SPLIT: COLUMN1 COL1 COL2 COL3", "TGT: COL1 COL2 COL3",
		}},
		{"One file for each state", "FLAG.NEW_FILE_FLAG", canvas.SideOut, []string{
			"SRC: STATE", "SORT: STATE", "FLAG: STATE V_NEW_FILE_FLAG V_STATE NEW_FILE_FLAG", "COMMIT: NEW_FILE_FLAG",
		}},
		{"Reverse words", "TGT.reversed", canvas.SideIn, []string{
			"SRC: word", "LETTERS: word scount rev word RevLetter",
			"WORDS: word RevLetter IsBreak FinalWord AddingWord reversed", "TGT: reversed",
		}},
	} {
		t.Run(c.example, func(t *testing.T) {
			u := newUser(t)
			u.press(c.example)
			u.clickPort(c.port, c.side)
			assert.Equal(t, c.want, u.litPorts())
		})
	}
}

func TestLineageFollowsTheSelectionAndTheEdits(t *testing.T) {
	u := newUser(t)
	u.press("Split text")
	domain := []string{"SRC: EMAIL", "SPLIT: EMAIL OUT_DOMAIN", "TGT: DOMAIN"}
	u.clickPort("SPLIT.OUT_DOMAIN", canvas.SideOut)
	assert.Equal(t, domain, u.litPorts())
	assert.Equal(t, []string{"SPLIT.OUT_DOMAIN>TGT.DOMAIN", "SRC.EMAIL>SPLIT.EMAIL"}, u.litLinks())

	u.fill("Expression", "UPPER(PHONE_NUMBER")
	assert.Equal(t, []string{"SRC: PHONE_NUMBER", "SPLIT: PHONE_NUMBER OUT_DOMAIN", "TGT: DOMAIN"}, u.litPorts())
	u.editor.Undo()
	assert.Equal(t, domain, u.litPorts())

	u.alsoClick("SPLIT.OUT_AREA_CODE")
	assert.Contains(t, u.litPorts(), "TGT: AREA_CODE DOMAIN")
	u.key(fyne.KeyEscape)
	assert.Empty(t, u.litPorts())

	u.clickPort("SPLIT.OUT_DOMAIN", canvas.SideOut)
	u.pick("OUT_MAIN_LINE")
	assert.Contains(t, u.litPorts(), "TGT: MAIN_LINE")
	u.click("SPLIT")
	assert.Empty(t, u.litPorts())

	u.menu("Find…")
	u.write("OUT_DOMAIN\n")
	assert.Equal(t, domain, u.litPorts())
	u.clickAt(fyne.NewPos(5, 5))
	assert.Empty(t, u.litPorts())
}

func TestAnUnlinkedPortDimsNothing(t *testing.T) {
	u := newMappingUser(t)
	u.samples("SRC", "A\n1")
	u.drop("Target", "TGT")
	u.clickPort("SRC.A", canvas.SideOut)
	require.Len(t, u.graph().Selection().Pins, 1)
	assert.Empty(t, u.litPorts())
}

func BenchmarkLineageInTheLargest(b *testing.B) {
	graph := model.Resolve(largest.Mapping())
	pin := graph.Wires[0].From
	for b.Loop() {
		lineage := graph.Lineage()
		lineage.Upstream(pin)
		lineage.Downstream(pin)
	}
}
