package informatica

import (
	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var specialFunctions = []*expr.Function{
	{
		Name: "IIF",
		Summary: "Returns the second argument if the condition is true, and the third if it is false or NULL. " +
			"Without a third argument, the default is 0 for a number, empty text for a string and NULL for a date.",
		Signatures: expr.Takes(iif, expr.Condition("condition"), expr.Any("then"), expr.Any("else").Optional()),
		Examples: []expr.Example{
			{Expr: "IIF(2 > 1, 'yes', 'no')", Want: "yes"},
			{Expr: "IIF(NULL, 'yes', 'no')", Want: "no"},
			{Expr: "IIF(FALSE, 5)", Want: "0"},
		},
	},
	{
		Name: "DECODE",
		Summary: "Finds the first search value that equals value, and returns the result after it. " +
			"NULL equals NULL here. An extra last argument is the default result. Without one, the default is NULL.",
		Signatures: expr.Takes(decode,
			expr.Any("value"), expr.Any("search"), expr.Any("result"), expr.Any("more").Optional().Repeated()),
		Examples: []expr.Example{
			{Expr: "DECODE(2, 1, 'one', 2, 'two', 'many')", Want: "two"},
			{Expr: "DECODE(TRUE, 5 < 3, 'low', 'high')", Want: "high"},
			{Expr: "DECODE(3, 1, 'one')", Want: "NULL"},
		},
		Unconfirmed: "A NULL value matches a NULL search value.",
	},
	{
		Name:    "ERROR",
		Summary: "Sends the row to the rejects file with this reason, and the run continues.",
		Signatures: expr.Takes(
			raise(func(reason string) error { return &expr.Rejection{Reason: reason} }),
			expr.Text("reason"),
		),
		Examples: []expr.Example{{Expr: "IIF(5 < 0, ERROR('negative amount'), 5)", Want: "5"}},
		Traits:   expr.HasEffect,
		Differs:  "PowerCenter drops the row and writes the reason only to its log.",
	},
	{
		Name:    "ABORT",
		Summary: "Stops the run with this reason. No target is changed.",
		Signatures: expr.Takes(
			raise(func(reason string) error { return &expr.Abort{Reason: reason} }),
			expr.Text("reason"),
		),
		Examples: []expr.Example{{Expr: "IIF(ISNULL('A1'), ABORT('no key'), 'A1')", Want: "A1"}},
		Traits:   expr.HasEffect,
		Differs:  "PowerCenter keeps the rows that it had already committed.",
	},
}

func iif(call *expr.Call) (*expr.Node, error) {
	then := call.Args[1]
	otherwise := expr.Null(then.Base)
	switch {
	case len(call.Args) > 2:
		otherwise = call.Args[2]
	case then.Base.IsNumber() || then.Base == model.String:
		zero := "0"
		if then.Base == model.String {
			zero = "empty text"
		}
		call.Warn("this IIF has no else, so it returns " + zero + ", not NULL, when its condition is not true")
		otherwise = expr.Zero(then.Base)
	}
	return call.Choose(call.Args[:1], []*expr.Node{then, otherwise})
}

func decode(call *expr.Call) (*expr.Node, error) {
	var searches, results []*expr.Node
	rest := call.Args[1:]
	for ; len(rest) >= 2; rest = rest[2:] {
		searches, results = append(searches, rest[0]), append(results, rest[1])
	}
	otherwise := expr.Null(model.Null)
	if len(rest) == 1 {
		otherwise = rest[0]
	}
	tests, err := call.Matches(call.Args[0], searches)
	if err != nil {
		return nil, err
	}
	return call.Choose(tests, append(results, otherwise))
}

func raise(failure func(reason string) error) expr.Code {
	return expr.Lenient(model.Null, func(_ *value.Column, args []*value.Column, row int) error {
		return failure(args[0].Format(row))
	})
}
