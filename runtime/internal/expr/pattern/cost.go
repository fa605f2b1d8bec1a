package pattern

import (
	"math"

	"github.com/dlclark/regexp2/v2/syntax"
)

// maxShortSteps is the most work, a few thousandths of a second, that backtracking may take at its very worst
// where the linear engine could be used. Its usual time for short texts is half of that engine's.
const maxShortSteps = 1 << 20

// shortBytes returns the length up to which a text is sure to take no more than that, or 0.
func shortBytes(root *syntax.RegexNode) (length int) {
	// A search starts at each character, and each way to go on from there may read all the text.
	for length = 1 << 10; length > 0; length /= 2 {
		if n := float64(length); n*ways(root, n)*n <= maxShortSteps {
			break
		}
	}
	return length
}

// ways bounds the number of ways in which backtracking can try a part of a pattern at one place in a text of a length.
func ways(n *syntax.RegexNode, length float64) float64 {
	switch n.T {
	case syntax.NtOneloop, syntax.NtNotoneloop, syntax.NtSetloop,
		syntax.NtOnelazy, syntax.NtNotonelazy, syntax.NtSetlazy:
		return 1 + min(float64(n.N-n.M), length)
	case syntax.NtLoop, syntax.NtLazyloop:
		passes := float64(n.N)
		if n.N == math.MaxInt32 {
			passes = float64(n.M) + length + 1
		}
		return (passes + 1) * math.Pow(ways(n.Children[0], length), passes)
	case syntax.NtAlternate, syntax.NtBackRefCond, syntax.NtExprCond:
		sum := 0.0
		for _, child := range n.Children {
			sum += ways(child, length)
		}
		return sum
	}
	product := 1.0
	for _, child := range n.Children {
		product *= ways(child, length)
	}
	return product
}
