package informatica

import (
	"unicode"
	"unicode/utf8"
)

// charSet is the characters of a text, in a form that is quick to search however many there are.
type charSet struct {
	ascii  [utf8.RuneSelf]bool
	others map[rune]bool
}

func charSetOf(characters string) *charSet {
	set := &charSet{others: map[rune]bool{}}
	for _, r := range characters {
		if r < utf8.RuneSelf {
			set.ascii[r] = true
		} else {
			set.others[r] = true
		}
	}
	return set
}

func (s *charSet) has(r rune) bool {
	if r < utf8.RuneSelf {
		return s.ascii[r]
	}
	return s.others[r]
}

// hasInAnyCase reports whether the set has r, or the same letter in another case.
func (s *charSet) hasInAnyCase(r rune) bool {
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		if s.has(other) {
			return true
		}
	}
	return s.has(r)
}

// appendFolded appends text in lower case, but for the few letters whose size would change.
// So an offset into the result is also one into text.
func appendFolded(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if folded := unicode.ToLower(unicode.ToUpper(r)); utf8.RuneLen(folded) == size {
			dst = utf8.AppendRune(dst, folded)
		} else {
			dst = append(dst, text[:size]...)
		}
		text = text[size:]
	}
	return dst
}
