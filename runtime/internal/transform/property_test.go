package transform_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// drawNumbers draws rows for several batches, with zeros from very rare to common.
func drawNumbers(t *rapid.T) (numbers []int64, rows string) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	rarity := rapid.SampledFrom([]int{3, 50, 1500}).Draw(t, "rarity")
	var text strings.Builder
	for id := range rapid.IntRange(2500, 5000).Draw(t, "rows") {
		n := 1 + random.Int64N(90)
		if random.IntN(rarity) == 0 {
			n = 0
		}
		numbers = append(numbers, n)
		fmt.Fprintf(&text, "%d,%d ", id, n)
	}
	return numbers, text.String()
}

// formula combines two operands, each a variable's index or -1 for the input.
type formula struct{ operation, left, right int }

var operations = []struct {
	text  string
	apply func(a, b, n int64) (result int64, ok bool)
}{
	{"(%s + %s + 1) %% 1009", func(a, b, _ int64) (int64, bool) { return (a + b + 1) % 1009, true }},
	{
		"IIF(N > 45, %s, %s)",
		func(a, b, n int64) (int64, bool) { return map[bool]int64{true: a, false: b}[n > 45], true },
	},
	{"(%s + %s) %% N", func(a, b, n int64) (int64, bool) { return (a + b) % max(n, 1), n != 0 }},
	{
		"IIF((%s + %s + N) %% 211 = 7, ERROR('unlucky'), N)",
		func(a, b, n int64) (int64, bool) { return n, (a+b+n)%211 != 7 },
	},
}

// drawFormulas draws some variables that read each other in any order, and last an output.
func drawFormulas(t *rapid.T) []formula {
	variables := rapid.IntRange(1, 5).Draw(t, "variables")
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) formula {
		operand := rapid.IntRange(-1, variables-1)
		return formula{
			rapid.IntRange(0, len(operations)-1).Draw(t, "operation"),
			operand.Draw(t, "left"),
			operand.Draw(t, "right"),
		}
	}), variables+1, variables+1).Draw(t, "formulas")
}

func (f formula) String() string {
	name := func(operand int) string { return strings.Replace(fmt.Sprint("V", operand), "V-1", "N", 1) }
	return fmt.Sprintf(operations[f.operation].text, name(f.left), name(f.right))
}

func portsOf(formulas []formula) []string {
	var ports []string
	for i, f := range formulas[:len(formulas)-1] {
		ports = append(ports, fmt.Sprintf("V%d bigint := %s", i, f))
	}
	return append(ports, fmt.Sprintf("O bigint = %s", formulas[len(formulas)-1]))
}

// rowByRow is the plain meaning of an expression node.
func rowByRow(formulas []formula, numbers []int64) (rows, rejected string) {
	var good, bad []string
	state := make([]int64, len(formulas)+1)
	for id, n := range numbers {
		next, ok := slices.Clone(state), true
		next[0] = n
		for i, f := range formulas {
			next[i+1], ok = operations[f.operation].apply(next[f.left+1], next[f.right+1], n)
			if !ok {
				bad = append(bad, fmt.Sprintf("EXP.%s:%d", strings.Fields(portsOf(formulas)[i])[0], id+2))
				break
			}
		}
		if ok {
			state, good = next, append(good, fmt.Sprintf("%d,%d", id, next[len(formulas)]))
		}
	}
	return strings.Join(good, " "), strings.Join(bad, " ")
}

func TestCalculatorEqualsRowByRow(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		numbers, rows := drawNumbers(r)
		formulas := drawFormulas(r)
		job := mt.New(t, mt.Source("ID, N integer", rows), mt.Expression(portsOf(formulas)...),
			mt.Target("ID, O")).Rejecting()
		allowAllRejects(job)
		want, rejected := rowByRow(formulas, numbers)
		require.Equal(r, want, job.Output())
		require.Equal(r, rejected, job.Rejected())
	})
}

// A constraint that reads @INROWNUM changes nothing, but has the transformer go row by row.
func TestBatchTransformerEqualsStage(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		_, rows := drawNumbers(r)
		operand := rapid.SampledFrom([]string{"in.N", "A", "B", "C", "Len(T)"})
		shape := rapid.SampledFrom([]string{
			"Len(%s : %s)", "If in.N > 40 Then %s Else %s", "(%s + %s) / (in.N * 2)", "in.N / (%s - %s + 30)",
		})
		draw := func() string {
			return fmt.Sprintf(shape.Draw(r, "shape"), operand.Draw(r, "left"), operand.Draw(r, "right"))
		}
		variables := mt.Ports("A integer = "+draw(), "T string(6) = If in.N > 60 Then \"\" Else A : T",
			"B integer = "+draw(), "C integer = "+draw())
		column, constraint := "O integer = "+draw(), "("+draw()+") > 2"
		run := func(always string) (map[string]string, []int64) {
			job := mt.New(t, mt.Source("ID, N integer", rows),
				mt.Transformer(model.Transformer{StageVariables: variables, Outputs: []model.TransformerOutput{
					{Name: "some", Constraint: always + " And " + constraint, Ports: mt.Ports("ID = in.ID", column)},
					{Name: "rest", Otherwise: true, Ports: mt.Ports("ID = in.ID", "O = T")},
				}}),
				mt.Target("ID, O").From("XFM.some"),
				mt.Target("ID, O").From("XFM.rest").Named("REST").At("rest.csv")).Rejecting()
			allowAllRejects(job)
			counts := job.Run().Nodes[1].Counts
			return job.Files(), []int64{counts.Written, counts.Rejected, counts.Cut}
		}
		inBatches, batchCounts := run("@TRUE")
		byRow, rowCounts := run("@INROWNUM")
		require.Equal(r, byRow, inBatches)
		require.Equal(r, rowCounts, batchCounts)
	})
}

func TestResultsIgnoreBatchBoundariesAndCores(t *testing.T) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	rapid.Check(t, func(r *rapid.T) {
		_, rows := drawNumbers(r)
		variables := portsOf(drawFormulas(r))
		// Rows that the filter drops at once move every later boundary.
		run := func(cores, padding int) map[string]string {
			goruntime.GOMAXPROCS(cores)
			job := mt.New(t, mt.Source("ID, N integer", strings.Repeat("x,-1 ", padding)+rows), mt.Filter("N >= 0"),
				mt.Expression(variables...), mt.Expression("Q decimal(6,2) = 100 / N").Named("SIDE").From("FIL"),
				mt.TransactionControl("IIF(N < 5, N)").From("EXP", "SIDE"), mt.Normalizer("ID", "P decimal <- O,Q"),
				mt.Transformer(model.Transformer{
					Outputs: mt.Out("LastRowInGroup(in.ID) Or in.P > 9", "ID = in.ID", "P = in.P"),
				}),
				mt.Target("ID, P")).Rejecting()
			allowAllRejects(job)
			job.Run()
			return job.Files()
		}
		want := run(1, 0)
		require.Equal(r, want, run(4, 0))
		require.Equal(r, want["out.csv"], run(2, rapid.IntRange(1, 3000).Draw(r, "padding"))["out.csv"])
	})
}
