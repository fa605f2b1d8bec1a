package canvas

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"
)

const ellipsis = "…"

// maxLineLength bounds the characters that are ever measured at once; no line has room for more.
const maxLineLength = 160

type font struct {
	size float32
	bold bool
}

var (
	titleFont     = font{size: 13, bold: true}
	rowFont       = font{size: 12}
	headingFont   = font{size: 11, bold: true}
	paragraphFont = font{size: 11}
	smallFont     = font{size: 10}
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
	// The 0.01 allows for rounding when room was computed from this same text.
	if f.width(text) <= room+0.01 {
		return fitted{text: text}
	}
	runes := []rune(text)
	kept := string(runes[:f.fitting(runes, ellipsis, room)])
	return fitted{strings.TrimRight(kept, " ") + ellipsis, true}
}

// fitting counts the leading runes that fit in room together with suffix.
func (f font) fitting(runes []rune, suffix string, room float32) int {
	return sort.Search(min(len(runes), maxLineLength), func(n int) bool {
		return f.measure(string(runes[:n+1])+suffix) > room
	})
}

// paragraph is text broken into lines.
type paragraph struct {
	lines []string
	cut   bool
}

// wrap breaks text at spaces, and inside a word only if that is wider than room.
func (f font) wrap(text string, room float32, maxLines int) paragraph {
	var lines []string
	for rest := []rune(oneLine(text)); len(rest) > 0; {
		if len(lines) == maxLines-1 {
			last := f.fit(string(rest), room)
			return paragraph{append(lines, last.text), last.cut}
		}
		end := wordBreak(rest, max(1, f.fitting(rest, "", room)))
		lines = append(lines, string(rest[:end]))
		rest = rest[end:]
		if len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return paragraph{lines: lines}
}

// wordBreak moves the end of a line back to the end of a word, if there is one.
func wordBreak(runes []rune, end int) int {
	for i := end; i > 0; i-- {
		if i == len(runes) || runes[i] == ' ' {
			return i
		}
	}
	return end
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
