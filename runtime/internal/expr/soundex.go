package expr

// soundexDigits has the code of each letter from A to Z. A vowel is 0, and H and W, which part no run, are -.
const soundexDigits = "0123012-02245501262301-202"

// AppendSoundex appends the four-character Soundex code of text, or nothing if it has no English letter.
// Every other character is skipped.
func AppendSoundex(dst, text []byte) []byte {
	const codeLength = 4
	start := len(dst)
	var previous byte
	for _, c := range text {
		letter := c&^('a'-'A') - 'A'
		if int(letter) >= len(soundexDigits) {
			continue
		}
		switch digit := soundexDigits[letter]; {
		case len(dst) == start:
			dst, previous = append(dst, 'A'+letter), digit
		case digit == '-' || digit == previous:
		case digit == '0':
			previous = digit
		default:
			dst, previous = append(dst, digit), digit
			if len(dst)-start == codeLength {
				return dst
			}
		}
	}
	for len(dst) > start && len(dst)-start < codeLength {
		dst = append(dst, '0')
	}
	return dst
}
