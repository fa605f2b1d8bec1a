package transform

import (
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// textTooLarge stands for the text of a group that there was no more room for. Its later rows go to the overflow.
const textTooLarge = -1

// growingTexts lists the columns of strings that a group keeps, and whose later rows may be longer than the first.
func (g *grouper) growingTexts() (columns []int) {
	for _, i := range g.varying {
		if g.wide[g.kept[i]] == model.String {
			columns = append(columns, g.kept[i])
		}
	}
	for i, each := range g.folds {
		if each.keepsText() {
			columns = append(columns, len(g.step.Pins)+i)
		}
	}
	return columns
}

// keepsText is true of a function such as MAX, whose state is one of its values.
func (f *fold) keepsText() bool { return f.Result == model.String }

// textBytesOf returns the memory for the long strings of a group's first row.
func (g *grouper) textBytesOf(columns []*value.Column, row int) (bytes int) {
	for pin, base := range g.wide {
		if base == model.String && !columns[pin].IsNull(row) {
			bytes += value.ExtraBytes(columns[pin].Text(row))
		}
	}
	return bytes
}

// makeRoom counts the memory for a row whose text is much longer than its group has had.
// It reports whether the row may join.
func (g *grouper) makeRoom(s *shard, group *groupCount, columns []*value.Column, row int) bool {
	const slackBytes = 256
	needed, had := 0, int(group.textBytes)
	for _, column := range g.growing {
		if !columns[column].IsNull(row) {
			needed += value.ExtraBytes(columns[column].Text(row))
		}
	}
	switch {
	case group.size == 0: // Admitting the group has counted it.
	case had == textTooLarge:
		return false
	case needed <= had+had/2+slackBytes:
		return true
	case !s.reserve(needed - had):
		group.textBytes = textTooLarge
		return false
	}
	group.textBytes = int32(min(needed, math.MaxInt32))
	return true
}

// reopen makes a group of the table the open one, which uses the same memory for the text of one group after another.
// Scratch has the wide shape, and one row.
func (g *grouper) reopen(key []byte, from accumulator, scratch []*value.Column) {
	g.openKey, g.isOpen, *g.open.groupCount = append(g.openKey[:0], key...), true, *from.groupCount
	recycleRow(scratch)
	for i, pin := range g.kept {
		from.last[i].Store(scratch[pin], 0, &g.extra)
		g.open.last[i].Load(scratch[pin], 0, &g.extra)
	}
	for i := range g.folds {
		each, old, state, kept := &g.folds[i], &from.states[i], &g.open.states[i], scratch[len(g.step.Pins)+i]
		if !each.keepsText() {
			*state = *old
		} else if old.Count > 0 && each.Finish(old, kept, 0) == nil {
			state.Count = 1
			each.add(state, kept, 0)
			state.Count = old.Count
		}
		if err := each.failed.take(old); err != nil {
			each.failed.set(state, err)
		}
	}
}
