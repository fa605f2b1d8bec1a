package datastage

import (
	"bytes"
	"errors"
	"unicode"

	"mapwright/runtime/internal/expr"
)

const (
	emptyIsNot  = "Empty text returns 0."
	lettersRule = emptyIsNot + " Letters and digits of every script count."
	onlyInPlace = "A port cannot hold an invalid value, so the conversion must be inside the call, " +
		"not in an earlier variable."
)

var validityFunctions = []*expr.Function{
	{
		Name:        "Alpha",
		Summary:     "Tells whether text is all letters.",
		Signatures:  consistsOf(isLetter),
		Examples:    examples(`Alpha("São")`, "1", `Alpha("a b")`, "0"),
		Unconfirmed: lettersRule,
	},
	{
		Name:        "AlNum",
		Summary:     "Tells whether text is all letters and digits.",
		Signatures:  consistsOf(func(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }),
		Examples:    examples(`AlNum("A4")`, "1", `AlNum("A-4")`, "0"),
		Unconfirmed: lettersRule,
	},
	{
		Name:        "Num",
		Summary:     "Tells whether text is a number. It may have a sign, a point, an exponent and spaces around it.",
		Signatures:  expr.TextTest(isDouble),
		Examples:    examples(`Num("-1.5e3")`, "1", `Num("1,500")`, "0"),
		Differs:     `Hexadecimal numbers, "inf" and "nan" return 0, because no conversion reads them.`,
		Unconfirmed: emptyIsNot,
	},
	{
		Name:        "IsStrNum",
		Summary:     "Does the same as Num.",
		Signatures:  expr.TextTest(isDouble),
		Examples:    examples(`IsStrNum("12")`, "1"),
		Unconfirmed: emptyIsNot,
	},
	{
		Name:        "IsBase64",
		Summary:     "Tells whether text is Base64, padded to a multiple of four characters.",
		Signatures:  expr.TextTest(isBase64),
		Examples:    examples(`IsBase64("U8Ojbw==")`, "1", `IsBase64("São")`, "0"),
		Unconfirmed: emptyIsNot,
	},
	{
		Name: "IsValid",
		Summary: "Tells whether text is a valid value of a type. " +
			"The types date, time and timestamp take an optional format. The number types are int8 to int64, " +
			"uint8 to uint64, sfloat, dfloat, decimal and decimal[p,s]. " +
			"The types string, ustring and raw take an optional length, as in string[5].",
		Signatures: expr.Takes(isValid, expr.Text("type"), expr.Text("text"), formatParam),
		Examples: examples(`IsValid("date", "30/02/2024", "%dd/%mm/%yyyy")`, "0", `IsValid("uint8", "255")`, "1",
			`IsValid("decimal[4,2]", "123.4")`, "0"),
		Unconfirmed: "A number may have spaces around it. Empty text is not a number. An integer has no point. " +
			"A decimal may have more places than its scale.",
	},
	{
		Name:       "IsValidDate",
		Summary:    "Returns 1 for a date, and 0 if the conversion inside the call fails.",
		Signatures: expr.Takes(succeeds, dateParam("date")),
		Examples:   examples(`IsValidDate(StringToDate("2023-02-29"))`, "0", `IsValidDate("2024-02-29")`, "1"),
		Differs:    onlyInPlace,
	},
	{
		Name:       "IsValidTime",
		Summary:    "Returns 1 for a time, and 0 if the conversion inside the call fails.",
		Signatures: expr.Takes(succeeds, timeParam),
		Examples:   examples(`IsValidTime(StringToTime("24:00:00"))`, "0"),
		Differs:    onlyInPlace,
	},
	{
		Name:       "IsValidTimestamp",
		Summary:    "Returns 1 for a timestamp, and 0 if the conversion inside the call fails.",
		Signatures: expr.Takes(succeeds, timestampParam("timestamp")),
		Examples:   examples(`IsValidTimestamp(StringToTimestamp("noon"))`, "0"),
		Differs:    onlyInPlace,
	},
	{
		Name:       "IsValidDecimal",
		Summary:    "Returns 1 for a decimal, and 0 if the conversion inside the call fails.",
		Signatures: expr.Takes(succeeds, decimalParam("number"), expr.Whole("allzeros").Optional()),
		Examples:   examples(`IsValidDecimal(StringToDecimal("n/a"))`, "0", `IsValidDecimal(0)`, "1"),
		Differs: onlyInPlace +
			" The allzeros flag is ignored, because it is about packed decimals. The number 0 is always valid.",
	},
}

func consistsOf(wanted func(rune) bool) []expr.Signature {
	return expr.TextTest(func(text []byte) bool { return len(text) > 0 && len(bytes.TrimLeftFunc(text, wanted)) == 0 })
}

// isLetter admits marks, without which many scripts cannot be written.
func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

func isDouble(text []byte) bool {
	_, ok := readDouble(text)
	return ok
}

func isBase64(text []byte) bool {
	padding := bytes.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
	return len(text) > 0 && len(text)%4 == 0 && len(padding) <= 2 && len(bytes.TrimLeft(padding, "=")) == 0
}

// succeeds turns a fault in the data into 0. A wrong format is the mapping's fault, and stays an error.
func succeeds(call *expr.Call) (*expr.Node, error) {
	return call.Catch(call.Args[0], func(err error) bool {
		_, aborts := errors.AsType[*expr.Abort](err)
		_, misconfigured := errors.AsType[expr.SettingError](err)
		return !aborts && !misconfigured
	}), nil
}
