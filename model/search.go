package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mapwright/model/syntax"
)

// Hit is a name or an expression that has the text searched for.
type Hit struct {
	Vertex *Vertex
	// Place is zero for the node's own name.
	Place Place
	// Text is the whole name or expression, and Span the first match in it.
	Text string
	Span syntax.Span
}

// Search finds text, whatever its letter case, in the names of nodes, then those of ports, then expressions.
// Within each, a whole match comes before a part, and a node before those that it feeds.
func (g *Graph) Search(text string) []Hit {
	wanted := syntax.Fold(text)
	if wanted == "" {
		return nil
	}
	var nodes, ports, formulas []Hit
	try := func(hits *[]Hit, v *Vertex, place Place, text string) bool {
		// Folding maps one character to one, so positions carry over.
		before, _, found := strings.Cut(syntax.Fold(text), wanted)
		if from := utf8.RuneCountInString(before); found {
			span := syntax.Span{From: from, To: from + utf8.RuneCountInString(wanted)}
			*hits = append(*hits, Hit{v, place, text, span})
		}
		return found
	}
	looped := slices.DeleteFunc(slices.Clone(g.Vertices), func(v *Vertex) bool { return slices.Contains(g.Order, v) })
	for _, v := range slices.Concat(g.Order, looped) {
		try(&nodes, v, Place{}, v.Name)
		// A port is listed once, however many pins it has.
		listed := map[PortID]bool{}
		for _, pin := range v.Pins {
			listed[pin.Port] = listed[pin.Port] || try(&ports, v, pin.Port.At(FieldName), pin.Name) ||
				try(&ports, v, pin.Port.At(FieldColumn), v.Port(pin.Port).Column)
		}
		for _, formula := range v.Formulas {
			try(&formulas, v, formula.Place, *formula.text)
		}
	}
	for _, hits := range [][]Hit{nodes, ports} {
		slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.rank(), b.rank()) })
	}
	return slices.Concat(nodes, ports, formulas)
}

// rank is 0 for a match of the whole text, and otherwise 1.
func (h Hit) rank() int { return min(utf8.RuneCountInString(h.Text)-(h.Span.To-h.Span.From), 1) }
