package value

import (
	"bytes"
	"cmp"
	"unicode"
	"unicode/utf8"

	"mapwright/model"
)

// Comparer returns the order of two rows that are not NULL, as -1, 0 or 1. Strings go by code point.
func Comparer(base model.Base) func(a *Column, i int, b *Column, j int) int {
	switch base {
	case model.String:
		return func(a *Column, i int, b *Column, j int) int { return bytes.Compare(a.Text(i), b.Text(j)) }
	case model.Integer, model.Bigint:
		return func(a *Column, i int, b *Column, j int) int { return cmp.Compare(a.Int(i), b.Int(j)) }
	case model.Decimal:
		return func(a *Column, i int, b *Column, j int) int { return a.Decimal(i).Cmp(b.Decimal(j)) }
	case model.Double:
		return func(a *Column, i int, b *Column, j int) int { return cmp.Compare(a.Float(i), b.Float(j)) }
	default:
		return func(a *Column, i int, b *Column, j int) int { return a.Moment(i).Compare(b.Moment(j)) }
	}
}

// CompareFolded orders two strings by code point as if both were in lower case.
func CompareFolded(a, b []byte) int {
	for len(a) > 0 && len(b) > 0 {
		x, y, xSize, ySize := rune(lowerASCII(a[0])), rune(lowerASCII(b[0])), 1, 1
		if x|y >= utf8.RuneSelf {
			x, xSize = foldedRune(a)
			y, ySize = foldedRune(b)
		}
		if x != y {
			return cmp.Compare(x, y)
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b))
}

func foldedRune(text []byte) (folded rune, size int) {
	r, size := utf8.DecodeRune(text)
	// Going through upper case joins letters with two lower-case forms, such as the Greek sigma.
	return unicode.ToLower(unicode.ToUpper(r)), size
}

func lowerASCII(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c + 'a' - 'A'
	}
	return c
}
