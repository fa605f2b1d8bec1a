package informatica

import (
	"bytes"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var predicateFunctions = []*expr.Function{
	{
		Name:       "ISNULL",
		Summary:    "Tells whether a value is NULL. Empty text is not NULL.",
		Signatures: expr.Takes(expr.NullTest(true), expr.Any("value")),
		Examples:   []expr.Example{{Expr: "ISNULL(NULL)", Want: "1"}, {Expr: "ISNULL('')", Want: "0"}},
	},
	{
		Name: "IS_NUMBER",
		Summary: "Tells whether all of text is a number: digits with an optional sign, point, " +
			"exponent and spaces around them. The TO_ functions read all such text. " +
			"They also read thousands separators and a trailing sign, but for those IS_NUMBER returns 0.",
		Signatures: expr.TextTest(value.IsDouble),
		Examples:   []expr.Example{{Expr: "IS_NUMBER(' -1.5e3')", Want: "1"}, {Expr: "IS_NUMBER('1,000')", Want: "0"}},
		Differs: "An exponent written with D is not accepted. PowerCenter accepts it only on Windows. " +
			"A number outside the range of a double is not accepted either.",
	},
	{
		Name:    "IS_DATE",
		Summary: "Tells whether TO_DATE can read text, in the given format or in the default format.",
		Signatures: expr.Takes(
			withFormat(model.Integer, model.Datetime, isDate),
			expr.Text("text"),
			expr.Text("format").Optional(),
		),
		Examples: []expr.Example{
			{Expr: "IS_DATE('20240229', 'YYYYMMDD')", Want: "1"}, {Expr: "IS_DATE('02/29/2023')", Want: "0"},
		},
		Unconfirmed: dateReadingUnconfirmed,
	},
	{
		Name:    "IS_SPACES",
		Summary: "Tells whether text has only spaces, tabs, line breaks and form feeds, and is not empty.",
		Signatures: expr.TextTest(func(text []byte) bool {
			return len(text) > 0 && len(bytes.TrimLeft(text, " \t\n\v\f\r")) == 0
		}),
		Examples:    []expr.Example{{Expr: "IS_SPACES('  ')", Want: "1"}, {Expr: "IS_SPACES('')", Want: "0"}},
		Unconfirmed: "Empty text returns 0, and NULL returns NULL.",
	},
}

func isDate(out *value.Column, args []*value.Column, row int, format *value.DateFormat) error {
	out.SetBool(row, format.Matches(args[0].Text(row)))
	return nil
}
