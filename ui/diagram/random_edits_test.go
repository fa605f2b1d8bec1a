package diagram

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/assets"
	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
)

var editSeeds = flag.Uint64("edit-seeds", 4, "how many runs of random edits to make on each example")

var (
	randomNames = []string{
		"A", "a", "ID", "NAME", "Größe", "A_in1", "out", "in", "or", "RANKINDEX", "FileName", "EXP", "Y2", "", "a.b",
	}
	randomFormulas = []string{
		"", "A", "in.A", "ID + 1", "$$RATE * ID", "SUM(ID)", "UPPER(NAME) || 'é' -- A", ":LKP.LKP(ID)", "(((", "\"\x00",
	}
	randomTypes = []model.Type{{}, {Base: model.Integer}, {Base: model.Bigint}, {Base: model.Date}}
)

// editGenerator draws edits for one state of a mapping, legal or not.
type editGenerator struct {
	*rand.Rand
	graph *model.Graph
	// others are mappings to paste from.
	others []*model.Mapping
}

func drawFrom[T comparable](d editGenerator, items []T) (item T) {
	if len(items) > 0 {
		item = items[d.IntN(len(items))]
	}
	return item
}

func someOf[T comparable](d editGenerator, items []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(T) bool { return d.IntN(2) == 0 })
}

func (d editGenerator) id() model.NodeID { return uuid.NewSHA1(uuid.Nil, fmt.Append(nil, d.Uint64())) }

func (d editGenerator) place() model.Position {
	return model.Position{X: d.IntN(999) - 99, Y: d.IntN(999) - 99}
}

func portsOf(node *model.Node) (ports []model.PortID) {
	for _, list := range node.Lists() {
		for i := range *list.Ports {
			ports = append(ports, model.PortID{Section: list.Section, Index: i})
		}
	}
	return ports
}

// clipped returns a mapping as it comes off the clipboard.
func clipped(m *model.Mapping, paste func(*model.Mapping) model.Edit) model.Edit {
	return func(into *model.Mapping) error {
		text, err := model.Encode(m)
		if err != nil {
			panic(err)
		}
		clip, err := model.Decode(text)
		if err != nil {
			panic(err)
		}
		return paste(clip)(into)
	}
}

func (d editGenerator) edits() map[string]model.Edit {
	m, id := d.graph.Mapping, d.id()
	add := model.AddNode(id, drawFrom(d, model.AllKinds()), d.place())
	if len(m.Nodes) == 0 {
		return map[string]model.Edit{"add": add}
	}
	v, other, link := drawFrom(d, d.graph.Vertices), drawFrom(d, d.graph.Vertices), drawFrom(d, m.Links)
	port, output := drawFrom(d, portsOf(v.Node)), d.IntN(max(len(v.Outputs), 1))
	outputs := pinsWhere(v.Outline, func(p model.Pin) bool { return p.Out && p.Output == output })
	changePort := func(change func(*model.Port)) model.Edit {
		return model.ChangeNode(v.ID, func(n *model.Node) {
			if p := n.Port(port); p != nil {
				change(p)
			}
		})
	}
	rename := changePort(func(p *model.Port) { p.Name = drawFrom(d, randomNames) })
	retype := changePort(func(p *model.Port) { p.Type, p.AutoType = drawFrom(d, randomTypes), d.IntN(3) == 0 })
	from := drawFrom(d, append(slices.Clone(d.others), m, m, m))
	var copied, fresh []model.NodeID
	for _, original := range someOf(d, from.IDs()) {
		copied, fresh = append(copied, original), append(fresh, d.id())
	}
	donor := drawFrom(d, from.Nodes)
	// Few nodes have groups, so a blind draw may never meet one.
	grouped := cmp.Or(drawFrom(d, slices.DeleteFunc(slices.Clone(d.graph.Vertices), func(v *model.Vertex) bool {
		return len(v.GroupNames()) == 0
	})), v)
	rule := d.graph.Autolink(v.ID, other.ID)
	rule.ByPosition = d.IntN(2) == 0
	return map[string]model.Edit{
		"add": add, "add linked": model.InTurn(add, model.ConnectNew(v.ID, outputs, id)),
		"insert new": model.InTurn(add, model.InsertNode(id, link)),
		"insert":     model.InTurn(model.Remove(nil, linksOf(m, v.Name)), model.InsertNode(v.ID, link)),
		"add source": model.AddSource(id, model.Source{Rows: []model.Row{{new("1"), nil}}},
			[]model.Port{{Name: "ID"}, {Name: "A"}}, d.place()),
		"add target": model.AddTarget(id, v.ID, someOf(d, outputs), d.place()),
		"move":       model.MoveNodes(map[model.NodeID]model.Position{v.ID: d.place()}),
		"note": model.InTurn(model.MoveNodes(map[model.NodeID]model.Position{id: d.place()}),
			model.WriteNote(id, drawFrom(d, randomFormulas))),
		"collapse": model.Show(func(at *model.Position) { at.Collapsed = !at.Collapsed }, v.ID),
		"remove":   model.Remove([]model.NodeID{v.ID}, nil),
		"unlink":   model.Remove(nil, someOf(d, linksOf(m, v.Name))),
		"link":     model.ConnectNew(v.ID, someOf(d, outputs), other.ID), "autolink": model.LinkMatches(rule),
		"rename":      model.ChangeNode(v.ID, func(n *model.Node) { n.Name = drawFrom(d, randomNames) }),
		"rename port": rename, "retype": retype,
		"carry":   model.InTurn(rename, retype, model.CarryDownstream(v.ID, port)),
		"formula": changePort(func(p *model.Port) { p.Expr = drawFrom(d, randomFormulas) }),
		"occurs":  changePort(func(p *model.Port) { p.Occurs = d.IntN(3) }),
		"add port": model.ChangeNode(v.ID, func(n *model.Node) {
			list := n.Lists()[d.IntN(len(n.Lists()))]
			n.AddPort(list.Section, list.Rules[d.IntN(len(list.Rules))].Role)
		}),
		"add group":    model.ChangeNode(grouped.ID, (*model.Node).AddGroup),
		"remove ports": model.RemovePorts(v.ID, someOf(d, portsOf(v.Node))),
		"parameter": model.ChangeMapping(func(m *model.Mapping) {
			m.Parameters = append(m.Parameters, model.Parameter{Name: "RATE"})
		}),
		"paste": clipped(from.Excerpt(copied, ""), func(clip *model.Mapping) model.Edit {
			return model.Paste(clip, fresh, d.place(), "")
		}),
		"paste ports": clipped(from.PortExcerpt(donor.ID, someOf(d, portsOf(donor))),
			func(clip *model.Mapping) model.Edit {
				return model.PastePorts(clip, v.ID, drawFrom(d, []*model.PortID{nil, &port}))
			}),
	}
}

func linksOf(m *model.Mapping, node string) []model.Link {
	return slices.DeleteFunc(slices.Clone(m.Links), func(l model.Link) bool {
		return l.From.Node != node && l.To.Node != node
	})
}

func fileOf(t *testing.T, m *model.Mapping) string {
	t.Helper()
	text, err := model.Encode(m)
	require.NoError(t, err)
	return string(text)
}

func TestRandomEditsSaveReopenCheckAndUndo(t *testing.T) {
	var examples []*model.Mapping
	for _, example := range assets.Examples() {
		examples = append(examples, example.Mapping)
	}
	made := map[string]bool{}
	for seed := range *editSeeds {
		for i, example := range examples {
			t.Run(fmt.Sprint(example.Name, " seed ", seed), func(t *testing.T) {
				editAtRandom(t, example, editGenerator{Rand: rand.New(rand.NewPCG(seed, uint64(i))), others: examples},
					made)
			})
		}
	}
	for name, succeeded := range made {
		assert.True(t, succeeded, "%q was always refused, so it is not tested", name)
	}
}

// editAtRandom notes in made which sorts of edit were tried, and whether one was accepted.
func editAtRandom(t *testing.T, start *model.Mapping, d editGenerator, made map[string]bool) {
	document, files := model.NewDocument(start, catalog.InferTypes), []string{fileOf(t, start)}
	for range 40 {
		before := document.Mapping()
		d.graph = model.Resolve(before)
		edits := d.edits()
		name := drawFrom(d, slices.Sorted(maps.Keys(edits)))
		err := document.Apply(edits[name])
		require.Equal(t, files[len(files)-1], fileOf(t, before), "%s changed the state before it", name)
		m := document.Mapping()
		made[name] = made[name] || m != before
		if err != nil || m == before {
			require.Same(t, before, m, name)
			continue
		}
		files = append(files, fileOf(t, m))
		reopened, err := model.Decode([]byte(files[len(files)-1]))
		require.NoError(t, err, name)
		require.Equal(t, files[len(files)-1], fileOf(t, reopened), name)
		require.Equal(t, fmt.Sprint(runtime.Check(m)), fmt.Sprint(runtime.Check(reopened)), name)
		g := model.Resolve(m)
		require.Len(t, g.Wires, len(m.Links), "%s left a link that joins nothing: %v", name, g.Problems())
		require.NotContains(t, fmt.Sprint(g.Problems()), "another ", "%s left two things of one name", name)
		require.Len(t, drawing{}.next(g, func(model.NodeID) []model.Problem { return nil },
			func(model.NodeID) *runtime.NodePreview { return nil }).boxes, len(m.Nodes))
	}
	for _, file := range slices.Backward(files) {
		require.Equal(t, file, fileOf(t, document.Mapping()))
		document.Undo()
	}
	require.False(t, document.Modified())
	for _, file := range files {
		require.Equal(t, file, fileOf(t, document.Mapping()))
		document.Redo()
	}
}
