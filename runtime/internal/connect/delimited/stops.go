package delimited

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"mapwright/runtime/internal/connect"
)

// Text is searched eight bytes at a time. In a word of marks, the high bit of a byte says that it may be one that
// is sought. None is missed, but a few others are marked too, so each must then be looked at.
const (
	everyByte = 0x0101010101010101
	highBits  = 0x8080808080808080
)

// marksOf marks the bytes of a word that are the same in a or b, since subtracting one from a zero sets its high bit.
// It also marks those up to CR, which is one test for that and LF.
func marksOf(word, a, b uint64) uint64 {
	a, b = a^word, b^word
	return ((a-everyByte)&^a | (b-everyByte)&^b | (word-everyByte*('\r'+1))&^word) & highBits
}

const windowBytes = 64

// window is as much text as one word of stops stands for.
type window [windowBytes]byte

// windowOn returns the start of text. Beyond its end there are zeros, which are marked as line ends are.
func windowOn(text []byte, padded *window) *window {
	if len(text) >= windowBytes {
		return (*window)(text)
	}
	*padded = window{}
	copy(padded[:], text)
	return padded
}

// stops returns a bit for each byte that may be the delimiter, the quote or a line end.
// Finding many at once spares the processor a guess at each field's length.
func (w *window) stops(delimiter, quote byte) (stops uint64) {
	delimiters, quotes := everyByte*uint64(delimiter), everyByte*uint64(quote)
	for at := 0; at < windowBytes; at += 16 {
		first, second := binary.LittleEndian.Uint64(w[at:]), binary.LittleEndian.Uint64(w[at+8:])
		stops = stops>>16 |
			gathered(marksOf(first, delimiters, quotes))<<48 |
			gathered(marksOf(second, delimiters, quotes))<<56
	}
	return stops
}

// gathered returns a word's marks as eight bits, which the product brings together in its highest byte.
func gathered(marks uint64) uint64 { return marks * 0x0002040810204081 >> 56 }

// fieldsUpTo notes a field for each of the first stops that are at a delimiter, and returns the other stops.
// The window is at offset in the record, and the first field starts at start.
// As it calls nothing, the compiler keeps all of this loop in registers.
//
//go:noinline
func (w *window) fieldsUpTo(
	room *[windowBytes]fieldPlace, stops uint64, delimiter byte, offset, start uint32,
) (count int, rest uint64) {
	for ; stops != 0; stops &= stops - 1 {
		at := uint32(bits.TrailingZeros64(stops)) % windowBytes
		if w[at] != delimiter {
			break
		}
		room[uint(count)%windowBytes] = fieldPlace{start, offset + at}
		count, start = count+1, offset+at+1
	}
	return count, stops
}

// plainFields adds fields for as long as they have no quotes, and a lone byte parts them.
// It returns the first that is followed by anything else, and where that ends.
func (s *splitter) plainFields(data []byte, at int) (last fieldPlace, end int) {
	delimiter, earlier := s.delimiter[0], len(s.fields)
	for offset := at; len(s.fields) <= connect.MaxColumns; offset += windowBytes {
		w := windowOn(data[offset:], &s.padded)
		for stops := w.stops(delimiter, s.quote); stops != 0; stops &= stops - 1 {
			if len(s.delimiter) == 1 && !s.skipsSpace && delimiter != 0 {
				var count int
				s.fields = slices.Grow(s.fields, windowBytes)
				room := s.fields[len(s.fields) : len(s.fields)+windowBytes]
				count, stops = w.fieldsUpTo((*[windowBytes]fieldPlace)(room), stops, delimiter, uint32(offset),
					uint32(at))
				s.fields = s.fields[:len(s.fields)+count]
				if count > 0 {
					at = int(room[count-1].end) + 1
				}
				if stops == 0 {
					break
				}
			}
			end = offset + bits.TrailingZeros64(stops)
			if s.endsField(data[end:]) {
				return fieldPlace{uint32(at), uint32(end)}, end
			}
			if end == at && len(s.fields) > earlier && s.opensQuote(data, at) {
				return s.takeLast()
			}
		}
	}
	return s.takeLast()
}

// takeLast removes the latest field, and returns it with its end.
func (s *splitter) takeLast() (last fieldPlace, end int) {
	last, s.fields = s.fields[len(s.fields)-1], s.fields[:len(s.fields)-1]
	return last, int(last.end)
}
