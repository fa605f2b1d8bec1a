package connect

import (
	"math"
	"strings"
	"unicode"
)

// tableSums adds up all the rows, and apart from that the details, which are those that are not subtotals.
type tableSums struct {
	all, details columnSums
	subtotal     int64
}

func (t *tableSums) add(row textRow) {
	isDetail := !row.hasTotalsLabel()
	if !isDetail && t.subtotal == 0 {
		t.subtotal = row.line
	}
	for len(t.all) < len(row.cells) {
		t.all, t.details = append(t.all, columnSum{}), append(t.details, columnSum{})
	}
	for i, cell := range row.cells {
		numbers := readAmounts(cell)
		t.all[i].add(numbers)
		if isDetail {
			t.details[i].add(numbers)
		}
	}
}

type columnSums []columnSum

// areIn reports whether a row has the sums. It may have averages too, but more sums than numbers that are neither.
func (c columnSums) areIn(row textRow) bool {
	var matches, mismatches int
	for i, cell := range row.cells[:min(len(row.cells), len(c))] {
		switch numbers, column := readAmounts(cell), &c[i]; {
		case !numbers.isNumber(), i == 0 && column[0].isCounter(numbers[0]):
		case column[0].equals(numbers[0]) || column[1].equals(numbers[1]):
			matches++
		case !column[0].explains(numbers[0]) && !column[1].explains(numbers[1]):
			mismatches++
		}
	}
	return matches > mismatches
}

// columnSum has a column's sum under each reading of its [amounts].
type columnSum [len(amounts{})]runningSum

func (c *columnSum) add(numbers amounts) {
	for i, number := range numbers {
		c[i].add(number)
	}
}

type runningSum struct {
	count, sum, least, most float64
	// rounding is how far the sum may be from that of the numbers before they were rounded for show.
	rounding float64
}

func (s *runningSum) add(number amount) {
	if !number.isNumber {
		return
	}
	if s.count == 0 {
		s.least, s.most = number.value, number.value
	}
	s.count, s.sum, s.rounding = s.count+1, s.sum+number.value, s.rounding+number.rounding
	s.least, s.most = min(s.least, number.value), max(s.most, number.value)
}

// equals is false for zero, which any column of zeros would match.
func (s *runningSum) equals(number amount) bool {
	const floatError, mostRounding = 1e-11, 1e-3
	size := math.Abs(number.value)
	allowed := max(size*floatError, min(s.rounding+number.rounding, size*mostRounding))
	return size > 0 && s.count > 0 && math.Abs(s.sum-number.value) <= allowed
}

// explains reports whether a number could be the column's average or count.
func (s *runningSum) explains(number amount) bool {
	isInRange := s.least <= number.value && number.value <= s.most
	return number.isNumber && (s.count == 0 || number.value == s.count || isInRange)
}

// isCounter reports whether a number is the next of 1, 2 and so on, where 3 is the sum only by chance.
func (s *runningSum) isCounter(number amount) bool {
	return s.least == 1 && s.most == s.count && number.value == s.count+1
}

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
	if points > 1 {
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
