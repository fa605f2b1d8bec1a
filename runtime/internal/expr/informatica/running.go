package informatica

import (
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// maxWindow bounds a moving window, which is added up afresh for each row so that doubles do not drift.
const maxWindow = 10_000

const skippedRowsInWindow = "A NULL takes a place in the window but adds nothing. " +
	"A row that does not pass the filter is not in the window, and repeats the previous result."

var runningFunctions = []*expr.Function{
	{
		Name: "CUME",
		Summary: "Returns the total of number over the rows so far, skipping NULLs and the rows " +
			"where filter is not true. " +
			"The result is NULL until the first row is added.",
		Signatures: []expr.Signature{
			{Params: runningParams(model.Decimal), Code: decimals.cume},
			{Params: runningParams(model.Double), Code: doubles.cume},
		},
		Examples: []expr.Example{
			{Expr: "CUME(2.5)", Want: "2.5, 5.0, 7.5"},
			{Expr: "CUME(1, FALSE)", Want: "NULL, NULL, NULL"},
		},
		Traits:      expr.Running,
		Unconfirmed: "A row that does not pass the filter repeats the previous total.",
	},
	{
		Name: "MOVINGSUM",
		Summary: "Returns the sum of number over the given number of most recent rows. " +
			"The result is NULL until there have been that many rows.",
		Signatures: []expr.Signature{
			{Params: runningParams(model.Decimal, expr.Whole("rows")), Code: decimals.moving(false)},
			{Params: runningParams(model.Double, expr.Whole("rows")), Code: doubles.moving(false)},
		},
		Examples:    []expr.Example{{Expr: "MOVINGSUM(5, 2)", Want: "NULL, 10, 10"}},
		Traits:      expr.Running,
		Unconfirmed: skippedRowsInWindow,
	},
	{
		Name: "MOVINGAVG",
		Summary: "Returns the average of number over the given number of most recent rows. " +
			"The result is NULL until there have been that many rows.",
		Signatures: []expr.Signature{
			{Params: runningParams(model.Decimal, expr.Whole("rows")), Code: decimals.moving(true)},
			{Params: runningParams(model.Double, expr.Whole("rows")), Code: doubles.moving(true)},
		},
		Examples:    []expr.Example{{Expr: "MOVINGAVG(5, 3)", Want: "NULL, NULL, 5"}},
		Traits:      expr.Running,
		Unconfirmed: skippedRowsInWindow,
	},
}

func runningParams(base model.Base, more ...expr.Param) []expr.Param {
	return append(append([]expr.Param{expr.Of(base, "number")}, more...), filterParam)
}

// adder is the arithmetic that running values need, for one type of number.
type adder[N value.Decimal | float64] struct {
	base   model.Base
	get    func(*value.Column, int) N
	set    func(*value.Column, int, N) error
	add    func(a, b N) (N, error)
	divide func(sum N, count int) (N, error)
}

var (
	decimals = adder[value.Decimal]{
		base: model.Decimal, get: (*value.Column).Decimal, add: value.Decimal.Add,
		set: func(out *value.Column, row int, number value.Decimal) error {
			out.SetDecimal(row, number)
			return nil
		},
		divide: func(sum value.Decimal, count int) (value.Decimal, error) {
			return sum.Div(value.DecimalFromInt(int64(count)))
		},
	}
	doubles = adder[float64]{
		base: model.Double, get: (*value.Column).Float, set: expr.SetFinite,
		add:    func(a, b float64) (float64, error) { return a + b, nil },
		divide: func(sum float64, count int) (float64, error) { return sum / float64(count), nil },
	}
)

// passes reports whether a row passes the filter, which is the argument at that index if there is one.
func passes(args []*value.Column, filter, row int) bool {
	return len(args) <= filter || expr.IsTrue(args[filter], row)
}

func (a adder[N]) cume(call *expr.Call) (*expr.Node, error) {
	totals := expr.NewHistory[N](call, 1)
	return call.Lenient(a.base, func(out *value.Column, args []*value.Column, row int) error {
		total, started := totals.Back(1)
		if args[0].IsNull(row) || !passes(args, 1, row) {
			out.SetNull(row)
			if !started {
				return nil
			}
			return a.set(out, row, total)
		}
		total, err := a.add(total, a.get(args[0], row))
		if err == nil {
			err = a.set(out, row, total)
		}
		if err == nil {
			totals.Add(row, total)
		}
		return err
	}), nil
}

func (a adder[N]) moving(average bool) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		size, err := windowSize(call)
		if err != nil {
			return nil, err
		}
		window := expr.NewHistory[slot[N]](call, size)
		return call.Lenient(a.base, func(out *value.Column, args []*value.Column, row int) error {
			if passes(args, 2, row) {
				var entry slot[N]
				if !args[0].IsNull(row) {
					entry = slot[N]{a.get(args[0], row), true}
				}
				window.Add(row, entry)
			}
			sum, count, err := a.total(window, size)
			if average && count > 0 && err == nil {
				sum, err = a.divide(sum, count)
			}
			out.SetNull(row)
			if count == 0 || err != nil {
				return err
			}
			return a.set(out, row, sum)
		}), nil
	}
}

// slot is one row's place in a window.
type slot[N value.Decimal | float64] struct {
	number  N
	present bool
}

// total adds up the numbers in a window. It finds none until the window is full.
func (a adder[N]) total(window *expr.History[slot[N]], size int) (sum N, count int, err error) {
	for back := size; back > 0 && err == nil; back-- {
		entry, full := window.Back(back)
		if !full {
			break
		}
		if entry.present {
			sum, err = a.add(sum, entry.number)
			count++
		}
	}
	return sum, count, err
}

func windowSize(call *expr.Call) (int, error) {
	rows := call.Args[1].Constant
	switch {
	case rows == nil:
		return 0, errors.New("the number of rows must be the same for every row, such as 5 or a parameter")
	case rows.IsNull(0) && call.Args[1].Base != model.Null:
		return 1, nil // a parameter that has no default, which a run will demand
	case rows.IsNull(0) || rows.Int(0) < 1 || rows.Int(0) > maxWindow:
		return 0, fmt.Errorf("the number of rows must be between 1 and %d", maxWindow)
	}
	return int(rows.Int(0)), nil
}
