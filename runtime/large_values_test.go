package runtime_test

import (
	"context"
	"fmt"
	goruntime "runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// The rows of these tests ask for short text, until many in a row suddenly ask for long text.
const sizedRows, firstLong, longRows, longBytes = 3000, 2000, 400, 400_000

func sizeOf(id int) int {
	if id >= firstLong && id < firstLong+longRows {
		return longBytes + id
	}
	return 10 + id%7
}

func sizedLines(line func(id int) string) string {
	var lines []string
	for id := range sizedRows {
		lines = append(lines, strings.Fields(line(id))...)
	}
	return strings.Join(lines, " ")
}

func sizedJob(t *testing.T, nodes ...*mt.Node) *mt.Job {
	rows := sizedLines(func(id int) string { return fmt.Sprintf("%d,%d,%d", id, id%longRows, sizeOf(id)) })
	job := mt.New(t, append(mt.Chain(mt.Source("ID integer, K integer, N integer", rows)), nodes...)...)
	job.Memory, job.TempDir = 4<<20, t.TempDir()
	return job.Rejecting()
}

// peakLiveBytes returns by how much the memory that the collector finds in use rises during some work.
func peakLiveBytes(work func()) int {
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	live := func() int {
		metrics.Read(sample)
		return int(sample[0].Value.Uint64())
	}
	goruntime.GC()
	before, peak, done := live(), make(chan int), make(chan struct{})
	go func() {
		for most := before; ; {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(time.Millisecond):
				most = max(most, live())
			}
		}
	}()
	work()
	close(done)
	return <-peak - before
}

// Each case builds 160 MB or more within one batch.
func TestLargeValuesTakeBoundedMemory(t *testing.T) {
	const padded = "RPAD('x', N, 'y')"
	length := func() *mt.Node { return mt.Expression("L integer = LENGTH(P)").Named("LEN") }
	sizes := func(id int) string { return fmt.Sprintf("%d,%d", id, sizeOf(id)) }
	ifLong := func(id int) string { return onlyIf(sizeOf(id) > 99, fmt.Sprint(id)) }
	longestOfKey := func(id int) string { return onlyIf(id < longRows, fmt.Sprintf("%d,%d", id, sizeOf(firstLong+id))) }
	wide := func() *mt.Node { return mt.Reference("K integer, P", "0,"+strings.Repeat("w", longBytes)) }
	anyKey := model.Lookup{On: []model.LookupCondition{{Reference: "R_K", Op: model.LessOrEqual, Input: "K"}}}
	wideLength := func(id int) string { return onlyIf(sizeOf(id) > 99, fmt.Sprintf("%d,%d", id, longBytes)) }
	for name, c := range map[string]struct {
		nodes []*mt.Node
		row   func(id int) string
	}{
		"on the way to a result": {
			mt.Chain(mt.Expression("L integer = LENGTH(UPPER("+padded+"))"), mt.Target("ID, L")), sizes,
		},
		"results, on branches that meet again": {
			mt.Chain(mt.Expression("P = "+padded), length(),
				mt.Expression("Q = LPAD('z', N / 2)", "M integer = N").Named("OTHER").From("SRC"),
				mt.Expression("S integer = L + M - N + SIGN(LENGTH(Q)) - 1").Named("BOTH").From("SRC", "LEN", "OTHER"),
				mt.Target("ID, S")),
			sizes,
		},
		"with a variable, a running function and rows that fail": {
			mt.Chain(mt.Expression("V integer := V + 1", "C integer = CUME(1)", "P = "+padded,
				"W integer = V + 0 / (ID % 3)"),
				length(), mt.Target("ID, L, C, W")),
			func(id int) string { return onlyIf(id%3 > 0, fmt.Sprintf("%s,%d,%[2]d", sizes(id), id-id/3)) },
		},
		"a filter": {mt.Chain(mt.Filter("LENGTH("+padded+") > 99"), mt.Target("ID")), ifLong},
		"a transaction control": {
			mt.Chain(mt.TransactionControl("IIF(LENGTH("+padded+") > 99, TC_COMMIT_AFTER, TC_ROLLBACK_AFTER)"),
				mt.Target("ID")),
			ifLong,
		},
		"a constant": {
			mt.Chain(mt.Expression(fmt.Sprintf("P = IIF(N > 99, RPAD('x', %d), NULL)", longBytes)),
				length(), mt.Filter("L > 0"), mt.Target("ID, L")),
			wideLength,
		},
		"a default": {
			mt.Chain(mt.Filter("N > 99"), mt.Expression("P = NULL"),
				mt.Expression(fmt.Sprintf("P; default RPAD('x', %d)", longBytes), "L integer = LENGTH(P)").Named("LEN"),
				mt.Target("ID, L")),
			wideLength,
		},
		"a lookup": {
			mt.Chain(mt.Filter("N > 99"), wide(), mt.Lookup("REF", anyKey).From("FIL"),
				mt.Expression("L integer = LENGTH(R_P)"), mt.Target("ID, L")),
			wideLength,
		},
		"groups whose text grows": {
			mt.Chain(mt.Aggregator(mt.By("K"), "L integer = LENGTH(MAX("+padded+"))"), mt.Target("K, L")), longestOfKey,
		},
		"the results of groups": {
			mt.Chain(mt.Aggregator(mt.By("K"), "P = RPAD('x', MAX(N))"), length(), mt.Target("K, L")), longestOfKey,
		},
		"a transformer": {
			mt.Chain(mt.Transformer(model.Transformer{
				Outputs: mt.Out("", "ID integer = in.ID", "P = Space(in.N - 1) : 'x'"),
			}), length(), mt.Target("ID, L")),
			sizes,
		},
		"one row's loop": {
			mt.Chain(mt.Transformer(model.Transformer{
				Loop: &model.Loop{While: fmt.Sprint("in.ID = 0 And @ITERATION <= ", longRows)},
				Outputs: mt.Out("", fmt.Sprintf("ID integer = @ITERATION + %d", firstLong-1),
					fmt.Sprintf("P = Str('x', %d + in.ID)", longBytes)),
			}), length(), mt.Target("ID, L")),
			wideLength,
		},
	} {
		t.Run(name, func(t *testing.T) {
			job := sizedJob(t, c.nodes...)
			peak := peakLiveBytes(func() { job.Run() })
			assert.Equal(t, sizedLines(c.row), job.Rows("out.csv"))
			assert.Less(t, peak>>20, 100, "MiB")
		})
	}
}

func TestGroupsWhoseTextGrowsGiveTheSameInAnyMemory(t *testing.T) {
	job := sizedJob(t, mt.Expression("P = IIF(ID % 5 = 0, NULL, RPAD(ID, MOD(N, 3000), 'y'))"),
		mt.Aggregator(mt.By("K"), "A = MD5(MIN(P))", "B = MD5(MAX(P))", "C = MD5(FIRST(P))", "D = MD5(P)",
			"E = COUNT(P)", "F = STDDEV(N)", "G = SUM(IIF(K = 7 AND ID < 900, 9223372036854775807, 1))"),
		mt.Target("K, A, B, C, D, E, F, G"))
	job.Memory = 0
	want, rejected := job.Output(), job.Rejected()
	for _, job.Memory = range []int64{100 << 10, 600 << 10} {
		require.Positive(t, job.Run().Spilled)
		assert.Equal(t, want, job.Rows("out.csv"))
		assert.Equal(t, rejected, job.Rejected())
	}
}

func TestAPreviewOfLargeValuesHasEachRowOnce(t *testing.T) {
	job := mt.New(t, mt.Source("ID integer", "1 2 0 3 4 5"), mt.Expression("P = RPAD('x', 900000 + ID)", "Q = 1 / ID"),
		mt.Expression("L integer = LENGTH(P)").Named("LEN"), mt.Target("L, Q")).Rejecting()
	for _, name := range []string{"EXP", "LEN", "TGT"} {
		assert.EqualValues(t, 5, job.Preview(10)[name].Outputs[0].Passed, name)
	}
}

// Each of these would take many minutes to end by itself, within its first batch.
func TestSlowExpressionsEndWhenCancelled(t *testing.T) {
	for name, node := range map[string]*mt.Node{
		"backtracking": mt.Expression(`O = REG_MATCH(RPAD(ID, 23, '1'), '(\d+)+\1(?!\d*$)')`),
		"many matches": mt.Expression(`O = REG_REPLACE(RPAD('a', 1000000 + ID, 'a'), 'a*b|a', '')`),
		"huge text": mt.Expression("O = LENGTH(" + strings.Repeat("UPPER(", 300) +
			"RPAD(ID, 7000000, 'é')" + strings.Repeat(")", 301)),
		"MatchField": mt.Transformer(model.Transformer{
			Outputs: mt.Out("", `O = MatchField(Str(in.ID, 500000), "0X0X0X1A", 2)`),
		}),
		"a loop": mt.Transformer(model.Transformer{
			Loop:    &model.Loop{While: "@ITERATION < 9000"},
			Outputs: mt.Out("", "O = Len(UpCase(Space(9000000 + in.ID)))"),
		}),
	} {
		job := sizedJob(t, node, mt.Target("O"))
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err := runtime.Run(ctx, job.Mapping, runtime.RunOptions{Options: job.Options})
		cancel()
		assert.ErrorIs(t, err, context.DeadlineExceeded, name)
	}
}
