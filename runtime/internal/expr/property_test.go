package expr_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// awkward has the values that the ports of each type take, besides NULL. The texts include formats, units and flags.
var awkward = map[model.Base][]string{
	model.String: {
		"", " ", "a", "abc abc", "  São\tPaulo ", "日本語", "12", "-0.50", "1e3", "a,b,,c", ",",
		"(a|b)+", "$1", "L", "B", "2,4",
		"2024-02-29", "2024-02-29 23:59:59", "12:30:00", "02/29/2024", "YYYY-MM-DD", "MM", "DD", "HH24", "NS", "J",
		"%yyyy-%mm-%dd", "%hh:%nn:%ss", "%yyyy%mm%dd", "ceil", "round_inf", "Mon", "int8", "decimal", "suppress_zero",
	},
	model.Integer:  {"0", "1", "2", "3", "-1", "-7", "16", "31", "2024", "2147483647", "-2147483648"},
	model.Bigint:   {"0", "1", "-2", "12", "20240229", "9223372036854775807", "-9223372036854775808"},
	model.Decimal:  {"0", "2.50", "-0.5", "1234.5678", strings.Repeat("9", 38), "-0." + strings.Repeat("0", 37) + "1"},
	model.Double:   {"0", "0.05", "-1.5", "3", "1e308", "-1e308", "5e-324", "1e19"},
	model.Date:     {"0001-01-01", "2024-02-29", "1999-12-31", "9999-12-31"},
	model.Time:     {"00:00:00", "12:30:00.5", "23:59:59.999999999"},
	model.Datetime: {"0001-01-01 00:00:00", "2024-01-31 12:00:00", "9999-12-31 23:59:59.999999999"},
}

const portsOfEachType, awkwardRows = 3, 48

// playground is an expression node with a few ports of each type, full of awkward values.
type playground struct {
	language *expr.Language
	random   *rand.Rand
	ports    []model.Port
	columns  []*value.Column
}

func newPlayground(tb testing.TB, language *expr.Language, seed uint64) *playground {
	p := &playground{language: language, random: rand.New(rand.NewPCG(seed, 0))}
	for _, base := range model.PortBases() {
		parse := value.NewParser(model.Type{Base: base})
		for n := range portsOfEachType {
			column := value.NewColumn(base, awkwardRows)
			for row := range awkwardRows {
				if text := pick(p, awkward[base]); p.random.IntN(12) > 0 {
					require.NoError(tb, parse(column, row, []byte(text)))
				}
			}
			p.ports = append(p.ports, model.Port{Name: fmt.Sprint(base.String(), n), Type: model.Type{Base: base}})
			p.columns = append(p.columns, column)
		}
	}
	return p
}

func pick[T any](p *playground, from []T) T { return from[p.random.IntN(len(from))] }

// compile returns nil for an expression with an error.
func (p *playground) compile(text string) *expr.Program {
	node := &model.Node{Name: "EXP", Dialect: p.language.Dialect, Settings: &model.Expression{}}
	node.Ports = append(slices.Clone(p.ports), model.Port{Name: "O", Role: model.Output, Expr: text})
	outline := model.OutlineOf(node)
	if len(outline.Formulas) == 0 || outline.Formulas[0].Tree == nil {
		return nil
	}
	scope := expr.Scope{
		Language: p.language,
		Mapping:  &model.Mapping{},
		Started:  time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC),
	}
	program, problems := expr.Compile(outline.Formulas[0], scope, model.Type{})
	if slices.ContainsFunc(problems, func(problem model.Problem) bool { return problem.Severity == model.Error }) {
		return nil
	}
	return program
}

// call writes a call of the function, whose arguments are ports, literals and perhaps other calls.
func (p *playground) call(function *expr.Function, depth int) string {
	signature := pick(p, function.Signatures)
	count := p.random.IntN(len(signature.Params) + 3)
	for !signature.Takes(count) {
		count = p.random.IntN(len(signature.Params) + 3)
	}
	args := make([]string, count)
	for i := range args {
		args[i] = p.argument(signature.Param(i), depth)
	}
	return function.Name + "(" + strings.Join(args, ", ") + ")"
}

func (p *playground) argument(param expr.Param, depth int) string {
	if depth > 0 && p.random.IntN(3) == 0 {
		nested := p.call(pick(p, p.language.Functions()), depth-1)
		if program := p.compile(nested); program != nil && param.Accepts(program.Base()) {
			return nested
		}
	}
	port := pick(p, slices.DeleteFunc(slices.Clone(p.ports), func(port model.Port) bool {
		return !param.Accepts(port.Type.Base)
	}))
	switch base := port.Type.Base; {
	case p.random.IntN(3) > 0 || base.IsTemporal():
		return port.Name
	case base == model.String:
		return "'" + pick(p, awkward[base]) + "'"
	default:
		return pick(p, awkward[base])
	}
}

// outcomes evaluates the rows in runs of a size, and returns each row's value or error.
func (p *playground) outcomes(program *expr.Program, size int) []string {
	result := value.NewColumn(model.String, awkwardRows)
	frame := &expr.Frame{Rows: awkwardRows, Columns: p.columns}
	outcomes := make([]string, awkwardRows)
	for rows := range slices.Chunk(value.All(awkwardRows), size) {
		faults := program.Assign(result, frame, rows)
		for _, row := range rows {
			outcomes[row] = result.Format(row)
		}
		for _, fault := range faults {
			outcomes[fault.Row] = fmt.Sprintf("%v at %v", fault.Err, fault.Span)
		}
	}
	return outcomes
}

// check reports whether the text is an expression that could be run.
func (p *playground) check(t *testing.T, text string) bool {
	program := p.compile(text)
	if program == nil {
		return false
	}
	var together []string
	require.NotPanics(t, func() { together = p.outcomes(program, awkwardRows) }, text)
	require.True(t, utf8.ValidString(strings.Join(together, " ")), text)
	if !program.Traits.Has(expr.Volatile) {
		require.Equal(t, together, p.outcomes(p.compile(text), 1), text)
	}
	return true
}

func TestABatchEqualsItsRowsOneByOne(t *testing.T) {
	for _, language := range languages {
		p := newPlayground(t, language, 1)
		require.True(t, p.check(t, "integer0 + decimal1 / double2"), "the ports must be readable")
		for _, function := range language.Functions() {
			if function.Traits.Has(expr.Stateful | expr.Aggregates | expr.Sets) {
				continue // These need a node around them, and are tested with it.
			}
			ran := 0
			for try := 0; try < 500 && ran < 12; try++ {
				if p.check(t, p.call(function, 2)) {
					ran++
				}
			}
			require.Positive(t, ran, "no call of %s compiled", function.Name)
		}
	}
}

// FuzzEvaluate takes any text as far as it will go, in either dialect.
func FuzzEvaluate(f *testing.F) {
	var playgrounds []*playground
	for _, language := range languages {
		p := newPlayground(f, language, 2)
		playgrounds = append(playgrounds, p)
		for _, function := range language.Functions() {
			f.Add(p.call(function, 1))
		}
	}
	f.Add("IF integer0 > 1 AND NOT double1 THEN string0[2, bigint1] : -decimal2 ELSE date0")
	f.Add("string0 || integer1 % bigint0 * 2.5 / double0 <= string1 OR datetime0 <> date1")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range playgrounds {
			p.check(t, text)
		}
	})
}
