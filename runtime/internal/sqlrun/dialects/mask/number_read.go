package mask

import (
	"fmt"
	"math/big"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/value"
)

// CheckReadable returns an error if the mask can only be used to write.
func (n *Number) CheckReadable() error {
	if n.isShortest || n.fraction != "" && !n.hasPoint {
		return builtin.Unsupported("reading a number with TM or V, as in the mask %s,", builtin.Quote(n.source))
	}
	return nil
}

var maskedNumber = lazyregexp.New(`^([-+<]?)(\$?)([\d,]*)(\.\d*)?([eE][-+]?\d{1,3})?([-+>]?)$`)

// Parse reads a number by a mask that [Number.CheckReadable] accepts.
func (n *Number) Parse(text string) (value.Decimal, error) {
	plain, ok := n.plain(strings.TrimSpace(text))
	if !ok {
		return value.Decimal{}, fmt.Errorf("%s does not fit the number mask %s", builtin.Quote(text),
			builtin.Quote(n.source))
	}
	return value.ParseDecimal([]byte(plain))
}

// plain returns text that fits the mask as a plain number.
func (n *Number) plain(text string) (string, bool) {
	if n.hexadecimal {
		if len(text) > len(n.whole) || strings.ContainsAny(text, "+-") {
			return "", false
		}
		whole, ok := new(big.Int).SetString(text, 16)
		return whole.String(), ok
	}
	parts := maskedNumber().FindStringSubmatch(text)
	if parts == nil {
		return "", false
	}
	whole, fraction, exponent := strings.ReplaceAll(parts[3], ",", ""), parts[4], parts[5]
	negative, ok := n.readSign(parts[1], parts[6])
	places := len(strings.TrimRight(strings.TrimPrefix(fraction, "."), "0"))
	if !ok || n.currency != (parts[2] != "") || n.scientific != (exponent != "") || whole == "" && len(fraction) < 2 ||
		fraction != "" && !n.hasPoint || places > len(n.fraction) || !n.hasGroups(parts[3], whole) {
		return "", false
	}
	if negative {
		whole = "-" + whole
	}
	return whole + fraction + exponent, true
}

// hasGroups reports whether the whole part of a text has its commas, and its zeros, where the mask has them.
func (n *Number) hasGroups(text, digits string) bool {
	if digits == "" || digits == "0" && n.whole == "" {
		return text == digits
	}
	return len(digits) <= len(n.whole)-strings.Count(n.whole, ",") && n.grouped(digits) == text
}

func (n *Number) readSign(before, after string) (negative, ok bool) {
	switch both := before + " " + after; {
	case n.signFirst:
		return before == "-", both == "- " || both == "+ "
	case n.sign == "S":
		return after == "-", both == " -" || both == " +"
	case n.sign == "MI":
		return after == "-", both == " -" || both == " "
	case n.sign == "PR":
		return before == "<", both == "< >" || both == " "
	default:
		return before == "-", both == "- " || both == " "
	}
}

// hexDigits writes a whole number that is not negative, in the letter case of the mask.
func (n *Number) hexDigits(d value.Decimal) (string, bool) {
	rounded, err := d.Round(0)
	whole, _ := new(big.Int).SetString(rounded.String(), 10)
	digits := whole.Text(16)
	if err != nil || d.Sign() < 0 || len(digits) > len(n.whole) {
		return "", false
	}
	if strings.Contains(n.source, "X") {
		digits = strings.ToUpper(digits)
	}
	if n.whole[0] == '0' {
		digits = strings.Repeat("0", len(n.whole)-len(digits)) + digits
	}
	return digits, true
}
