package value

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"math/bits"

	"mapwright/model"
)

// wide is an unsigned 256-bit number, lowest word first. It holds any product of two decimals'
// digits, so the 38-digit results of a division are worked on without allocating.
//
// A decimal library such as apd would replace this file, but its numbers hold pointers and it allocates. It also takes
// about twice as long for long numbers, and ten times as long to add or multiply short ones: see BenchmarkArithmetic.
// The tests use apd to check the results.
type wide [4]uint64

const (
	// wordDigits is the number of digits that always fit in a word.
	wordDigits = 19
	wideDigits = 2*model.MaxPrecision + 1
)

var powersOfTen = func() (powers [wideDigits + 1]wide) {
	powers[0] = wide{1}
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1].timesWord(10)
	}
	return powers
}()

// wordPower returns 10 to the power n, for n up to wordDigits.
func wordPower(n int) uint64 { return powersOfTen[n][0] }

func (w wide) isZero() bool { return w[0]|w[1]|w[2]|w[3] == 0 }

func (w wide) isWord() bool { return w[1]|w[2]|w[3] == 0 }

func (w wide) compare(v wide) int {
	i := len(w) - 1
	for i > 0 && w[i] == v[i] {
		i--
	}
	return cmp.Compare(w[i], v[i])
}

// digits returns the number of decimal digits, which is 0 for zero.
func (w wide) digits() int {
	top := len(w) - 1
	for top > 0 && w[top] == 0 {
		top--
	}
	// 1233/4096 is just under the logarithm of 2, so the estimate is right or one short.
	estimate := (64*top + bits.Len64(w[top])) * 1233 >> 12
	if w.compare(powersOfTen[estimate]) >= 0 {
		return estimate + 1
	}
	return estimate
}

func (w wide) plus(v wide) wide {
	var carry uint64
	for i := range w {
		w[i], carry = bits.Add64(w[i], v[i], carry)
	}
	return w
}

func (w wide) minus(v wide) wide {
	var borrow uint64
	for i := range w {
		w[i], borrow = bits.Sub64(w[i], v[i], borrow)
	}
	return w
}

func (w wide) timesWord(factor uint64) wide {
	var carry uint64
	for i := range w {
		high, low := bits.Mul64(w[i], factor)
		w[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	return w
}

func (w wide) overWord(divisor uint64) (quotient wide, remainder uint64) {
	for i := len(w) - 1; i >= 0; i-- {
		if remainder != 0 || w[i] != 0 {
			w[i], remainder = bits.Div64(remainder, w[i], divisor)
		}
	}
	return w, remainder
}

func (w wide) over(divisor wide) (quotient, remainder wide) {
	if divisor.isWord() {
		quotient, remainder[0] = w.overWord(divisor[0])
		return quotient, remainder
	}
	var q, r big.Int
	q.QuoRem(w.big(), divisor.big(), &r)
	return wideOf(&q), wideOf(&r)
}

func (w wide) big() *big.Int {
	var bytes [32]byte
	for i, word := range w {
		binary.BigEndian.PutUint64(bytes[24-8*i:], word)
	}
	return new(big.Int).SetBytes(bytes[:])
}

func wideOf(number *big.Int) (w wide) {
	var bytes [32]byte
	number.FillBytes(bytes[:])
	for i := range w {
		w[i] = binary.BigEndian.Uint64(bytes[24-8*i:])
	}
	return w
}

// padded appends that many zeros to the number's digits.
func (w wide) padded(zeros int) wide {
	for ; zeros > 0; zeros -= wordDigits {
		w = w.timesWord(wordPower(min(zeros, wordDigits)))
	}
	return w
}

// rounded removes the last count digits, at least one, and rounds a half up.
func (w wide) rounded(count int) wide {
	for count--; count > 0 && !w.isZero(); count -= wordDigits {
		w, _ = w.overWord(wordPower(min(count, wordDigits)))
	}
	w, _ = w.plus(wide{5}).overWord(10)
	return w
}

// trimmed removes at most limit zeros from the end of the number, and says how many it removed.
func (w wide) trimmed(limit int) (rest wide, removed int) {
	for step := 16; step > 0 && w[0]%2 == 0; {
		if step <= limit-removed {
			if shorter, remainder := w.overWord(wordPower(step)); remainder == 0 {
				w, removed = shorter, removed+step
				continue
			}
		}
		step /= 2
	}
	return w, removed
}
