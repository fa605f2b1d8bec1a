package locate

import (
	"math"
	"strings"
	"unicode"
)

type amount struct {
	isNumber bool
	// rounding is half a unit of the last decimal place, or 0 for a whole number.
	value, rounding float64
}

// amounts is a cell read with a decimal point, and with a decimal comma. The file's settings are not asked, since
// they need not suit a column that the mapping reads as text or does not use.
type amounts [2]amount

func (a amounts) isNumber() bool { return a[0].isNumber || a[1].isNumber }

func readAmounts(cell string) amounts {
	isNegative := false
	digits := strings.TrimFunc(cell, func(r rune) bool {
		isSign := r == '-' || r == '\u2212' || r == '('
		isNegative = isNegative || isSign
		isCurrency := r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r)
		return isSign || isCurrency || r == '+' || r == ')' || r == 0 || unicode.IsSpace(r)
	})
	return amounts{readAmount(digits, '.', isNegative), readAmount(digits, ',', isNegative)}
}

func readAmount(digits string, point rune, isNegative bool) amount {
	var found amount
	var points, places int
	for _, r := range digits {
		switch {
		case r == point:
			points++
		case r >= '0' && r <= '9':
			found.isNumber, found.value, places = true, found.value*10+float64(r-'0'), places+points
		case !strings.ContainsRune(".,'’ \u00a0\u202f", r):
			return amount{}
		}
	}
	// The other mark separates thousands only if three digits follow it.
	whole, _, _ := strings.Cut(digits, string(point))
	if mark := strings.LastIndexAny(whole, ".,"); points > 1 || mark >= 0 && len(whole[mark+1:]) != 3 {
		return amount{}
	}
	if places > 0 {
		found.value, found.rounding = found.value/math.Pow10(places), math.Pow10(-places)/2
	}
	if isNegative {
		found.value = -found.value
	}
	return found
}

// LooksLikeNumber reports whether a cell is a number with either decimal separator.
func LooksLikeNumber(cell string) bool { return readAmounts(cell).isNumber() }
