package preview

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/columnedit"
	"mapwright/runtime/internal/value"
)

// The inputs of a joiner, which index the arrays of a [Join].
const (
	Master = iota
	Detail
)

// The reasons why a joiner has no [Join].
var (
	ErrNoJoin       = errors.New("the joiner has no rows yet")
	ErrJoinTooLarge = errors.New("the joiner has more rows than the preview keeps")
)

// Join says how the rows of a joiner's two inputs match, whichever of them it keeps.
type Join struct {
	// Matched and Unmatched count each input's rows.
	Matched, Unmatched [2]int
	// Sampled marks an input that has more rows than the preview read.
	Sampled [2]bool
	// Pairs has a row for each match, and Alone each input's unmatched rows, as far as the preview has kept them.
	Pairs *Table
	Alone [2]*Table
	// Repeated counts the detail rows that match several master rows, and RepeatedKey is the key of the first.
	Repeated    int
	RepeatedKey string
	// NullKeys counts each input's unmatched rows that have NULL in their key.
	NullKeys [2]int
	Near     NearMisses
}

// NearMisses are the unmatched detail rows that would match if some differences between the keys did not count.
type NearMisses struct {
	Rows     int
	Cleaning columnedit.Cleaning
	// Example has the keys of one such row and its master.
	Example [2]string
}

// Join compares the inputs of a joiner. It reads all the joiner's rows.
func (t *Tracing) Join(ctx context.Context, id model.NodeID) (*Join, error) {
	v, node := t.Graph().Vertex(id), t.Nodes[id]
	if v == nil || v.Kind() != model.JoinerKind || node.failed() || len(node.Outputs) == 0 {
		return nil, ErrNoJoin
	}
	whole := node.Outputs[0].whole
	if whole.Truncated {
		return nil, ErrJoinTooLarge
	}
	j := &Join{Pairs: whole.subset(), Alone: [2]*Table{whole.subset(), whole.subset()}}
	keys := joinKeys(t.first.plan.Steps[v].Partition().Keys)
	matches, failed := [2]map[value.Serial]int{{}, {}}, [2]int{}
	for _, row := range whole.rows {
		part := j.Alone[row.inlet]
		switch entry := whole.traceLog.Entry(row.mark()); {
		case row.outcome == Rejected:
			failed[row.inlet]++
			continue
		case row.outcome == Dropped:
		case entry.Main == 0:
			part = j.Alone[Master]
		case entry.Side == 0:
			part = j.Alone[Detail]
		default:
			part = j.Pairs
			matches[Master][entry.Side]++
			matches[Detail][entry.Main]++
			if matches[Detail][entry.Main] == 2 {
				if j.Repeated == 0 {
					j.RepeatedKey = keys.describe(Master, row)
				}
				j.Repeated++
			}
		}
		part.rows = append(part.rows, row)
		part.Passed++
	}
	for input, inlet := range v.Inlets {
		var arrived int
		arrived, j.Sampled[input] = t.arriving(inlet)
		j.Matched[input] = len(matches[input])
		// Of very many dropped rows, the table has only the first.
		j.Unmatched[input] = max(arrived-failed[input]-j.Matched[input], j.Alone[input].Len())
		for _, row := range j.Alone[input].rows {
			if keys[input].HasNull(row.batch.Columns, row.row) {
				j.NullKeys[input]++
			}
		}
	}
	j.Near = keys.nearMisses(ctx, slices.Concat(j.Pairs.rows, j.Alone[Master].rows), j.Alone[Detail].rows)
	return j, ctx.Err()
}

// IsOf reports whether the join was found in these rows of its joiner.
func (j *Join) IsOf(output *Table) bool { return j.Pairs.whole == output.whole }

// subset returns an empty table for some of the rows of t, which has all of an output's.
func (t *Table) subset() *Table {
	return &Table{Name: t.Name, Columns: t.Columns, tableSetting: t.tableSetting, whole: t}
}

// arriving counts the rows that reach an input, and reports whether they are only a sample.
func (t *Tracing) arriving(inlet model.Inlet) (rows int, sampled bool) {
	var counts []int
	for _, outlet := range inlet.RowFeeders() {
		node := t.Nodes[outlet.Vertex.ID]
		counts, sampled = append(counts, int(node.Outputs[outlet.Output].Passed)), sampled || node.Partial
	}
	return slices.Min(counts), sampled
}

// joinKeys has the key of each input.
type joinKeys []value.Key

// describe writes a row's key for people.
func (k joinKeys) describe(input int, row tableRow) string {
	var parts []string
	for _, part := range k[input] {
		column := row.batch.Columns[part.Column]
		text := column.Format(row.row)
		if part.As == model.String {
			text = "'" + text + "'"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// cleaned encodes a row's key after cleaning its texts. It is false for a key with NULL, which matches nothing.
func (k joinKeys) cleaned(input int, row tableRow, cleaning columnedit.Cleaning, scratch *value.Column) (string, bool) {
	if k[input].HasNull(row.batch.Columns, row.row) {
		return "", false
	}
	var encoded []byte
	for _, part := range k[input] {
		columns, at := row.batch.Columns, row.row
		if part.As == model.String {
			scratch.Recycle(1)
			scratch.SetText(0, []byte(cleaning.Apply(string(columns[part.Column].Text(at)))))
			columns, at, part.Column = []*value.Column{scratch}, 0, 0
		}
		encoded = value.Key{part}.Append(encoded, columns, at)
	}
	return string(encoded), true
}

// nearMisses finds the least cleaning that makes as many of the details match as all cleanings together would.
func (k joinKeys) nearMisses(ctx context.Context, masters, details []tableRow) NearMisses {
	if len(details) == 0 {
		return NearMisses{}
	}
	best := k.matchAfter(columnedit.EveryCleaning, masters, details)
	for cleaning := columnedit.Cleaning(1); cleaning < columnedit.EveryCleaning && best.Rows > 0; cleaning++ {
		if ctx.Err() != nil || bits.OnesCount8(uint8(cleaning)) >= bits.OnesCount8(uint8(best.Cleaning)) {
			continue
		}
		if near := k.matchAfter(cleaning, masters, details); near.Rows == best.Rows {
			best = near
		}
	}
	return best
}

func (k joinKeys) matchAfter(cleaning columnedit.Cleaning, masters, details []tableRow) NearMisses {
	near, scratch, index := NearMisses{Cleaning: cleaning}, value.NewColumn(model.String, 1), map[string]int{}
	for i, row := range slices.Backward(masters) {
		if key, ok := k.cleaned(Master, row, cleaning, scratch); ok {
			index[key] = i
		}
	}
	for _, row := range details {
		key, ok := k.cleaned(Detail, row, cleaning, scratch)
		master, matches := index[key]
		if !ok || !matches {
			continue
		}
		if near.Rows == 0 {
			near.Example = [2]string{k.describe(Master, masters[master]), k.describe(Detail, row)}
		}
		near.Rows++
	}
	return near
}
