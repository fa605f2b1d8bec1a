package pattern

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mapwright/model/lazyregexp"

	"github.com/dlclark/regexp2/v2/syntax"
)

// translation is a pattern of Perl's for the linear engine. It matches at least wherever the original does.
type translation struct {
	*Linear
	differences
}

type differences struct {
	// matchesMore says that a condition was left out, such as a look-ahead.
	matchesMore bool
	// matchesDifferently says that a match starts at the same place, but may end elsewhere or have other groups.
	matchesDifferently bool
	hasBoundary        bool
}

var (
	escaped = lazyregexp.New(`(?s)\\.`)
	// The parser also makes parts atomic where that changes nothing, so only the source tells which were written so.
	writtenAtomic = lazyregexp.New(`[*+?}]\+|\(\?>`)
)

// translate works from the backtracking engine's own tree, in which flags and classes already have their meaning.
// It returns nil for a pattern that has no translation, such as one with a condition or a count above 1,000.
func translate(source string, root *syntax.RegexNode, groups int, keepBoundaries bool) *translation {
	t := translator{keepBoundaries: keepBoundaries}
	t.matchesMore = writtenAtomic().MatchString(escaped().ReplaceAllLiteralString(source, "x"))
	t.node(root.Children[0])
	if t.failed {
		return nil
	}
	linear, err := CompileLinear(t.source.String())
	if err != nil {
		return nil
	}
	t.matchesDifferently = t.matchesDifferently || t.groups != groups
	return &translation{linear, t.differences}
}

type translator struct {
	differences
	keepBoundaries bool
	source         strings.Builder
	groups         int
	failed         bool
}

// With the RE2 option, $ and \Z match only at the very end.
var assertions = map[syntax.NodeType]string{
	syntax.NtBol: `(?m:^)`, syntax.NtEol: `(?m:$)`, syntax.NtBeginning: `\A`, syntax.NtEndZ: `\z`, syntax.NtEnd: `\z`,
	syntax.NtBoundary: `\b`, syntax.NtNonboundary: `\B`,
}

// node writes a part of the tree, and reports whether that can match empty text.
func (t *translator) node(n *syntax.RegexNode) (mayBeEmpty bool) {
	switch n.T {
	case syntax.NtOne, syntax.NtNotone, syntax.NtSet:
		t.character(n)
		return false
	case syntax.NtOneloop, syntax.NtNotoneloop, syntax.NtSetloop,
		syntax.NtOneloopatomic, syntax.NtNotoneloopatomic, syntax.NtSetloopatomic:
		t.character(n)
		t.repeat(n, "")
		return n.M == 0
	case syntax.NtOnelazy, syntax.NtNotonelazy, syntax.NtSetlazy:
		t.character(n)
		t.repeat(n, "?")
		return n.M == 0
	case syntax.NtMulti:
		for _, r := range n.Str {
			fmt.Fprintf(&t.source, `\x{%x}`, r)
		}
		return false
	case syntax.NtConcatenate, syntax.NtGroup, syntax.NtAtomic:
		return t.group("(?:", "", n.Children) == len(n.Children)
	case syntax.NtAlternate:
		return t.group("(?:", "|", n.Children) > 0
	case syntax.NtCapture:
		t.groups++
		// A group may have another's name, or take away what another took.
		t.matchesDifferently, t.matchesMore = t.matchesDifferently || n.M != t.groups, t.matchesMore || n.N != -1
		return t.group("(", "", n.Children) > 0
	case syntax.NtLoop:
		return t.loop(n, "")
	case syntax.NtLazyloop:
		return t.loop(n, "?")
	case syntax.NtBoundary, syntax.NtNonboundary:
		if t.keepBoundaries {
			t.source.WriteString(assertions[n.T])
		}
		t.hasBoundary, t.matchesMore = true, t.matchesMore || !t.keepBoundaries
	case syntax.NtBol, syntax.NtEol, syntax.NtBeginning, syntax.NtEndZ, syntax.NtEnd:
		t.source.WriteString(assertions[n.T])
	case syntax.NtNothing:
		t.class(nil, false)
	case syntax.NtPosLook, syntax.NtNegLook:
		t.matchesMore, t.failed = true, t.failed || usesSearchStart(n)
	case syntax.NtRef:
		t.matchesMore = true
		t.source.WriteString(`(?s:.*)`)
	case syntax.NtEmpty, syntax.NtUpdateBumpalong:
	default:
		t.failed = true
	}
	return true
}

// usesSearchStart finds \G, which would move if a search began at the earliest possible match.
func usesSearchStart(n *syntax.RegexNode) bool {
	return n.T == syntax.NtStart || slices.ContainsFunc(n.Children, usesSearchStart)
}

// group writes some parts in parentheses, and counts those that can match empty text.
func (t *translator) group(opening, separator string, parts []*syntax.RegexNode) (mayBeEmpty int) {
	t.source.WriteString(opening)
	for i, part := range parts {
		if i > 0 {
			t.source.WriteString(separator)
		}
		if t.node(part) {
			mayBeEmpty++
		}
	}
	t.source.WriteString(")")
	return mayBeEmpty
}

func (t *translator) loop(n *syntax.RegexNode, laziness string) (mayBeEmpty bool) {
	emptyPass := t.group("(?:", "", n.Children) > 0
	// Perl ends a loop with a pass that takes nothing, and Go never makes that pass.
	t.matchesDifferently = t.matchesDifferently || emptyPass && n.N > 1
	t.repeat(n, laziness)
	return emptyPass || n.M == 0
}

func (t *translator) repeat(n *syntax.RegexNode, laziness string) {
	if n.N == math.MaxInt32 {
		fmt.Fprintf(&t.source, "{%d,}%s", n.M, laziness)
	} else {
		fmt.Fprintf(&t.source, "{%d,%d}%s", n.M, n.N, laziness)
	}
}

func (t *translator) character(n *syntax.RegexNode) {
	if !n.IsSetFamily() {
		t.class([]syntax.SingleRange{{First: n.Ch, Last: n.Ch}}, n.IsNotoneFamily())
		return
	}
	const fewRanges = 256
	for count := 1; count <= fewRanges; count++ {
		if ranges := n.Set.GetIfNRanges(count); ranges != nil {
			t.class(ranges, n.Set.IsNegated())
			return
		}
	}
	t.class(rangesOf(n.Set), false)
}

func (t *translator) class(ranges []syntax.SingleRange, negated bool) {
	if len(ranges) == 0 {
		ranges, negated = []syntax.SingleRange{{Last: unicode.MaxRune}}, !negated
	}
	t.source.WriteString("[")
	if negated {
		t.source.WriteString("^")
	}
	for _, r := range ranges {
		fmt.Fprintf(&t.source, `\x{%x}-\x{%x}`, r.First, r.Last)
	}
	t.source.WriteString("]")
}

// knownRanges remembers sets such as \p{L}, since listing one means trying every character.
var knownRanges = struct {
	sync.Mutex
	bySet map[string][]syntax.SingleRange
}{bySet: map[string][]syntax.SingleRange{}}

func rangesOf(set *syntax.CharSet) []syntax.SingleRange {
	const mostKnown = 256
	knownRanges.Lock()
	defer knownRanges.Unlock()
	key := string(set.Hash())
	ranges, known := knownRanges.bySet[key]
	if known {
		return ranges
	}
	for r := range rune(unicode.MaxRune + 1) {
		switch last := len(ranges) - 1; {
		case !set.Contains(r):
		case last >= 0 && ranges[last].Last == r-1:
			ranges[last].Last = r
		default:
			ranges = append(ranges, syntax.SingleRange{First: r, Last: r})
		}
	}
	if len(knownRanges.bySet) == mostKnown {
		clear(knownRanges.bySet)
	}
	knownRanges.bySet[key] = ranges
	return ranges
}
