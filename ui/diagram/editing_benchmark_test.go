package diagram

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"mapwright/bench/largest"
	"mapwright/model"
	"mapwright/runtime/catalog"
)

// BenchmarkEditLargest times each edit with the inference of types that follows it, but without drawing.
func BenchmarkEditLargest(b *testing.B) {
	m := largest.Mapping()
	g := model.Resolve(m)
	widest := slices.MaxFunc(g.Vertices, func(a, b *model.Vertex) int { return len(a.Pins) - len(b.Pins) })
	pins, id := pinsWhere(widest.Outline, func(p model.Pin) bool { return p.Out }), uuid.New()
	var all, fresh []model.NodeID
	for _, node := range m.Nodes {
		all, fresh = append(all, node.ID), append(fresh, uuid.New())
	}
	add := model.AddNode(id, model.ExpressionKind, model.Position{})
	ports := m.PortExcerpt(widest.ID, portsOf(widest.Node))
	for name, edit := range map[string]model.Edit{
		"insert": model.InTurn(add, model.InsertNode(id, m.Links[0])),
		"carry": model.InTurn(model.SetType(widest.ID, model.PortID{}, model.Type{Base: model.Bigint}),
			model.CarryDownstream(widest.ID, model.PortID{})),
		"target":      model.AddTarget(id, widest.ID, pins, model.Position{}),
		"paste all":   model.Paste(m.Excerpt(all, ""), fresh, model.Position{}, ""),
		"paste ports": model.PastePorts(ports, widest.ID, nil),
		"autolink": model.InTurn(add, model.PastePorts(ports, id, nil),
			model.LinkMatches(model.Autolink{From: widest.ID, To: id})),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := m.With(edit, catalog.InferTypes)
				require.NoError(b, err)
			}
		})
	}
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			require.NotEmpty(b, g.Find(model.Search{Text: "1"}))
		}
	})
}
