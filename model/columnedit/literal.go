package columnedit

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// quote returns an expression for exactly this text. Informatica's language has no escapes, so a quote is CHR(39).
// Other characters that cannot be seen are written in the same way.
func quote(text string) string {
	var parts []string
	for text != "" {
		plain := strings.IndexFunc(text, func(r rune) bool { return r == '\'' || !unicode.IsPrint(r) })
		if plain < 0 {
			plain = len(text)
		}
		if plain > 0 {
			parts, text = append(parts, "'"+text[:plain]+"'"), text[plain:]
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		parts, text = append(parts, fmt.Sprintf("CHR(%d)", r)), text[size:]
	}
	if parts == nil {
		return "''"
	}
	return strings.Join(parts, " || ")
}

var (
	wholeNumber   = lazyregexp.New(`^-?\d+$`)
	decimalNumber = lazyregexp.New(`^-?\d+(\.\d+)?$`)
	doubleNumber  = lazyregexp.New(`^-?\d+(\.\d+)?([eE][-+]?\d+)?$`)
)

const clockFormat = "HH24:MI:SS.NS"

// literal returns an expression for a value that is written as the preview shows it.
// A time of day has no literal, so it gives text in [clockFormat].
func literal(text string, base model.Base) (string, error) {
	switch {
	case base == model.String:
		return quote(text), nil
	case base.IsWhole() && wholeNumber().MatchString(text), base == model.Decimal && decimalNumber().MatchString(text):
		return text, nil
	case base == model.Double && doubleNumber().MatchString(text):
		if !strings.ContainsAny(text, "eE") {
			text += "e0" // Only a literal with an exponent is a double.
		}
		return text, nil
	case base.IsTemporal():
		return momentLiteral(text, base)
	case base.IsWhole():
		return "", fmt.Errorf("%q is not a whole number, such as 0 or -1", text)
	}
	return "", fmt.Errorf("%q is not a number, such as 0 or -1.5", text)
}

func momentLiteral(text string, base model.Base) (string, error) {
	if base == model.Time {
		clock, err := time.Parse(time.TimeOnly, text)
		if err != nil {
			return "", fmt.Errorf("%q is not a time, such as 23:59:00", text)
		}
		return quote(clock.Format("15:04:05.000000000")), nil
	}
	format := "YYYY-MM-DD"
	_, err := time.Parse(time.DateOnly, text)
	if err != nil && base == model.Datetime {
		_, err = time.Parse(time.DateTime, text)
		format += " HH24:MI:SS"
		if strings.Contains(text, ".") {
			format += ".NS"
		}
	}
	if err != nil {
		return "", fmt.Errorf("%q is not a date, such as 2024-12-31", text)
	}
	return fmt.Sprintf("TO_DATE(%s, '%s')", quote(text), format), nil
}
