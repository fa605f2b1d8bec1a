package datastage_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// common has everyday derivations, with the type and value of the port X that they read.
var common = []struct{ name, text, port, field string }{
	{"trim", `Trim(X) : Trim(X, "a", "B") : TrimB(X) : CompactWhiteSpace(X) : StripWhiteSpace(X)`, "string",
		"a  São   Paulo a"},
	{"fields", `Field(X, ",", 2) : DCount(X, ",") : FieldStore(X, ",", 2, 1, "x") : Left(X, 2) : X[2, 3]`, "string",
		"red,green,blue"},
	{"search", `Index(X, "ee", 1) + Count(X, "re") + Compare(X, "red", "R") + Alpha(X) + Num(X)`, "string",
		"red,green,blue"},
	{"build", `Change(X, "e", "ee") : Convert("rg", "R", X) : PadString(X, "0", 5) : Space(Len(X)) : DQuote(X)`,
		"string", "red,green,blue"},
	{"null", `NullToEmpty(X) : NullToValue(X, "none")`, "string", "red"},
	{"read date", `StringToDate(X, "%dd-%mmm-%yyyy")`, "string", "05-Mar-2024"},
	{"changing format", `DateToString("2024-03-05", X)`, "string", "%dd/%mm/%yyyy"},
	{"invalid", `IsValid("date", X) + IsValid("int32", X) + IsValid("decimal", X)`, "string", "unknown"},
	{"valid", `IsValid("int32", X) + Num(X) + StringToDecimal(X, "ceil")`, "string", "1234"},
	{
		"dates",
		`TimestampToString(TimestampOffsetBySeconds(X, 1.5)) : DateOffsetByComponents(X, 0, 1, 0) : WeekdayFromDate(X)`,
		"datetime",
		"2024-03-05 19:05:30",
	},
	{"decimals", `DecimalToString(X) : DateToDecimal(DecimalToDate(X)) : Floor(Abs(X)) : Mod(X, 7) : AsInteger(X)`,
		"decimal(10,2)", "202403.05"},
}

// batchOf returns a function that evaluates a derivation over a batch whose rows all have the field.
func batchOf(tb testing.TB, text, port, field string) func() {
	program, frame := prepare(tb, text, port, slices.Repeat([]string{field}, value.BatchRows)...)
	result := value.NewColumn(model.String, frame.Rows)
	require.Empty(tb, program.Assign(result, frame, value.All(frame.Rows)))
	return func() {
		result.Recycle(frame.Rows)
		program.Assign(result, frame, value.All(frame.Rows))
	}
}

func TestCommonFunctionsDoNotAllocate(t *testing.T) {
	for _, c := range common {
		assert.Zero(t, testing.AllocsPerRun(2, batchOf(t, c.text, c.port, c.field)), c.name)
	}
}

func BenchmarkCommonFunctions(b *testing.B) {
	for _, c := range common {
		b.Run(c.name, func(b *testing.B) {
			run := batchOf(b, c.text, c.port, c.field)
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*value.BatchRows), "ns/row")
		})
	}
}
