package edittest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/model/columnedit"
	mt "mapwright/runtime/mappingtest"
)

const null = "NULL"

// awkwardValues has some values of each type.
var awkwardValues = []struct {
	typ    string
	values []string
}{
	{"string", []string{"", " ", " é'x ", "a\r\nb", "É'X", "$$P", "%s -- \"", "日本\u200b", "007", "7"}},
	{"decimal", []string{"-0.5", "0.00000000000000000000000000000000000001", "12345678901234567890123456789.1",
		"12345678901234567890123456789.2"}},
	{"double", []string{"-1e300", "1e-7", "0.3", "0.30000000000000004", "1e21"}},
	{"datetime", []string{"0001-01-01 00:00:00", "2024-02-29 10:00:00.000000001", "2024-02-29 10:00:00.5"}},
}

// reference is the rows that a target should show. Column 0 numbers them.
type reference struct {
	names []string
	rows  [][]string
}

func (j job) reference(target string) (r reference) {
	table := j.Preview(0)[target].Outputs[0]
	for _, column := range table.Columns {
		r.names = append(r.names, column.Name)
	}
	r.rows = [][]string{}
	for row := range table.Len() {
		require.Nil(j.t, table.Failure(row))
		values := slices.Repeat([]string{null}, len(r.names))
		for index := range values {
			if cell := table.Value(row, index); cell.HasValue() {
				values[index] = cell.Text
			}
		}
		r.rows = append(r.rows, values)
	}
	return r
}

func (r *reference) keep(index int, wanted func(string) bool) {
	r.rows = slices.DeleteFunc(r.rows, func(row []string) bool { return !wanted(row[index]) })
}

func (r *reference) replace(index int, old, text string) {
	for _, row := range r.rows {
		if row[index] == old {
			row[index] = text
		}
	}
}

func (r *reference) change(index int, change func(string) string) {
	for _, row := range r.rows {
		if row[index] != null {
			row[index] = change(row[index])
		}
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomJob has a source, one node of some kind, and the targets TGT and T2 that both read it.
func randomJob(t *testing.T, random *rand.Rand) job {
	ports, copies := "N integer", []string{"N integer = in.N"}
	for index, column := range awkwardValues {
		name := pick(random, "A", "DATE", "in_A", "v_A", "UNIT", "IIF", "UPPER") + strings.Repeat("_", index)
		ports += ", " + name + " " + column.typ
		copies = append(copies, name+" "+column.typ+" = in."+name)
	}
	middle := pick(random, mt.Expression(), mt.Filter("N > 1 OR N = 1 -- all"), mt.Router("ALL: N > 0"),
		mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "N"}}}),
		mt.Transformer(model.Transformer{Outputs: mt.Out("", copies...)})).Named("MID")
	outlet := "MID"
	if middle.Kind() == model.RouterKind {
		outlet = "MID.ALL"
	}
	j := newJob(t, mt.Source(ports, ""), middle, mt.Target(ports).From(outlet),
		mt.Target(ports).Named("T2").At("2.csv").From(outlet))
	j.Declare("P string p")
	j.Conversions = pick(random, model.StrictConversions, model.PowerCenterConversions)
	source := j.NodeNamed("SRC").Settings.(*model.Source)
	source.File = model.File{}
	for number := range 12 {
		row := model.Row{new(strconv.Itoa(number + 1))}
		for _, column := range awkwardValues {
			value := new(pick(random, column.values...))
			row = append(row, pick(random, nil, value, value))
		}
		source.Rows = append(source.Rows, row)
	}
	return j
}

// randomAction returns an action on a column, and does the same to the reference.
func (r *reference) randomAction(random *rand.Rand, c columnedit.Column, index int) columnedit.Action {
	value := pick(random, r.rows...)[index]
	choices := 4
	if index == 1 {
		choices = 8
	}
	switch choice := random.IntN(choices); {
	case choice == 0:
		seen := map[string]bool{}
		r.keep(index, func(text string) (isFirst bool) {
			isFirst, seen[text] = !seen[text], true
			return isFirst
		})
		return c.RemoveDuplicates(false)
	case value == null:
		r.keep(index, func(text string) bool { return text != null })
		return c.ExcludeNulls()
	case choice == 1:
		r.keep(index, func(text string) bool { return text == value })
		return c.Keep(model.Equal, value)
	case choice == 2:
		r.keep(index, func(text string) bool { return text != value })
		return c.Keep(model.NotEqual, value)
	case choice == 3:
		r.replace(index, null, value)
		return c.FillNulls(value)
	case choice == 4:
		r.replace(index, value, null)
		return c.Change(columnedit.NullFor(value))
	case choice == 5:
		r.change(index, strings.ToUpper)
		return c.Change(columnedit.UpperCase())
	case choice == 6:
		r.change(index, func(text string) string { return strings.Trim(text, " ") })
		return c.Change(columnedit.Trim(nil))
	}
	r.names[index] = pick(random, "Total", "in_Total", "v_Total")
	return c.Rename(r.names[index])
}

func TestRandomActionsDoWhatTheySayAndLeaveTheOtherTargetAlone(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			j := randomJob(t, random)
			want, other := j.reference("TGT"), j.reference("T2")
			var messages []string
			for step := 0; step < 5 && len(want.rows) > 0; step++ {
				index := pick(random, 1, 1+random.IntN(len(awkwardValues)))
				column := j.column("TGT." + want.names[index])
				feed := model.Resolve(j.Mapping).Vertex(column.Node).Feeds[index]
				if feed.Vertex.Name != "MID" && random.IntN(2) == 0 {
					column, _ = columnedit.ColumnAt(feed)
				}
				action := want.randomAction(random, column, index)
				messages = append(messages, j.do(action))
				got := j.reference("TGT")
				require.Equal(t, want.rows, got.rows, "%q", messages)
				require.Equal(t, other, j.reference("T2"), "%q", messages)
				want.names = got.names
			}
		})
	}
}
