package model_test

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
)

// Few names, so that they often clash.
var (
	someName = rapid.SampledFrom([]string{
		"A", "a", "N", "V", "TOTAL", "Größe", "A_in1", "out", "T", "or", "DEFAULT", "RANKINDEX", "", "a.b",
	})
	someText = rapid.SampledFrom([]string{
		"", "A", "in.A : TOTAL", "N + V", "'é' || a -- A", "(((", ":LKP.L(:lkp.l(A))", "<&>\n\"\x00",
	})
)

func oneOf[T comparable](t *rapid.T, label string, choices []T) T {
	if len(choices) == 0 {
		t.Skip("no " + label)
	}
	return rapid.SampledFrom(choices).Draw(t, label)
}

func indexIn(t *rapid.T, label string, length int) int {
	if length == 0 {
		t.Skip("no " + label)
	}
	return rapid.IntRange(0, length-1).Draw(t, label)
}

// shuffled returns some of the items, in any order.
func shuffled[T comparable](t *rapid.T, items []T) []T {
	return rapid.Permutation(items).Draw(t, "order")[:rapid.IntRange(0, len(items)).Draw(t, "kept")]
}

// editor draws edits for the present state of a document, legal or not.
type editor struct {
	*model.Document
	added int
}

func (e *editor) node(t *rapid.T) *model.Node { return oneOf(t, "node", e.Mapping().Nodes) }

func (e *editor) pin(t *rapid.T) model.PinID {
	n := e.node(t)
	return model.PinID{Node: n.ID, Pin: indexIn(t, "pin", len(model.OutlineOf(n).Pins))}
}

func (e *editor) changeList(t *rapid.T, change func(n *model.Node, list model.PortList)) model.Edit {
	return model.ChangeNode(e.node(t).ID, func(n *model.Node) {
		change(n, n.Lists()[indexIn(t, "list", len(n.Lists()))])
	})
}

func (e *editor) changePort(t *rapid.T, change func(*model.Port)) model.Edit {
	return e.changeList(t, func(_ *model.Node, list model.PortList) {
		change(&(*list.Ports)[indexIn(t, "port", len(*list.Ports))])
	})
}

func (e *editor) edits() map[string]func(*rapid.T) model.Edit {
	return map[string]func(*rapid.T) model.Edit{
		"add node": func(t *rapid.T) model.Edit {
			e.added++
			return model.AddNode(idOf(strconv.Itoa(e.added)), oneOf(t, "kind", model.AllKinds()),
				model.Position{X: e.added})
		},
		"move node": func(t *rapid.T) model.Edit {
			return model.MoveNodes(map[model.NodeID]model.Position{e.node(t).ID: {Y: rapid.Int().Draw(t, "y")}})
		},
		"remove node": func(t *rapid.T) model.Edit { return model.Remove([]model.NodeID{e.node(t).ID}, nil) },
		"remove link": func(t *rapid.T) model.Edit {
			return model.Remove(nil, []model.Link{oneOf(t, "link", e.Mapping().Links)})
		},
		"connect": func(t *rapid.T) model.Edit { return model.Connect(e.pin(t), e.pin(t)) },
		"connect new": func(t *rapid.T) model.Edit {
			from := e.pin(t)
			return model.ConnectNew(from.Node, []int{from.Pin}, e.node(t).ID)
		},
		"rename node": func(t *rapid.T) model.Edit {
			return model.ChangeNode(e.node(t).ID, func(n *model.Node) { n.Name = someName.Draw(t, "name") })
		},
		"rename output": func(t *rapid.T) model.Edit {
			return model.ChangeNode(e.node(t).ID, func(n *model.Node) {
				if x, ok := n.Settings.(*model.Transformer); ok {
					x.Outputs[0].Name = someName.Draw(t, "name")
				}
			})
		},
		"change groups": func(t *rapid.T) model.Edit {
			return model.ChangeNode(e.node(t).ID, func(n *model.Node) {
				n.AddGroup()
				switch settings := n.Settings.(type) {
				case *model.Router:
					settings.Groups[0].Name = someName.Draw(t, "name")
					settings.Groups = shuffled(t, settings.Groups)
				case *model.Union:
					settings.Groups[0].Name = someName.Draw(t, "name")
					settings.Groups = shuffled(t, settings.Groups)
				}
			})
		},
		"change port group": func(t *rapid.T) model.Edit {
			return e.changePort(t, func(p *model.Port) {
				p.Group = oneOf(t, "group", []model.PortGroup{model.MainGroup, model.MasterGroup, model.ReferenceGroup})
			})
		},
		"add port": func(t *rapid.T) model.Edit {
			return e.changeList(t, func(n *model.Node, list model.PortList) {
				n.AddPort(list.Section, list.Rules[indexIn(t, "role", len(list.Rules))].Role)
			})
		},
		"reorder ports": func(t *rapid.T) model.Edit {
			return e.changeList(t, func(_ *model.Node, list model.PortList) { slices.Reverse(*list.Ports) })
		},
		"remove port": func(t *rapid.T) model.Edit {
			return e.changeList(t, func(_ *model.Node, list model.PortList) {
				i := indexIn(t, "port", len(*list.Ports))
				*list.Ports = slices.Delete(*list.Ports, i, i+1)
			})
		},
		"rename port": func(t *rapid.T) model.Edit {
			return e.changePort(t, func(p *model.Port) { p.Name = someName.Draw(t, "name") })
		},
		"write expression": func(t *rapid.T) model.Edit {
			return e.changePort(t, func(p *model.Port) { p.Expr = someText.Draw(t, "text") })
		},
		"set occurs": func(t *rapid.T) model.Edit {
			return e.changePort(t, occurs(rapid.IntRange(-1, 3).Draw(t, "occurs")))
		},
	}
}

func TestAnyEditsCanBeSavedAndUndone(t *testing.T) {
	// The same cases run every time, unless -rapid.seed asks for others.
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		states := []string{oneOf(t, "start", []string{canonical, encoded(t, everyKind())})}
		e := &editor{Document: model.NewDocument(decoded(t, states[0]), noEdit)}
		actions := map[string]func(*rapid.T){}
		for name, draw := range e.edits() {
			actions[name] = func(t *rapid.T) {
				before := e.Mapping()
				if err := e.Apply(draw(t)); err != nil || e.Mapping() == before {
					require.Equal(t, states[len(states)-1], encoded(t, e.Mapping()))
					return
				}
				saved := encoded(t, e.Mapping())
				require.Equal(t, saved, encoded(t, decoded(t, saved)))
				g := model.Resolve(e.Mapping())
				require.Len(t, g.Wires, len(e.Mapping().Links), "a link joins nothing: %v", g.Problems())
				// A call may close a loop, which is then an error in a formula. A link may not.
				if strings.HasPrefix(name, "connect") && len(model.Resolve(before).Order) == len(before.Nodes) ||
					!strings.Contains(saved, ":LKP.") {
					require.Len(t, g.Order, len(g.Vertices), "there is a loop")
				}
				states = append(states, saved)
			}
		}
		t.Repeat(actions)

		for _, want := range slices.Backward(states) {
			require.Equal(t, want, encoded(t, e.Mapping()))
			e.Undo()
		}
		require.False(t, e.Modified())
		for _, want := range states {
			require.Equal(t, want, encoded(t, e.Mapping()))
			e.Redo()
		}
	})
}
