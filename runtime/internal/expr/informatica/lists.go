package informatica

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	caseFlagRule = " If the items are text and the last argument is a number, that number is the case flag: " +
		"0 ignores letter case."
	caseFlagUnconfirmed = "Without the case flag, letter case matters. A NULL flag acts as 0."
)

var listFunctions = []*expr.Function{
	{
		Name:    "IN",
		Summary: "Tells whether value equals one of the items. If value is NULL, the result is NULL." + caseFlagRule,
		Signatures: expr.Takes(
			search(func(position int) int { return min(position, 1) }),
			expr.Any("value"),
			expr.Any("item").Repeated(),
		),
		Examples: []expr.Example{
			{Expr: "IN(7, 5, 7, 9)", Want: "1"},
			{Expr: "IN('ca', 'CA', 'NY')", Want: "0"},
			{Expr: "IN('ca', 'CA', 'NY', 0)", Want: "1"},
		},
		Unconfirmed: caseFlagUnconfirmed + " An item that is NULL matches nothing.",
	},
	{
		Name: "INDEXOF",
		Summary: "Returns the position of the first item that equals value, or 0. " +
			"If value is NULL, the result is NULL." + caseFlagRule,
		Signatures: expr.Takes(
			search(func(position int) int { return position }),
			expr.Any("value"),
			expr.Any("item").Repeated(),
		),
		Examples: []expr.Example{
			{Expr: "INDEXOF('M', 'S', 'M', 'L')", Want: "2"},
			{Expr: "INDEXOF('XL', 'S', 'M', 'L')", Want: "0"},
		},
		Unconfirmed: caseFlagUnconfirmed + " An item that is NULL matches nothing.",
	},
	{
		Name:       "CHOOSE",
		Summary:    "Returns the item at a position, counted from 1.",
		Signatures: expr.Takes(choose, expr.Whole("position"), expr.Any("item").Repeated()),
		Examples: []expr.Example{
			{Expr: "CHOOSE(2, 'S', 'M', 'L')", Want: "M"},
			{Expr: "CHOOSE(4, 'S', 'M', 'L')", Want: "NULL"},
		},
		Unconfirmed: "A position that has no item returns NULL.",
	},
	{
		Name:       "GREATEST",
		Summary:    "Returns the largest number, the latest date or the text that sorts last." + caseFlagRule,
		Signatures: expr.Takes(extreme(1), expr.Any("item").Repeated()),
		Examples: []expr.Example{
			{Expr: "GREATEST(3, 10.5, 7)", Want: "10.5"},
			{Expr: "GREATEST('a', 'B', 0)", Want: "B"},
		},
		Unconfirmed: caseFlagUnconfirmed + " Any item that is NULL makes the result NULL.",
	},
	{
		Name:        "LEAST",
		Summary:     "Returns the smallest number, the earliest date or the text that sorts first." + caseFlagRule,
		Signatures:  expr.Takes(extreme(-1), expr.Any("item").Repeated()),
		Examples:    []expr.Example{{Expr: "LEAST(3, 10.5, 7)", Want: "3"}, {Expr: "LEAST(3, NULL)", Want: "NULL"}},
		Unconfirmed: caseFlagUnconfirmed + " Any item that is NULL makes the result NULL.",
	},
}

// list is a call's arguments as values of one type, with perhaps a flag for letter case after them.
type list struct {
	base    model.Base
	length  int
	compare func(a *value.Column, i int, b *value.Column, j int) int
}

func listOf(call *expr.Call) (list, error) {
	items := call.Args
	last := len(items) - 1
	isText := func(n *expr.Node) bool { return n.Base == model.String }
	isOther := func(n *expr.Node) bool { return n.Base != model.String && n.Base != model.Null }
	if last >= 2 && items[last].Base.IsNumber() && slices.ContainsFunc(items[:last], isText) &&
		!slices.ContainsFunc(items[:last], isOther) {
		items = items[:last]
	}
	base, err := call.Unify(items)
	return list{base, len(items), value.Comparer(base)}, err
}

// order compares two of the items, neither of them NULL.
func (l list) order(args []*value.Column, a, b, row int) int {
	if l.length < len(args) && !expr.IsTrue(args[l.length], row) {
		return value.CompareFolded(args[a].Text(row), args[b].Text(row))
	}
	return l.compare(args[a], row, args[b], row)
}

// search is the code of a function that answers with something of the position of its first argument among the rest.
func search(answer func(position int) int) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		items, err := listOf(call)
		if err != nil {
			return nil, err
		}
		return call.Lenient(model.Integer, func(out *value.Column, args []*value.Column, row int) error {
			out.SetNull(row)
			if args[0].IsNull(row) {
				return nil
			}
			found := 0
			for i := 1; i < items.length && found == 0; i++ {
				if !args[i].IsNull(row) && items.order(args, 0, i, row) == 0 {
					found = i
				}
			}
			out.SetInt(row, int64(answer(found)))
			return nil
		}), nil
	}
}

// extreme is the code of a function that gives the first item that no other passes in a direction, 1 or -1.
func extreme(direction int) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		items, err := listOf(call)
		if err != nil {
			return nil, err
		}
		return call.Lenient(items.base, func(out *value.Column, args []*value.Column, row int) error {
			best := 0
			for i := range items.length {
				if args[i].IsNull(row) {
					out.SetNull(row)
					return nil
				}
				if items.order(args, i, best, row) == direction {
					best = i
				}
			}
			out.Copy(row, args[best], row)
			return nil
		}), nil
	}
}

func choose(call *expr.Call) (*expr.Node, error) {
	items := call.Args[1:]
	positions := make([]*expr.Node, len(items))
	for i := range positions {
		positions[i] = expr.WholeLiteral(int64(i + 1))
	}
	tests, err := call.Matches(call.Args[0], positions)
	if err != nil {
		return nil, err
	}
	return call.Choose(tests, append(slices.Clone(items), expr.Null(model.Null)))
}
