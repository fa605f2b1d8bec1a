package formula

import (
	"slices"
	"unicode"

	"mapwright/model/syntax"
)

const mostUndoSteps = 500

// state is a text with its selection, which runs from anchor to cursor. The text is never changed in place.
type state struct {
	text           []rune
	anchor, cursor int
}

// buffer is a state with its history.
type buffer struct {
	state
	undone, done []state
	// run is the kind of the latest change, until the cursor is moved.
	run change
}

// change tells which edits are undone together: a word's keystrokes are, and so is a run of deletions.
type change uint8

const (
	alone change = iota
	typing
	erasing
)

func (s state) selection() syntax.Span {
	return syntax.Span{From: min(s.anchor, s.cursor), To: max(s.anchor, s.cursor)}
}

func (s state) selected() string { return string(s.text[s.selection().From:s.selection().To]) }

func (b *buffer) moveTo(offset int, extend bool) {
	b.cursor, b.run = min(max(offset, 0), len(b.text)), alone
	// The CR and the LF of an imported expression are one line break, so the cursor is never between them.
	for b.cursor > 0 && b.cursor < len(b.text) && b.text[b.cursor] == '\n' && b.text[b.cursor-1] == '\r' {
		b.cursor--
	}
	if !extend {
		b.anchor = b.cursor
	}
}

func (b *buffer) replace(span syntax.Span, text string, kind change) {
	inserted := []rune(text)
	startsWord := kind == typing && span.From > 0 && unicode.IsSpace(b.text[span.From-1]) &&
		!unicode.IsSpace(inserted[0])
	if kind == alone || kind != b.run || startsWord {
		b.done = append(b.done[max(len(b.done)-mostUndoSteps, 0):], b.state)
	}
	end := span.From + len(inserted)
	b.state = state{slices.Concat(b.text[:span.From], inserted, b.text[span.To:]), end, end}
	b.undone, b.run = nil, kind
}

// restore takes the last state of one history, and leaves the present one in the other.
func (b *buffer) restore(from, to *[]state) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, b.state)
	b.state, *from, b.run = (*from)[last], (*from)[:last], alone
	return true
}

type class uint8

const (
	blank class = iota
	letter
	punctuation
)

func classOf(r rune) class {
	switch {
	case unicode.IsSpace(r):
		return blank
	case syntax.IsNamePart(r):
		return letter
	}
	return punctuation
}

func (s state) skipBack(offset int, of class) int {
	for offset > 0 && classOf(s.text[offset-1]) == of {
		offset--
	}
	return offset
}

func (s state) skipForward(offset int, of class) int {
	for offset < len(s.text) && classOf(s.text[offset]) == of {
		offset++
	}
	return offset
}

func (s state) wordBefore() int {
	offset := s.skipBack(s.cursor, blank)
	if offset == 0 {
		return 0
	}
	return s.skipBack(offset, classOf(s.text[offset-1]))
}

func (s state) wordAfter() int {
	offset := s.skipForward(s.cursor, blank)
	if offset == len(s.text) {
		return offset
	}
	return s.skipForward(offset, classOf(s.text[offset]))
}

// wordAt returns the run of like characters at an offset. At the end of a word, that is the word.
func (s state) wordAt(offset int) syntax.Span {
	of := letter
	if offset < len(s.text) && s.skipBack(offset, letter) == offset {
		of = classOf(s.text[offset])
	}
	return syntax.Span{From: s.skipBack(offset, of), To: s.skipForward(offset, of)}
}

// lineAt returns the text between the line breaks around an offset.
func (s state) lineAt(offset int) syntax.Span {
	line := syntax.Span{From: offset, To: offset}
	for line.From > 0 && s.text[line.From-1] != '\n' {
		line.From--
	}
	for line.To < len(s.text) && s.text[line.To] != '\n' {
		line.To++
	}
	return line
}

// characterBefore and characterAfter keep an accent with its letter, and never stop at a CR, which cannot be seen.
func (s state) characterBefore() int {
	offset := max(s.cursor-1, 0)
	for offset > 0 && (unicode.IsMark(s.text[offset]) || s.text[offset] == '\r') {
		offset--
	}
	for offset > 0 && s.text[offset-1] == '\r' {
		offset--
	}
	return offset
}

func (s state) characterAfter() int {
	offset := s.cursor
	for offset < len(s.text) && s.text[offset] == '\r' {
		offset++
	}
	offset = min(offset+1, len(s.text))
	for offset < len(s.text) && unicode.IsMark(s.text[offset]) {
		offset++
	}
	return offset
}

// indentation returns the blanks that start the line on which the selection starts.
func (s state) indentation() string {
	start := s.lineAt(s.selection().From).From
	return string(s.text[start:min(s.skipForward(start, blank), s.selection().From)])
}
