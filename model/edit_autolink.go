package model

import (
	"errors"
	"fmt"

	"mapwright/model/syntax"
)

// Autolink is a rule that pairs the pins of one node's output with those of another's input.
type Autolink struct {
	From, To NodeID
	// Output and Input index the nodes' [Outline.Outputs] and [Outline.Inputs].
	Output, Input int
	// ByPosition pairs the first with the first, and so on. Otherwise names must agree, except for letter case.
	ByPosition bool
	// Prefix and Suffix are what one name may have in addition to the other.
	Prefix, Suffix string
}

// Match is a pair of pins that an [Autolink] found.
type Match struct {
	From, To End
	// Obstacle says why they cannot be linked, or is empty.
	Obstacle string
}

// Autolink returns the rule to offer first for two nodes.
func (g *Graph) Autolink(from, to NodeID) Autolink {
	rule := Autolink{From: from, To: to}
	if source, reader := g.Vertex(from), g.Vertex(to); len(source.Outputs) > 0 && len(reader.Inlets) > 0 {
		for _, outlet := range reader.Upstream {
			if outlet.Vertex == source {
				rule.Output = outlet.Output
			}
		}
		rule.Input = min(reader.inputFor(Outlet{source, rule.Output}), len(reader.Inlets)-1)
	}
	return rule
}

// Matches lists the pairs that a rule finds and that are not linked yet, in the order of the inputs.
func (g *Graph) Matches(rule Autolink) []Match {
	source, reader := g.Vertex(rule.From), g.Vertex(rule.To)
	if source == nil || reader == nil {
		return nil
	}
	outputs := source.ends(func(p Pin) bool { return p.Out && p.Output == rule.Output })
	partner, matches := rule.partnerAmong(outputs), []Match(nil)
	for position, input := range reader.ends(func(p Pin) bool { return p.In && p.Input == rule.Input }) {
		match, feed := Match{From: partner(position, input), To: input}, reader.Feeds[input.Pin]
		switch {
		case match.From.Vertex == nil || match.From == feed:
			continue
		case feed.Vertex != nil:
			match.Obstacle = "has a link from " + feed.Name().String()
		case !reader.Port(reader.Pins[input.Pin].Port).AutoType &&
			!match.From.Type().Base.ConvertsTo(input.Type().Base):
			match.Obstacle = fmt.Sprintf("%s cannot be converted to %s", match.From.Type(), input.Type())
		}
		matches = append(matches, match)
	}
	return matches
}

func (v *Vertex) ends(wanted func(Pin) bool) []End {
	var ends []End
	for index, pin := range v.Pins {
		if wanted(pin) {
			ends = append(ends, End{v, index})
		}
	}
	return ends
}

// partnerAmong returns a function that finds an input's output, or the zero End.
func (a Autolink) partnerAmong(outputs []End) func(position int, input End) End {
	plain, affixed := map[string]End{}, map[string]End{}
	for _, output := range outputs {
		name := output.Name().Port
		plain[syntax.Fold(name)], affixed[syntax.Fold(a.Prefix+name+a.Suffix)] = output, output
	}
	return func(position int, input End) End {
		if a.ByPosition {
			if position < len(outputs) {
				return outputs[position]
			}
			return End{}
		}
		name := input.Name().Port
		exact, withAffixes := syntax.Fold(name), syntax.Fold(a.Prefix+name+a.Suffix)
		for _, output := range []End{affixed[exact], plain[withAffixes], plain[exact]} {
			if output.Vertex != nil {
				return output
			}
		}
		return End{}
	}
}

// LinkMatches links every match of a rule that has no obstacle. Like [Connect], it refuses a loop and a second stream.
func LinkMatches(rule Autolink) Edit {
	return rejectNewProblems(linkProblem, func(m *Mapping) error {
		var reader *Node
		for _, match := range Resolve(m).Matches(rule) {
			if match.Obstacle != "" {
				continue
			}
			if reader == nil {
				reader = m.copyForEdit(rule.To)
			}
			if port := reader.Port(match.To.Vertex.Pins[match.To.Pin].Port); port.AutoType {
				port.Type = match.From.Type().WithoutLength()
			}
			if err := m.link(match.From, match.To.Vertex, match.To.Name()); err != nil {
				return err
			}
			// Linking may replace the node, to name its input after the output.
			reader = m.Node(rule.To)
		}
		if reader == nil {
			return errors.New("no free input matches an output")
		}
		return nil
	})
}
