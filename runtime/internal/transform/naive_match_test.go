package transform_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestJoinerEqualsNaive(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		masters, details := drawTable(r, "master", 1200, 400), drawTable(r, "detail", 500, 500)
		keys := []string{"A", "B"}[:rapid.IntRange(1, 2).Draw(r, "keys")]
		join := rapid.SampledFrom([]model.JoinType{
			model.NormalJoin, model.MasterOuterJoin, model.DetailOuterJoin, model.FullOuterJoin,
		}).Draw(r, "join")
		var want []string
		matched := map[int]bool{}
		for _, d := range details.rows {
			before := len(want)
			for _, m := range masters.rows {
				if m.a == d.a && d.a != null && (len(keys) == 1 || m.b == d.b && d.b != "") {
					matched[m.id], want = true, append(want, fmt.Sprintf("row-%d,row-%d", d.id, m.id))
				}
			}
			if len(want) == before && (join == model.MasterOuterJoin || join == model.FullOuterJoin) {
				want = append(want, fmt.Sprintf("row-%d,", d.id))
			}
		}
		for _, m := range masters.rows {
			if !matched[m.id] && (join == model.DetailOuterJoin || join == model.FullOuterJoin) {
				want = append(want, fmt.Sprintf(",row-%d", m.id))
			}
		}
		job := mt.New(t, masters.reference(), details.source(), mt.Joiner("REF", mt.JoinOn(join, keys...)),
			mt.Target("TAG, R_TAG"))
		require.Equal(r, want, bothWays(r, job))
	})
}

// meets has NULL equal to NULL, and in no relation to a value.
func meets(condition model.LookupCondition, reference, input record) bool {
	order, nulls := compareText(reference.b, input.b), [2]bool{reference.b == "", input.b == ""}
	switch condition.Input {
	case "A":
		order, nulls = cmp.Compare(reference.a, input.a), [2]bool{reference.a == null, input.a == null}
	case "V":
		order, nulls = cmp.Compare(reference.v, input.v), [2]bool{reference.v == null, input.v == null}
	}
	op := condition.Op.String()
	if op == "!=" {
		op = "<>"
	}
	return nulls[0] == nulls[1] && strings.Contains(op, "<=>"[order+1:order+2])
}

// lookUp returns the rows that a lookup gives, and the lines of those that fail.
func lookUp(settings model.Lookup, references, inputs []record, otherwise string) (rows []string, failed []int) {
	for _, input := range inputs {
		var matches []string
	candidates:
		for _, reference := range references {
			for _, condition := range settings.On {
				if !meets(condition, reference, input) {
					continue candidates
				}
			}
			matches = append(matches, fmt.Sprintf("%d,row-%d", input.id, reference.id))
		}
		switch {
		case matches == nil:
			rows = append(rows, fmt.Sprintf("%d,%s", input.id, otherwise))
		case settings.Multiple == model.AllMatches:
			rows = append(rows, matches...)
		case settings.Multiple == model.LastMatch:
			rows = append(rows, matches[len(matches)-1])
		case settings.Multiple == model.FirstMatch || len(matches) == 1:
			rows = append(rows, matches[0])
		default:
			failed = append(failed, input.id+2)
		}
	}
	return rows, failed
}

func TestLookupEqualsNaive(t *testing.T) {
	t.Parallel()
	anyOp := rapid.SampledFrom([]model.Comparison{
		model.Equal, model.NotEqual, model.Less, model.LessOrEqual, model.Greater, model.GreaterOrEqual,
	})
	rapid.Check(t, func(r *rapid.T) {
		references, inputs := drawTable(r, "reference", 900, 300), drawTable(r, "input", 60, 400)
		policy := rapid.SampledFrom([]model.MatchPolicy{
			model.AllMatches, model.SeveralIsError, model.FirstMatch, model.LastMatch,
		}).Draw(r, "policy")
		keys := []string{"A", "B", "V"}[:rapid.IntRange(1, 3).Draw(r, "keys")]
		settings := mt.LookupOn(policy, "", keys...)
		for i := range settings.On {
			// Without any equality nearly every row would be an error.
			if i > 0 || policy != model.SeveralIsError {
				settings.On[i].Op = anyOp.Draw(r, "op")
			}
		}
		if rapid.Bool().Draw(r, "ordered") {
			references.rows = sorted(references.rows, compareKeys)
		}
		verify := func(otherwise, place string, nodes ...*mt.Node) {
			job := mt.New(t,
				append(mt.Chain(references.reference(), inputs.source()),
					append(nodes, mt.Target("ID, R_TAG"))...)...).Rejecting()
			want, lines := lookUp(settings, references.rows, inputs.rows, otherwise)
			require.Equal(r, want, bothWays(r, job))
			var rejected []string
			for _, line := range lines {
				rejected = append(rejected, fmt.Sprint(place, ":", line))
			}
			require.Equal(r, strings.Join(rejected, " "), job.Rejected())
		}
		verify("none", "LKP.", mt.Lookup("REF", settings, "R_TAG; default 'none'"))
		if policy != model.AllMatches {
			settings.Return = "R_TAG"
			verify("", "EXP.R_TAG",
				mt.Lookup("REF", settings, "A "+inputs.keyType, "B", "V integer", "R_TAG; default 'none'"),
				mt.Expression("R_TAG = :LKP.LKP("+strings.Join(keys, ", ")+")").From("SRC"))
		}
	})
}
