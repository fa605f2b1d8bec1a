package informatica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/value"
)

var commonCalls = []string{
	"TO_DECIMAL(DIGITS, 2)",
	"TO_DECIMAL(F, 2)",
	"TO_INTEGER(DIGITS, TRUE)",
	"TO_CHAR(D)",
	"TO_CHAR(F)",
	"TO_CHAR(AT, 'MM/DD/YYYY')",
	"LPAD(N, 8, '0')",
	"LTRIM(RTRIM(S))",
	"LTRIM(S, S)",
	"IS_NUMBER(S)",
	"IS_NUMBER(DIGITS)",
	"IS_SPACES(S)",
	"ABS(D)",
	"IS_DATE(S, 'MM/DD/YYYY')",
	"IS_DATE(DIGITS || '/31/2024')",
	"TO_DATE(DIGITS || '/31/2024', 'MM/DD/YYYY')",
	"ROUND(D, 1)",
	"ROUND(F, 1)",
	"ADD_TO_DATE(AT, 'MM', N)",
	"IN(S, 'a', 'b')",
	"REPLACESTR(0, S, 'o', 'u')",
	"MD5(S)",
}

const batchRows = 1024

// fullFrame repeats the test row. It is indexed like [exprtest.Frame].
func fullFrame(tb testing.TB) *expr.Frame {
	frame := &expr.Frame{Rows: batchRows}
	for _, sample := range exprtest.Frame(tb).Columns {
		column := value.NewColumn(sample.Base(), batchRows)
		for row := range batchRows {
			column.Copy(row, sample, 1)
		}
		frame.Columns = append(frame.Columns, column)
	}
	return frame
}

// evaluator returns a function that computes a batch, once it has shown that no row fails.
func evaluator(tb testing.TB, text string) func() {
	program, frame := compile(tb, text), fullFrame(tb)
	result := value.NewColumn(model.String, batchRows)
	require.Empty(tb, program.Assign(result, frame, value.All(batchRows)), text)
	return func() {
		result.Recycle(batchRows)
		program.Assign(result, frame, value.All(batchRows))
	}
}

func TestCommonCallsDoNotAllocate(t *testing.T) {
	for _, text := range commonCalls {
		assert.Zero(t, testing.AllocsPerRun(3, evaluator(t, text)), text)
	}
}

func BenchmarkCommonCalls(b *testing.B) {
	for _, text := range commonCalls {
		b.Run(text, func(b *testing.B) {
			evaluate := evaluator(b, text)
			b.ReportAllocs()
			for b.Loop() {
				evaluate()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*batchRows), "ns/row")
		})
	}
}
