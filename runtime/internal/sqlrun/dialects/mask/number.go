package mask

import (
	"fmt"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/value"
)

// Shortest writes a number as Oracle does without a mask: with no zero before the point.
func Shortest(d value.Decimal) string {
	text := d.Trim().String()
	if sign, fraction, found := strings.Cut(text, "0."); found && (sign == "" || sign == "-") {
		return sign + "." + fraction
	}
	return text
}

// Number is a mask for numbers, such as FM999,990.00.
type Number struct {
	source  string
	dialect sqltext.Dialect
	// whole has 9, 0 and commas, and fraction has 9 and 0. With V the fraction has no point before it.
	whole, fraction string
	// sign is S, MI or PR after the number, or empty.
	sign                                   string
	compact, signFirst, currency, hasPoint bool
	blankZero, scientific, hexadecimal     bool
	isShortest                             bool
}

var (
	numberMask = lazyregexp.New(`^(FM)?(S?)([$L]?)(B?)([09][09,G]*)?(?:([.DV])([09]*))?(EEEE)?(S|MI|PR)?$`)
	hexMask    = lazyregexp.New(`^(FM)?(0*X+)$`)
	// numberElement splits a mask, to name an element that is not supported.
	numberElement = lazyregexp.New(`FM|MI|PR|PL|SG|RN|TH|TME|EEEE|(?s:.)`)
)

// CompileNumber reads a mask of Oracle or of PostgreSQL.
func CompileNumber(source string, dialect sqltext.Dialect) (*Number, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	n, upper, isOracle := &Number{source: source, dialect: dialect}, strings.ToUpper(source), dialect == sqltext.Oracle
	if n.isShortest = isOracle && (upper == "TM" || upper == "TM9"); n.isShortest {
		return n, nil
	}
	if parts := hexMask().FindStringSubmatch(upper); parts != nil && isOracle {
		n.hexadecimal, n.compact, n.whole = true, parts[1] != "", parts[2]
		return n, nil
	}
	known := " FM S 0 9 , G . D "
	if isOracle {
		known += "$ L B V EEEE MI PR X "
	}
	for _, name := range numberElement().FindAllString(upper, -1) {
		if name == " " || !strings.Contains(known, " "+name+" ") {
			return nil, builtin.Unsupported("%s in the number mask %s", builtin.Quote(name), builtin.Quote(source))
		}
	}
	parts := numberMask().FindStringSubmatch(upper)
	if parts == nil || parts[5]+parts[7] == "" || parts[2] != "" && parts[9] != "" || parts[8] != "" && parts[5] == "" {
		return nil, builtin.Unsupported("the order of the elements in the number mask %s", builtin.Quote(source))
	}
	n.compact, n.signFirst, n.currency, n.blankZero = parts[1] != "", parts[2] != "", parts[3] != "", parts[4] != ""
	n.whole, n.fraction = strings.ReplaceAll(parts[5], "G", ","), parts[7]
	n.hasPoint, n.scientific, n.sign = parts[6] == "." || parts[6] == "D", parts[8] != "", parts[9]
	if len(n.fraction) > sqltext.MaxPrecision {
		return nil, fmt.Errorf("the number mask %s has more than %d places", builtin.Quote(source),
			sqltext.MaxPrecision)
	}
	return n, nil
}

const localCurrencyBytes = 10

// width returns the length of every result without FM.
func (n *Number) width() int {
	width := len(n.whole) + len(n.fraction) + 1
	for _, present := range []bool{n.hasPoint, n.currency, n.sign == "PR"} {
		if present {
			width++
		}
	}
	if strings.ContainsAny(n.source, "Ll") {
		// Oracle leaves room for the longest local currency sign.
		width += localCurrencyBytes - 1
	}
	if n.scientific {
		width += len("E+000") - len(n.whole) + 1
	}
	return width
}

// Format writes a number. One that is too large for the mask becomes a row of #.
func (n *Number) Format(d value.Decimal) string {
	if n.isShortest {
		return Shortest(d)
	}
	digits, fits := n.digits(d)
	switch {
	case !fits && n.dialect == sqltext.Oracle:
		return strings.Repeat("#", n.width())
	case n.blankZero && strings.Trim(digits, "0.,") == "":
		digits = ""
	default:
		// Oracle keeps the sign of a number that is rounded to zero.
		digits = n.signed(digits, d.Sign() < 0 && (n.dialect == sqltext.Oracle || strings.Trim(digits, "0.,") != ""))
	}
	if n.compact {
		return strings.TrimSpace(digits)
	}
	return strings.Repeat(" ", max(n.width()-len(digits), 0)) + digits
}

func (n *Number) signed(digits string, negative bool) string {
	either := func(minus, plus string) string {
		if negative {
			return minus
		}
		return plus
	}
	if n.currency {
		digits = "$" + digits
	}
	switch {
	case n.signFirst:
		return either("-", "+") + digits
	case n.sign == "S":
		return digits + either("-", "+")
	case n.sign == "MI":
		return digits + either("-", " ")
	case n.sign == "PR":
		return either("<", "") + digits + either(">", " ")
	}
	return either("-", "") + digits
}

// digits writes a number without its sign, and reports whether it fits.
func (n *Number) digits(d value.Decimal) (string, bool) {
	switch {
	case n.hexadecimal:
		return n.hexDigits(d)
	case n.scientific:
		return n.scientificDigits(d.Abs()), true
	}
	rounded, err := builtin.RoundTo(d.Abs(), len(n.fraction), value.Nearest)
	whole, fraction, _ := strings.Cut(rounded.String(), ".")
	if whole = strings.TrimLeft(whole, "0"); err != nil || len(whole) > len(n.whole)-strings.Count(n.whole, ",") {
		return strings.NewReplacer("0", "#", "9", "#").Replace(n.whole + n.point() + n.fraction), false
	}
	fraction = n.fractionDigits(fraction)
	if whole == "" && fraction == "" && n.whole != "" {
		whole = "0"
	}
	return n.grouped(whole) + n.point() + fraction, true
}

func (n *Number) point() string {
	if n.hasPoint {
		return "."
	}
	return ""
}

// fractionDigits pads the digits to the mask. FM drops the zeros that come after the mask's last 0.
func (n *Number) fractionDigits(digits string) string {
	places := len(n.fraction)
	if n.compact && n.hasPoint {
		digits = strings.TrimRight(digits, "0")
		places = max(len(digits), strings.LastIndexByte(n.fraction, '0')+1)
	}
	return digits + strings.Repeat("0", places-len(digits))
}

// grouped puts digits into the whole part of the mask, with zeros from the mask's first 0 on.
func (n *Number) grouped(digits string) string {
	text, firstZero := []byte(n.whole), strings.IndexByte(n.whole, '0')
	for i := len(text) - 1; i >= 0; i-- {
		switch {
		case digits == "" && (firstZero < 0 || i < firstZero):
			return string(text[i+1:])
		case text[i] == ',':
		case digits == "":
			text[i] = '0'
		default:
			text[i], digits = digits[len(digits)-1], digits[:len(digits)-1]
		}
	}
	return string(text)
}

func (n *Number) scientificDigits(d value.Decimal) string {
	exponent := func(d value.Decimal) int { return d.Digits() - d.Scale() - 1 }
	if rounded, err := builtin.RoundTo(d, len(n.fraction)-exponent(d), value.Nearest); err == nil {
		d = rounded
	}
	digits, power := strings.Trim(strings.ReplaceAll(d.String(), ".", ""), "0"), exponent(d)
	if digits == "" {
		digits, power = "0", 0
	}
	digits = digits[:min(len(digits), len(n.fraction)+1)]
	return fmt.Sprintf("%s%s%sE%+03d", digits[:1], n.point(), n.fractionDigits(digits[1:]), power)
}
