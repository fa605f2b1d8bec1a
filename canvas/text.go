package canvas

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

const ellipsis = "…"

// maxLineLength bounds the characters that are ever measured at once; no line has room for more.
const maxLineLength = 160

// rounding allows for a room that was computed from the very text that must fit it.
const rounding = 0.05

type font struct {
	size float32
	bold bool
}

// At the smallest zoom, these are still 10 pixels high.
var (
	titleFont   = font{size: 13, bold: true}
	textFont    = font{size: 12}
	headingFont = font{size: 12, bold: true}
)

func (f font) style() fyne.TextStyle { return fyne.TextStyle{Bold: f.bold} }

// times rounds down, because Fyne spaces letters as for the next whole size up, which would overflow a box.
func (f font) times(zoom float32) font { return font{float32(int(f.size*zoom + 0.01)), f.bold} }

// width measures text as it would be shown on one line.
func (f font) width(text string) float32 {
	if text == "" {
		return 0
	}
	runes := []rune(oneLine(text))
	return f.measure(string(runes[:min(len(runes), maxLineLength)]))
}

func (f font) measure(line string) float32 {
	return fyne.MeasureText(line, f.size, f.style()).Width
}

// fitted is text made to fit its place.
type fitted struct {
	text string
	cut  bool
}

// fit puts text on one line, ending in an ellipsis if it is wider than room.
func (f font) fit(text string, room float32) fitted {
	text = oneLine(text)
	runes := []rune(text)
	// Only a close case is measured.
	const mostKerning = 1.1
	if f.fitting(runes, room) == len(runes) ||
		f.fitting(runes, room*mostKerning) == len(runes) && f.width(text) <= room+rounding {
		return fitted{text: text}
	}
	kept := string(runes[:f.fitting(runes, room-f.advance('…'))])
	return fitted{strings.TrimRight(kept, " ") + ellipsis, true}
}

// paragraph is text broken into lines.
type paragraph struct {
	lines []string
	cut   bool
}

// wrap breaks text at spaces, and inside a word only if that is wider than room. It has at most maxLines.
func (f font) wrap(text string, room float32, maxLines int) paragraph {
	return f.wrapHanging(text, room, 0, maxLines)
}

// wrapHanging leaves room for an indent in all lines but the first.
func (f font) wrapHanging(text string, room, indent float32, maxLines int) paragraph {
	var lines []string
	for rest := []rune(oneLine(text)); len(rest) > 0 && maxLines > 0; {
		if len(lines) == 1 {
			room -= indent
		}
		if len(lines) == maxLines-1 {
			last := f.fit(string(rest), room)
			return paragraph{append(lines, last.text), last.cut}
		}
		end := wordBreak(rest, max(1, f.fitting(rest, room)))
		lines = append(lines, string(rest[:end]))
		rest = rest[end:]
		if len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return paragraph{lines: lines}
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// advances caches the width of each character. Measuring a whole line is too slow for finding line breaks.
// Like the widget, it belongs to Fyne's main goroutine.
var advances = map[glyph]float32{}

type glyph struct {
	font
	character rune
}

func (f font) advance(character rune) float32 {
	width, known := advances[glyph{f, character}]
	if !known {
		width = f.measure(string(character))
		advances[glyph{f, character}] = width
	}
	return width
}

// estimate is the width of a line without kerning, which is a little more than its real width.
func (f font) estimate(line string) (width float32) {
	for _, character := range line {
		width += f.advance(character)
	}
	return width
}

// fitting counts the leading runes that fit in room.
func (f font) fitting(runes []rune, room float32) int {
	for count, character := range runes {
		room -= f.advance(character)
		if room < -rounding || count == maxLineLength {
			return count
		}
	}
	return len(runes)
}

// wordBreak moves the end of a line back to the end of a word, or else to the end of a part of a long name.
func wordBreak(runes []rune, end int) int {
	for i := end; i > 0; i-- {
		if i == len(runes) || runes[i] == ' ' {
			// A long word must be broken anyway, so it can as well start on this line.
			if next := slices.Index(runes[min(i+1, len(runes)):], ' '); i > end/2 || next >= 0 && next < end ||
				next < 0 && len(runes)-i <= end {
				return i
			}
			break
		}
	}
	for i := end; i > 1; i-- {
		if strings.ContainsRune("_,(./-", runes[i-1]) {
			return i
		}
	}
	return end
}
