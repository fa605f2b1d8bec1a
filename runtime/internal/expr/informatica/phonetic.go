package informatica

import (
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var phoneticFunctions = []*expr.Function{
	{
		Name: "SOUNDEX",
		Summary: "Returns the first letter of text and three digits for the consonants after it. " +
			"Names that sound similar have the same code. The result is NULL if text has no letter from A to Z.",
		Signatures: expr.Takes(expr.Strict(model.String, soundex), expr.Text("text")),
		Examples:   []expr.Example{{Expr: "SOUNDEX('Smith')", Want: "S530"}, {Expr: "SOUNDEX('Smyth')", Want: "S530"}},
	},
	{
		Name: "METAPHONE",
		Summary: "Returns a code for how the consonants of text sound in English, with 0 for TH. " +
			"If length is above 0, the code has at most that many characters. " +
			"The result is NULL if text has no letter from A to Z.",
		Signatures: expr.Takes(
			expr.Strict(model.String, metaphone),
			expr.Text("text"),
			expr.Whole("length").Optional(),
		),
		Examples: []expr.Example{
			{Expr: "METAPHONE('Philip Smith')", Want: "FLPSM0"},
			{Expr: "METAPHONE('Filip Smyth', 3)", Want: "FLP"},
		},
		Unconfirmed: "The letters from K to Z follow Philips's Metaphone, without its exceptions for a word's start. " +
			"GH is silent only from the fourth letter on, because the manual's example for Hugh contradicts its rule.",
	},
}

func soundex(out *value.Column, args []*value.Column, row int) error {
	out.EndText(row, expr.AppendSoundex(out.BeginText(), args[0].Text(row)))
	if len(out.Text(row)) == 0 {
		out.SetNull(row)
	}
	return nil
}

func metaphone(out *value.Column, args []*value.Column, row int) error {
	word, result := spelling(args[0].Text(row)), out.BeginText()
	start, first := len(result), -1
	for i := range word {
		letter := word.at(i)
		if letter == 0 || letter == word.at(i-1) && letter != 'C' {
			continue
		}
		if first < 0 {
			first = i
		}
		result = append(result, word[first:].sound(i-first)...)
	}
	if length := intOr(args, 1, row, 0); length > 0 && length < int64(len(result)-start) {
		result = result[:start+int(length)]
	}
	if len(result)-start > expr.MaxTextBytes {
		return expr.ErrTextTooLong
	}
	out.EndText(row, result)
	if first < 0 {
		out.SetNull(row)
	}
	return nil
}

// spelling is text as METAPHONE sees it: English letters without case, and gaps.
type spelling []byte

const vowels, softeners = "AEIOU", "EIY"

// at returns a letter in upper case, or 0 for a gap.
func (s spelling) at(i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	if upper := s[i] &^ ('a' - 'A'); 'A' <= upper && upper <= 'Z' {
		return upper
	}
	return 0
}

// has reports whether the letters from i on are each among the corresponding choices.
func (s spelling) has(i int, choices ...string) bool {
	for offset, letters := range choices {
		if strings.IndexByte(letters, s.at(i+offset)) < 0 {
			return false
		}
	}
	return true
}

// plainSounds has the sound of each letter from A to Z where no neighbour changes it.
var plainSounds = strings.Split(",B,K,T,,F,K,,,J,K,L,M,N,,P,K,R,S,T,,F,,KS,,S", ",")

// sound returns the code of the letter at i, where the spelling starts with its first letter.
func (s spelling) sound(i int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letter := s.at(i) - 'A'
	switch {
	case s.isSilent(i):
		return ""
	case i == 0 && s.has(i, vowels), s.has(i, "WY", vowels), s.has(i, "H", "AEIU"):
		return alphabet[letter : letter+1]
	case s.has(i, "CS", "H"), s.has(i, "C", "I", "A"), s.has(i, "ST", "I", "AO"):
		return "X"
	case s.has(i, "C", softeners):
		return "S"
	case s.has(i, "D", "G", softeners), s.has(i, "G", softeners):
		return "J"
	case s.has(i, "GP", "H"):
		return "F"
	case s.has(i, "T", "H"):
		return "0"
	}
	return plainSounds[letter]
}

func (s spelling) isSilent(i int) bool {
	return s.has(i-1, "M", "B") || s.has(i-1, "C", "K") || s.has(i-1, "CGPST", "H") || s.has(i, "T", "C", "H") ||
		s.has(i-1, "S", "C", softeners) && !s.has(i, "C", "I", "A") ||
		s.has(i-1, "D", "G", softeners) ||
		s.has(i, "G", "H") && i >= 3 && s.has(0, "BDH")
}
