package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// What Excel's cells hold.
const (
	cellDigits     = 15
	cellPlaces     = 30
	smallestNumber = 1e-307
	largestNumber  = 1e307
)

const millisPerDay = 24 * 60 * 60 * 1000

// Excel's number formats. With none, a cell shows a long whole number with an exponent.
const (
	textFormat     = "@"
	wholeFormat    = "0"
	dateFormat     = "yyyy-mm-dd"
	timeFormat     = "hh:mm:ss"
	fractionFormat = ".000"
)

var (
	// dayZero is the day on which Excel keeps a time alone.
	dayZero = time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC)
	// firstCellDate is the first day after the 29 February 1900 that exists only in Excel.
	firstCellDate = time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)
)

// cellNumber returns the number that a cell stores for a value that is not NULL, and the format that it needs, if any.
// For a value that Excel would change, that is [textFormat], and the cell is to store its text instead.
func cellNumber(column *value.Column, row int, text []byte, is1904 bool) (number float64, format string) {
	switch base := column.Base(); {
	case base == model.Double:
		return doubleNumber(column.Float(row))
	case base.IsTemporal():
		return momentNumber(column.Moment(row).Time(), base, is1904)
	case !base.IsNumber() || significantDigits(text) > cellDigits:
		return 0, textFormat
	case base.IsWhole():
		return float64(column.Int(row)), wholeFormat
	}
	d := column.Decimal(row)
	if d.Scale() == 0 {
		return d.Float64(), wholeFormat
	}
	return d.Float64(), wholeFormat + "." + strings.Repeat("0", min(d.Scale(), cellPlaces))
}

func significantDigits(number []byte) int {
	digits := bytes.Trim(number, "-0.")
	return len(digits) - bytes.Count(digits, []byte("."))
}

// doubleNumber keeps every digit of a fraction, as Excel does with the results of its own formulas.
// A whole number of more digits than Excel shows is text, because it would look like another.
func doubleNumber(f float64) (number float64, format string) {
	size := math.Abs(f)
	if size == 0 || size >= smallestNumber && size <= largestNumber && (f != math.Trunc(f) || roundedForCell(f) == f) {
		return f, ""
	}
	return 0, textFormat
}

func roundedForCell(f float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(f, 'e', cellDigits-1, 64), 64)
	if err != nil {
		return f
	}
	return rounded
}

// momentNumber counts days from [dayZero], with the leap day that Excel adds, or from [dayZero1904].
// For a time it returns the part of a day.
func momentNumber(t time.Time, base model.Base, is1904 bool) (days float64, format string) {
	since := func(start time.Time) float64 { return float64(t.UnixMilli()-start.UnixMilli()) / millisPerDay }
	first, days := firstCellDate, since(dayZero)+1
	if is1904 {
		// On its first day, a cell would be taken for a time alone.
		first, days = dayZero1904.AddDate(0, 0, 1), since(dayZero1904)
	}
	clock := timeFormat
	if t.Nanosecond() != 0 {
		clock += fractionFormat
	}
	switch {
	case t.Nanosecond()%int(time.Millisecond) != 0, base != model.Time && t.Before(first):
		return 0, textFormat
	case base == model.Time:
		return since(time.Time{}), clock
	case base == model.Date:
		return days, dateFormat
	}
	return days, dateFormat + " " + clock
}

// checkCellText returns the reason why a cell cannot hold text, if there is one.
func checkCellText(text []byte) error {
	if !utf8.Valid(text) {
		return errors.New("is not valid UTF-8")
	}
	length := 0
	for _, r := range string(text) {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return fmt.Errorf("has the control character %U, which a workbook cannot hold", r)
		}
		length += utf16.RuneLen(r)
	}
	if length > excelize.TotalCellChars {
		return fmt.Errorf("has %d characters, and a cell holds %d", length, excelize.TotalCellChars)
	}
	return nil
}

// usualWidth leaves room for later rows, since Excel shows #### for a number or date that does not fit.
func usualWidth(t model.Type) int {
	switch t.Base {
	case model.Datetime:
		return len(dateFormat + " " + timeFormat + fractionFormat)
	case model.Bigint, model.Decimal:
		return cellDigits
	}
	return len(dateFormat)
}
