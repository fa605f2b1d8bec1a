package fixed

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
)

// ruler measures text in the unit of a fixed-width file's widths. Its zero value counts characters.
// It is for one goroutine.
type ruler struct {
	// charset is set if the unit is the bytes of that encoding. Sizes then has those of the characters seen so far.
	charset encoding.Encoding
	sizes   map[rune]int
}

func newRuler(unit model.WidthUnit, charset encoding.Encoding) ruler {
	if unit != model.WidthsInBytes {
		return ruler{}
	}
	return ruler{textfile.BaseEncoding(charset), map[rune]int{}}
}

func checkWidths(file model.File, _ bool) []connect.SettingError {
	charset, _ := textfile.FindEncoding(file.Encoding) // A bad name is another problem.
	if err := newRuler(file.Widths, charset).check(); err != nil {
		return []connect.SettingError{{Key: "widths", Err: err}}
	}
	return nil
}

// check refuses an encoding in which a space is not one byte, or a character's size depends on those before it.
func (r ruler) check() error {
	if r.sizeOf(' ') > 1 || r.charset == japanese.ISO2022JP || r.charset == simplifiedchinese.HZGB2312 {
		return model.Errorf("widths cannot be in bytes in this encoding: %v",
			model.Set(model.FieldWidths, "characters"))
	}
	return nil
}

// unit names what is counted.
func (r ruler) unit() string {
	if r.charset == nil {
		return "character"
	}
	return "byte"
}

func (r ruler) sizeOf(character rune) int {
	if r.charset == nil {
		return 1
	}
	if r.charset == encoding.Nop {
		return utf8.RuneLen(character)
	}
	size, isKnown := r.sizes[character]
	if !isKnown {
		// The difference leaves out any byte order mark. A character that the encoding lacks is refused elsewhere.
		once, _ := r.charset.NewEncoder().String(string(character))
		twice, _ := r.charset.NewEncoder().String(string([]rune{character, character}))
		size = max(len(twice)-len(once), 1)
		r.sizes[character] = size
	}
	return size
}

func (r ruler) measure(text []byte) (size int) {
	if r.charset == nil {
		return utf8.RuneCount(text)
	}
	for _, character := range string(text) {
		size += r.sizeOf(character)
	}
	return size
}

// prefix returns as many of the first characters of text as fit a width.
func (r ruler) prefix(text []byte, width int) []byte {
	for at, character := range string(text) {
		width -= r.sizeOf(character)
		if width < 0 {
			return text[:at]
		}
	}
	return text
}

// characters cuts a line at places that its ruler counts.
type characters struct {
	ruler
	text []byte
	// starts has, for each unit that was measured, the place of its character, and then that of the rest.
	// It is empty if each byte is one unit.
	starts []int
}

// set measures the first count units of text.
func (c *characters) set(text []byte, count int) {
	c.text, c.starts = text, c.starts[:0]
	if utf8.RuneCount(text) == len(text) {
		return
	}
	at := 0
	for at < len(text) && len(c.starts) < count {
		character, size := utf8.DecodeRune(text[at:])
		for range c.sizeOf(character) {
			c.starts = append(c.starts, at)
		}
		at += size
	}
	c.starts = append(c.starts, at)
}

// place returns where the character that has a unit starts, or the end of what was measured.
func (c *characters) place(unit int) int {
	if len(c.starts) == 0 {
		return min(unit, len(c.text))
	}
	return c.starts[min(unit, len(c.starts)-1)]
}

// at returns as much of a span as the text has.
func (c *characters) at(s span) []byte { return c.text[c.place(s.start):c.place(s.end)] }

// cutsCharacter reports whether a span starts or ends between the bytes of one character.
func (c *characters) cutsCharacter(s span) bool {
	isInside := func(unit int) bool { return unit > 0 && unit < len(c.starts) && c.starts[unit] == c.starts[unit-1] }
	return isInside(s.start) || isInside(s.end)
}

var errCutCharacter = model.Errorf("a field starts or ends inside a character of several bytes: "+
	"correct the ports' widths, or %v", model.Set(model.FieldWidths, "characters"))

var errWidthsInBytes = connect.AmbiguityError{Err: model.Errorf("the lines have the same length in bytes but not in "+
	"characters, so the fields may be out of place: %v, or %v",
	model.Set(model.FieldWidths, "bytes"), model.Set(model.FieldWidths, "characters"))}

// evenLines watches for a file that is padded to a number of bytes, while its widths are taken for characters.
type evenLines struct {
	inBytes characters
	// size is that of each line so far, in bytes. It is 0 once two differ.
	size int
	// longest is the most characters that one of the first lines has.
	longest int
}

// newEvenLines starts with the whole lines that a scanner has at hand.
func newEvenLines(s *textfile.Scanner) evenLines {
	e := evenLines{inBytes: characters{ruler: newRuler(model.WidthsInBytes, s.Charset)}}
	for line := range bytes.Lines(s.Unread) {
		isWhole := s.AtEOF || bytes.HasSuffix(line, []byte("\n"))
		line = bytes.TrimRight(line, "\r\n")
		if !isWhole || len(line) == 0 {
			continue
		}
		size := e.inBytes.measure(line)
		if e.size != 0 && size != e.size || e.inBytes.check() != nil {
			return evenLines{}
		}
		e.size, e.longest = size, max(e.longest, utf8.RuneCount(line))
	}
	return e
}

// shifts reports whether a line is as long as the others only in bytes, and would have other fields if cut by them.
func (e *evenLines) shifts(line *characters, l *layout) bool {
	if e.size < l.length {
		return false
	}
	size := len(line.text)
	if len(line.starts) > 0 {
		size = e.inBytes.measure(line.text)
	}
	if size != e.size {
		e.size = 0
	}
	if e.size == 0 || len(line.starts) == 0 || utf8.RuneCount(line.text) >= max(l.length, e.longest) {
		return false
	}
	e.inBytes.set(line.text, l.length)
	for _, field := range l.spans {
		if !bytes.Equal(bytes.TrimRight(line.at(field), padding), bytes.TrimRight(e.inBytes.at(field), padding)) {
			return true
		}
	}
	return false
}
