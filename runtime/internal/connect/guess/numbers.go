package guess

import (
	"bytes"
	"math"
	"strconv"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// notation is a decimal separator, and the mark between thousands if there is one.
type notation struct{ point, mark byte }

// notations has the likelier first.
var notations = [...]notation{
	{'.', 0}, {',', 0}, {'.', ','}, {',', '.'}, {'.', ' '}, {',', ' '}, {'.', '\''}, {',', '\''},
}

// numberFacts is what a column's values show under one notation.
type numberFacts uint8

const (
	// notNumbers says that a value is no number, or would not be written back with the same digits.
	notNumbers numberFacts = 1 << iota
	needsBigint
	needsDecimal
	hasFraction
	hasGroups
	// hasShort says that a value is below a million.
	hasShort
	// provesNotation says that a value can be read in no other notation.
	provesNotation
)

func (f numberFacts) has(facts numberFacts) bool { return f&facts != 0 }

// numberGuess has a column's facts under each of the notations.
type numberGuess [len(notations)]numberFacts

// take reports whether the column may still be numbers.
func (g *numberGuess) take(text []byte) (isPossible bool) {
	var facts numberFacts
	isWhole := connect.IsDigits(bytes.TrimPrefix(text, []byte("-")))
	if isWhole {
		facts = notations[0].factsOf(text)
	}
	for i, n := range notations {
		if !isWhole && !g[i].has(notNumbers) {
			facts = n.factsOf(text)
		}
		g[i] |= facts
		isPossible = isPossible || !g[i].has(notNumbers)
	}
	return isPossible
}

func (n notation) factsOf(text []byte) (facts numberFacts) {
	unsigned, isNegative := bytes.CutPrefix(text, []byte("-"))
	whole, fraction, hasPoint := bytes.Cut(unsigned, []byte{n.point})
	if n.mark != 0 && !connect.IsDigits(whole) {
		groups, found := value.ScanGroups(whole)
		if !found || groups.Mark != n.mark || len(groups.Text) < len(whole) {
			return notNumbers
		}
		whole, facts = groups.AppendDigits(make([]byte, 0, model.MaxPrecision)), hasGroups
	}
	if len(whole) <= len("999999") {
		facts |= hasShort
	}
	switch {
	case !connect.IsDigits(whole), hasPoint && !connect.IsDigits(fraction),
		len(whole)+len(fraction) > model.MaxPrecision,
		len(whole) > 1 && whole[0] == '0', isNegative && len(bytes.Trim(unsigned, "0.,")) == 0:
		return notNumbers
	case !hasPoint:
		return facts | sizeOf(whole)
	case facts.has(hasGroups), n.mark == 0 && (len(fraction) != 3 || len(whole) > 3 || whole[0] == '0'):
		facts |= provesNotation
	}
	return facts | hasFraction | needsDecimal
}

func sizeOf(digits []byte) numberFacts {
	if len(digits) < len("2147483647") {
		return 0
	}
	switch n, err := strconv.ParseInt(string(digits), 10, 64); {
	case err != nil:
		return needsDecimal
	case n > math.MaxInt32:
		return needsBigint
	}
	return 0
}

// proves reports whether the column is numbers that are in that notation beyond doubt.
func (g *numberGuess) proves(notation int) bool {
	return !g[notation].has(notNumbers) && g[notation].has(provesNotation)
}

// provesPoint reports whether the column certainly has that decimal separator.
func (g *numberGuess) provesPoint(point byte) bool {
	for i, n := range notations {
		if n.point == point && g.proves(i) {
			return true
		}
	}
	return false
}

// base returns the column's type under a notation. With isDoubtful, 1.234 by itself could be either of two numbers.
func (g *numberGuess) base(notation int, isDoubtful bool) model.Base {
	facts, n := g[notation], notations[notation]
	// 612 345 678 may be a phone's number, and 192.168.100.200 a computer's.
	mayBeCodes := facts.has(hasGroups) && !facts.has(hasFraction) && (n.mark == ' ' || !facts.has(hasShort))
	switch {
	case facts.has(notNumbers), mayBeCodes, isDoubtful && facts.has(hasFraction|hasGroups) && !g.provesPoint(n.point):
		return model.String
	case facts.has(needsDecimal):
		return model.Decimal
	case facts.has(needsBigint):
		return model.Bigint
	}
	return model.Integer
}

// HasDecimalPoint reports whether a number has a point that can only be a decimal separator.
func HasDecimalPoint(number []byte) bool {
	number = bytes.TrimSpace(number)
	return (notation{'.', 0}.factsOf(number) | notation{'.', ','}.factsOf(number)).has(provesNotation)
}

// MayBeThousands reports whether a number has one to three digits, a point and three more.
func MayBeThousands(number []byte) bool {
	if bytes.IndexByte(number, '.') < 0 {
		return false
	}
	whole, fraction, _ := bytes.Cut(bytes.Trim(number, " +-\u2212\u00a0"), []byte("."))
	return len(fraction) == 3 && len(whole) <= 3 && connect.IsDigits(whole) && connect.IsDigits(fraction) &&
		whole[0] != '0'
}
