package datastage

import (
	"bytes"
	"strconv"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage/timeformat"
	"mapwright/runtime/internal/value"
)

const (
	readingRule = "Text that continues after the end of the format is an error, unless it is only spaces. " +
		"Names match in any letter case."
	writingRule = "The variable-width tags write leading zeros. The option s writes spaces instead. " +
		"A format may show only a part of the value."
	shiftedDigits = " If the receiving port has a scale, the last digits go after the point."
	bareDigits    = " The sign and the point are ignored."
)

var formatFunctions = []*expr.Function{
	{
		Name:       "StringToDate",
		Summary:    "Reads a date in a format, by default %yyyy-%mm-%dd.",
		Signatures: dates.fromText(),
		Examples: examples(
			`StringToDate("5/3/2024", "%d/%m/%yyyy")`, "2024-03-05",
			`StringToDate("05Mar24", "%dd%mmm%2000yy")`, "2024-03-05",
		),
		Differs:     invalidIsRowError,
		Unconfirmed: readingRule,
	},
	{
		Name:        "StringToTime",
		Summary:     "Reads a time in a format, by default %hh:%nn:%ss with an optional fraction.",
		Signatures:  times.fromText(),
		Examples:    examples(`StringToTime("7:05 PM", "%H:%nn %aa")`, "19:05:00"),
		Differs:     invalidIsRowError,
		Unconfirmed: readingRule,
	},
	{
		Name:        "StringToTimestamp",
		Summary:     "Reads a timestamp in a format, by default %yyyy-%mm-%dd %hh:%nn:%ss with an optional fraction.",
		Signatures:  timestamps.fromText(),
		Examples:    examples(`StringToTimestamp("20240305T190500", "%yyyy%mm%ddT%hh%nn%ss")`, "2024-03-05 19:05:00"),
		Differs:     invalidIsRowError,
		Unconfirmed: readingRule,
	},
	{
		Name:       "StrToTimestampOrInvalid",
		Summary:    "Works like StringToTimestamp with its default format.",
		Signatures: expr.Takes(timestamps.fromText()[0].Code, expr.Text("text")),
		Examples:   examples(`StrToTimestampOrInvalid("2024-03-05 19:05:00")`, "2024-03-05 19:05:00"),
		Differs:    invalidIsRowError,
	},
	{
		Name:    "StrToTimestampOrNull",
		Summary: "Reads a timestamp in the default format, or returns NULL if the text is not a valid timestamp.",
		Signatures: expr.Takes(aTimestamp.orNull(func(in inputs) (value.Moment, bool) {
			return timestamps.read.TryParse(in.text(0))
		}), expr.Text("text")),
		Examples: examples(`StrToTimestampOrNull("2024-02-30 00:00:00")`, "NULL"),
	},
	{
		Name:        "DateToString",
		Summary:     "Writes a date in a format, by default %yyyy-%mm-%dd.",
		Signatures:  dates.toText(),
		Examples:    examples(`DateToString("2024-03-05", "%eee %dd %(mmm,u) %yyyy")`, "Tue 05 MAR 2024"),
		Unconfirmed: writingRule,
	},
	{
		Name:        "TimeToString",
		Summary:     "Writes a time in a format, by default %hh:%nn:%ss.",
		Signatures:  times.toText(),
		Examples:    examples(`TimeToString("19:05:00.25", "%hh.%nn.%ss.3")`, "19.05.00.250"),
		Unconfirmed: writingRule,
	},
	{
		Name:       "TimestampToString",
		Summary:    "Writes a timestamp in a format, by default %yyyy-%mm-%dd %hh:%nn:%ss.",
		Signatures: timestamps.toText(),
		Examples: examples(
			`TimestampToString("2024-03-05 19:05:00", "%dd/%mm/%yy %HH:%nn %aa")`, "05/03/24 07:05 PM",
		),
		Unconfirmed: writingRule,
	},
	{
		Name:       "DateToDecimal",
		Summary:    "Returns a date as the digits of a decimal, by default %yyyy%mm%dd." + shiftedDigits,
		Signatures: dates.toDecimal(),
		Examples:   examples(`DateToDecimal("2024-03-05")`, "20240305"),
	},
	{
		Name:       "TimeToDecimal",
		Summary:    "Returns a time as the digits of a decimal, by default %hh%nn%ss." + shiftedDigits,
		Signatures: times.toDecimal(),
		Examples:   examples(`TimeToDecimal("07:05:00")`, "70500"),
	},
	{
		Name:       "TimestampToDecimal",
		Summary:    "Returns a timestamp as the digits of a decimal, by default %yyyy%mm%dd%hh%nn%ss." + shiftedDigits,
		Signatures: timestamps.toDecimal(),
		Examples:   examples(`TimestampToDecimal("2024-03-05 19:05:00")`, "20240305190500"),
	},
	{
		Name:       "DecimalToDate",
		Summary:    "Reads the digits of a decimal as a date, by default %yyyy%mm%dd." + bareDigits,
		Signatures: dates.fromDecimal(),
		Examples:   examples(`DecimalToDate(5032024, "%dd%mm%yyyy")`, "2024-03-05"),
		Differs:    invalidIsRowError,
	},
	{
		Name:       "DecimalToTime",
		Summary:    "Reads the digits of a decimal as a time, by default %hh%nn%ss." + bareDigits,
		Signatures: times.fromDecimal(),
		Examples:   examples(`DecimalToTime(70500)`, "07:05:00"),
		Differs:    invalidIsRowError,
	},
	{
		Name:       "DecimalToTimestamp",
		Summary:    "Reads the digits of a decimal as a timestamp, by default %yyyy%mm%dd%hh%nn%ss." + bareDigits,
		Signatures: timestamps.fromDecimal(),
		Examples:   examples(`DecimalToTimestamp(20240305190500)`, "2024-03-05 19:05:00"),
		Differs:    invalidIsRowError,
	},
}

// temporal is one of the three types that formats describe.
type temporal struct {
	resultType[value.Moment]
	noun string
	// The default formats: for writing text, for reading it, and for the digits of a decimal.
	written, read, packed *timeformat.Format
}

var (
	dates      = newTemporal(aDate, "date", "%yyyy-%mm-%dd", "", "%yyyy%mm%dd")
	times      = newTemporal(aTime, "time", "%hh:%nn:%ss", ".6", "%hh%nn%ss")
	timestamps = newTemporal(aTimestamp, "timestamp", "%yyyy-%mm-%dd %hh:%nn:%ss", ".6", "%yyyy%mm%dd%hh%nn%ss")
)

func newTemporal(gives resultType[value.Moment], noun, written, placesRead, packed string) temporal {
	return temporal{
		gives,
		noun,
		timeformat.MustCompile(written),
		timeformat.MustCompile(written + placesRead),
		timeformat.MustCompile(packed),
	}
}

// formatCheck returns an error unless a format suits a type.
type formatCheck func(*timeformat.Format, model.Base) error

func (t temporal) format(fallback *timeformat.Format, check formatCheck) expr.Setting[*timeformat.Format] {
	return expr.Setting[*timeformat.Format]{
		Position: 1,
		Default:  fallback,
		Parse: func(pattern string) (*timeformat.Format, error) {
			format, err := timeformat.Compile(pattern)
			if err != nil {
				return nil, err
			}
			return format, check(format, t.base)
		},
	}
}

func (t temporal) packedFormat(check formatCheck) expr.Setting[*timeformat.Format] {
	plain := t.format(t.packed, check)
	return expr.Setting[*timeformat.Format]{
		Position: plain.Position,
		Default:  plain.Default,
		Parse: func(pattern string) (*timeformat.Format, error) {
			format, err := plain.Parse(pattern)
			if err != nil {
				return nil, err
			}
			return format.Packed()
		},
	}
}

var formatParam = expr.Text("format").Optional()

func (t temporal) fromText() []expr.Signature {
	return expr.Takes(configured(t.resultType, t.format(t.read, (*timeformat.Format).Reads),
		func(in inputs, format *timeformat.Format) (value.Moment, error) { return format.Parse(in.text(0)) }),
		expr.Text("text"), formatParam)
}

func (t temporal) toText() []expr.Signature {
	return expr.Takes(configured(builtText, t.format(t.written, (*timeformat.Format).Writes),
		func(in inputs, format *timeformat.Format) ([]byte, error) {
			return format.Append(in.buffer(), in.moment(0)), nil
		}), expr.Of(t.base, t.noun), formatParam)
}

func (t temporal) toDecimal() []expr.Signature {
	return expr.Takes(func(call *expr.Call) (*expr.Node, error) {
		places, _ := portScale(call)
		exponent := "e-" + strconv.Itoa(places)
		var digits []byte
		write := func(in inputs, format *timeformat.Format) (value.Decimal, error) {
			digits = append(format.Append(digits[:0], in.moment(0)), exponent...)
			return value.ParseDecimal(digits)
		}
		return configured(aDecimal, t.packedFormat((*timeformat.Format).Writes), write)(call)
	}, expr.Of(t.base, t.noun), formatParam)
}

func (t temporal) fromDecimal() []expr.Signature {
	return expr.Takes(func(call *expr.Call) (*expr.Node, error) {
		var digits []byte
		read := func(in inputs, format *timeformat.Format) (value.Moment, error) {
			digits = appendBareDigits(digits[:0], in.decimal(0), format.Digits())
			return format.Parse(digits)
		}
		return configured(t.resultType, t.packedFormat((*timeformat.Format).Reads), read)(call)
	}, decimalParam("number"), formatParam)
}

// appendBareDigits appends the digits of d, with the leading zeros that a number loses put back.
// Places that are all 0 are left out if they would be too many, so 20240305.00 is a date.
func appendBareDigits(dst []byte, d value.Decimal, width int) []byte {
	if d.Digits() > width && d.Trim().Scale() == 0 {
		d = d.Trim()
	}
	for range width - d.Digits() {
		dst = append(dst, '0')
	}
	var room [decimalTextBytes]byte
	for _, c := range bytes.TrimLeft(d.Append(room[:0]), "-0.") {
		if c != '.' {
			dst = append(dst, c)
		}
	}
	return dst
}
