package datastage_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/value"
)

// cases has expressions over the ports of [exprtest], each with what to expect of it.
type cases = map[string]string

func evaluate(t *testing.T, text string) string {
	return exprtest.Evaluate(t, datastage.Language, text)
}

func gives(t *testing.T, want cases) { exprtest.AssertValues(t, datastage.Language, want) }

// fails checks that each expression is a row error whose message has the words.
func fails(t *testing.T, want cases) {
	for text, words := range want {
		got := evaluate(t, text)
		_, reason, failed := strings.Cut(got, "] ")
		assert.True(t, failed, "%s gives %s", text, got)
		assert.Contains(t, reason, words, text)
	}
}

func parseType(tb testing.TB, text string) model.Type {
	parsed, err := model.ParseType(text)
	require.NoError(tb, err)
	return parsed
}

func evaluateInto(t *testing.T, text, port string) string {
	portType := parseType(t, port)
	program, problems := exprtest.Compile(datastage.Language, text, portType)
	require.Empty(t, problems, text)
	result := value.NewColumn(portType.Base, 3)
	require.Empty(t, program.Assign(result, exprtest.Frame(t), value.Selection{1}), text)
	return result.Format(1)
}

// prepare compiles an expression that reads the port X, and returns it with a frame that has the fields in X.
func prepare(tb testing.TB, text, port string, fields ...string) (*expr.Program, *expr.Frame) {
	input := model.Port{Name: "X", Type: parseType(tb, port)}
	outline := model.OutlineOf(&model.Node{
		Name:     "EXP",
		Dialect:  datastage.Language.Dialect,
		Settings: &model.Expression{},
		Ports:    []model.Port{input, {Name: "O", Role: model.Output, Expr: text}},
	})
	program, problems := expr.Compile(outline.Formulas[0],
		expr.Scope{Language: datastage.Language, Mapping: &model.Mapping{}}, model.Type{})
	require.Empty(tb, append(problems, outline.Problems...), text)
	parse := value.NewParser(input.Type)
	column := value.NewColumn(input.Type.Base, len(fields))
	for row, field := range fields {
		require.NoError(tb, parse(column, row, []byte(field)))
	}
	return program, &expr.Frame{Rows: len(fields), Columns: []*value.Column{column}}
}

// evaluateOn gives each row's value, which is NULL where it fails.
func evaluateOn(t *testing.T, text, port string, fields ...string) []string {
	program, frame := prepare(t, text, port, fields...)
	result := value.NewColumn(model.String, frame.Rows)
	program.Assign(result, frame, value.All(frame.Rows))
	values := make([]string, frame.Rows)
	for row := range values {
		values[row] = result.Format(row)
	}
	return values
}

func TestSettingsMayChangeFromRowToRow(t *testing.T) {
	assert.Equal(t, []string{"2024", "03", "NULL", "2024"},
		evaluateOn(t, `DateToString("2024-03-05", X)`, "string", "%yyyy", "%mm", "%q", "%yyyy"))
	assert.Equal(t, []string{"1bc", "a1c", "21c"}, evaluateOn(t, `Convert(X, "12", "abc")`, "string", "a", "b", "ba"))
	assert.Equal(t, []string{"1", "0", "NULL"},
		evaluateOn(t, `IsValid(X, "1200", "%hh%nn")`, "string", "time", "int8", "date"))
}

func TestWrongConstantsAreRefusedWhenChecking(t *testing.T) {
	for text, words := range (cases{
		`StringToDate(S, "YYYY-MM-DD")`:   "has no tag",
		`StringToDate(S, "%yyyy-%mm")`:    "complete date",
		`TimeToString(CLOCK, "%hh:%mm")`:  "minutes are %nn",
		`DateToDecimal(DAY, "%yyyy-%mm")`: "only digits",
		`DecimalToDecimal(D, "up")`:       `"up" is not a rounding mode: use "trunc_zero", `,
		`Trim(S, " ", "X")`:               "not an option of Trim",
		`Compare(S, S, "C")`:              "not an alignment",
		`IsValid("int7", S)`:              "not a type",
		`IsValid("date", S, "%yyyy")`:     "complete date",
		`WeekdayFromDate(DAY, "Mo")`:      "not a day",
		`DecimalToString(D, "zero")`:      "not an option",
		`RegexMatch(S, "a)(b")`:           "not a regular expression",
		`SetBit(1, "64", 1)`:              "from 1 to 63",
		`Conversion(S, "MX", "E")`:        "not a mode",

		"GetEnvironment(S)": "declare a parameter",
		"length(S)":         "length is from Informatica: write Len(text)",
		"NVL(S, 1)":         "NullToValue",
		"@NULL":             "SetNull()",
		"N Or N And D":      "add parentheses",
		"S Matches '3A'":    "RegexMatch",
		"N % 2":             "Mod(",
	}) {
		_, problems := exprtest.Compile(datastage.Language, text, model.Type{})
		if assert.Len(t, problems, 1, text) {
			assert.Contains(t, problems[0].Message, words, text)
		}
	}
}

func TestANullSettingIsNotRefused(t *testing.T) {
	gives(t, cases{
		"StringToDate(S, SetNull())":       "NULL",
		"Trim(S, S, SetNull())":            "NULL",
		"IsValid(SetNull(), S, SetNull())": "NULL",
	})
}

func TestTheRun(t *testing.T) {
	gives(t, cases{"DSStageName": "EXP", "IsValidTimestamp(DSJobStartDate : ' ' : DSJobStartTime)": "1"})
	fails(t, cases{"ForceError(S)": "São Paulo", "ForceError(NOTEXT)": "ForceError was called"})
}
