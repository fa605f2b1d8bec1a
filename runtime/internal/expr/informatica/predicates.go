package informatica

import (
	"bytes"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var predicateFunctions = []*expr.Function{
	{
		Name: "ISNULL", Summary: "Tells whether a value is NULL. Empty text is not.",
		Signatures: expr.Takes(expr.NullTest(true), expr.Any("value")),
		Examples:   []expr.Example{{Expr: "ISNULL(NULL)", Want: "1"}, {Expr: "ISNULL('')", Want: "0"}},
	},
	{
		Name: "IS_NUMBER",
		Summary: "Tells whether all of text is a number: digits with perhaps a sign, a point, " +
			"an exponent and outer blanks. " +
			"The TO_ functions read all such text, and also thousands marks and a trailing sign, " +
			"for which this gives 0.",
		Signatures: expr.TextTest(value.IsDouble),
		Examples:   []expr.Example{{Expr: "IS_NUMBER(' -1.5e3')", Want: "1"}, {Expr: "IS_NUMBER('1,000')", Want: "0"}},
		Differs: "An exponent written with D, which PowerCenter takes on Windows alone, is not a number. " +
			"Nor is a number beyond the range of a double.",
	},
	{
		Name: "IS_DATE", Summary: "Tells whether TO_DATE can read text, in the format or the default one.",
		Signatures: expr.Takes(withFormat(model.Integer, model.Datetime, isDate), expr.Text("text"), expr.Text("format").Optional()),
		Examples: []expr.Example{
			{Expr: "IS_DATE('20240229', 'YYYYMMDD')", Want: "1"}, {Expr: "IS_DATE('02/29/2023')", Want: "0"},
		},
		Unconfirmed: dateReadingUnconfirmed,
	},
	{
		Name: "IS_SPACES", Summary: "Tells whether text has only blanks, tabs, line breaks and form feeds, and at least one.",
		Signatures:  expr.TextTest(func(text []byte) bool { return len(text) > 0 && len(bytes.TrimLeft(text, " \t\n\v\f\r")) == 0 }),
		Examples:    []expr.Example{{Expr: "IS_SPACES('  ')", Want: "1"}, {Expr: "IS_SPACES('')", Want: "0"}},
		Unconfirmed: "Empty text gives 0, and NULL gives NULL.",
	},
}

func isDate(out *value.Column, args []*value.Column, row int, format *value.DateFormat) error {
	out.SetBool(row, format.Matches(args[0].Text(row)))
	return nil
}
