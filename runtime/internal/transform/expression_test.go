package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// numbers runs an expression over one integer column, N, and writes its port O.
func numbers(rows string, ports ...string) []*mt.Node {
	return mt.Chain(mt.Source("N integer", rows), mt.Expression(ports...), mt.Target("N, O"))
}

func TestVariables(t *testing.T) {
	mt.RunCases(t, map[string]mt.Case{
		"one reads itself": {Nodes: numbers("1 2 3", "V integer := V + N", "O = V"), Want: "1,1 2,3 3,6"},
		"one reads a later one": {
			Nodes: numbers("5 6", "A integer := B", "B integer := N", "O = A"),
			Want:  "5,0 6,5",
		},
		"one reads an earlier one": {
			Nodes: numbers("5 6", "B integer := N", "A integer := B", "O = A"),
			Want:  "5,5 6,6",
		},
		"outputs come last": {Nodes: numbers("5 6", "O = V", "V integer := N"), Want: "5,5 6,6"},
		"two rows back": {
			Nodes: numbers("5 6 7", "A integer := B", "B integer := C", "C integer := N", "O = A"), Want: "5,0 6,0 7,5",
		},
		"initial value": {
			Nodes: numbers("1 2", "V integer := V + N; initial 100", "O = V"),
			Want:  "1,101 2,103",
		},
		"initial value alone":    {Nodes: numbers("1 2", "V integer := ; initial 7", "O = V + N"), Want: "1,8 2,9"},
		"text starts empty":      {Nodes: numbers("1", "V := V", "O = LENGTH(V)"), Want: "1,0"},
		"a date starts in 0001":  {Nodes: numbers("1", "V date := V", "O = V"), Want: "1,0001-01-01"},
		"no expression is NULL":  {Nodes: numbers("1", "V integer :=", "O = ISNULL(V)"), Want: "1,1"},
		"a variable's type cuts": {Nodes: numbers("1 2 3", "V string(2) := N || V", "O = V"), Want: "1,1 2,21 3,32"},
		"a bad initial value": {
			Nodes: numbers("1", "V integer := V; initial 1 / 0", "O = V"),
			Stops: "the initial value of \"V\"",
		},
		"a row that fails in a later variable changes none": {
			Nodes:    numbers("1 0 2", "V integer := V + 1", "W integer := 4 / N", "O = V"),
			Want:     "1,1 2,2",
			Rejected: "EXP.W:3",
		},
		"a row that fails in an output changes none": {
			Nodes: numbers("1 0 2", "V integer := V + 1", "O = V * 4 / N"), Want: "1,4 2,4", Rejected: "EXP.O:3",
		},
	})
}

func TestDefaults(t *testing.T) {
	withNull := func(ports ...string) []*mt.Node {
		return mt.Chain(mt.Source("K, N integer", "a,1 b,"), mt.Expression(ports...), mt.Target("K, N"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"replaces NULL on an input": {Nodes: withNull("N; default -1"), Want: "a,1 b,-1"},
		"may reject NULL": {
			Nodes:    withNull("N; default ERROR('none')"),
			Want:     "a,1",
			Rejected: "EXP.N default:3",
		},
		"fills an input without a link":  {Nodes: numbers("1", "U; default 'u'", "O = U"), Want: "1,u"},
		"replaces an error on an output": {Nodes: numbers("0 2", "O = 4 / N; default 'none'"), Want: "0,none 2,2"},
		"replaces ERROR":                 {Nodes: numbers("1", "O = ERROR('no'); default 'none'"), Want: "1,none"},
		"replaces what does not fit":     {Nodes: numbers("9 10", "O decimal(1,0) = N; default 0"), Want: "9,9 10,0"},
		"leaves NULL on an output":       {Nodes: numbers("1", "O = NULL; default 'none'"), Want: "1,"},
		"does not replace ABORT": {
			Nodes: numbers("1", "O = ABORT('stop here'); default 'none'"),
			Stops: "stop here",
		},
		"does not replace a bad input":     {Nodes: withNull("K integer; default 0"), Rejected: "EXP.K:2 EXP.K:3"},
		"an input without a link is NULL":  {Nodes: numbers("1", "U", "O = ISNULL(U)"), Want: "1,1"},
		"an empty expression is NULL, too": {Nodes: numbers("1", "O ="), Want: "1,"},
	})
}

func TestOnlyWhatFeedsATargetIsComputed(t *testing.T) {
	// X is linked to a port of NEXT that feeds nothing.
	deadEnd := func(port string) []*mt.Node {
		return mt.Chain(mt.Source("N integer", "1 0"), mt.Expression(port), mt.Expression().Named("NEXT"),
			mt.Target("N"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"a source's port": {Nodes: mt.Chain(mt.Source("K, N integer", "a,lots"), mt.Target("K")), Want: "a"},
		"an input": {
			Nodes: mt.Chain(mt.Source("K, N", "a,b"), mt.Expression("N date"), mt.Target("K")),
			Want:  "a",
		},
		"an output":                 {Nodes: deadEnd("X = 1 / N"), Want: "1 0"},
		"an unlinked ABORT":         {Nodes: numbers("1", "X = ABORT('no')", "O = N"), Want: "1,1"},
		"a branch that no row uses": {Nodes: numbers("0 2", "O = IIF(N = 0, 0, 4 / N)"), Want: "0,0 2,2"},
		"but every variable is":     {Nodes: deadEnd("X := 1 / N"), Want: "1", Rejected: "EXP.X:3"},
		"and a linked ERROR":        {Nodes: deadEnd("X = IIF(N = 0, ERROR('no'))"), Want: "1", Rejected: "EXP.X:3"},
		"also in a default": {
			Nodes: mt.Chain(mt.Source("K, N integer", "a,1 b,0"), mt.Expression("X = 1 / N; default ERROR('no')"),
				mt.Expression().Named("NEXT"), mt.Target("K")),
			Want: "a", Rejected: "EXP.X default:3",
		},
		"also in the default of a port that passes through": {
			Nodes: mt.Chain(mt.Source("K, N", "a,1 b,"), mt.Expression("N; default ERROR('no')"),
				mt.Expression().Named("NEXT"), mt.Target("K")),
			Want: "a", Rejected: "EXP.N default:3",
		},
	})
}

func TestConversionOverALink(t *testing.T) {
	for _, c := range []struct {
		rules           model.Conversions
		from, to, given string
		want            string
	}{
		{model.StrictConversions, "string", "integer", "12 12abc", "12"},
		{model.PowerCenterConversions, "string", "integer", "12 12abc abc", "12 12 0"},
		{model.StrictConversions, "decimal", "integer", "2.5 -2.5 3000000000", "3 -3"},
		{model.StrictConversions, "decimal", "decimal(4,2)", "1 1.005 100", "1.00 1.01"},
		{model.StrictConversions, "date", "string", "2024-02-29", "2024-02-29"},
		{model.PowerCenterConversions, "date", "string(10)", "2024-02-29", "02/29/2024"},
	} {
		job := mt.New(t, mt.Source("N "+c.from, c.given), mt.Target("N "+c.to)).Rejecting()
		job.Conversions = c.rules
		assert.Equal(t, c.want, job.Output(), "%s to %s", c.from, c.to)
	}
}

func TestRejoin(t *testing.T) {
	branches := func(last *mt.Node) []*mt.Node {
		return mt.Chain(mt.Source("N integer", "1 2 3 5"),
			mt.Expression("A = 12 / (N - 2)").Named("LEFT"),
			mt.Expression("V integer := V + 1", "B = V + 0 / (N - 3)").Named("RIGHT").From("SRC"), last)
	}
	mt.RunCases(t, map[string]mt.Case{
		"keeps the rows that both branches have": {
			Nodes:    branches(mt.Target("N, A, B").From("SRC", "LEFT", "RIGHT")),
			Want:     "1,-12,1 5,4,3",
			Rejected: "LEFT.A:3 RIGHT.B:4",
		},
		"a row is absent only after the node where it failed": {
			Nodes: append(branches(mt.Target("N, B")), mt.Target("A").Named("OTHER").From("LEFT").At("other.csv")),
			Want:  "1,1 2,2 5,3", Rejected: "LEFT.A:3 RIGHT.B:4",
		},
	})
}
