package canvas

import (
	"slices"
	"strings"
)

// Summary says what a box does. The more room there is, the more of it is shown.
type Summary struct {
	// Brief is one phrase.
	Brief string
	// Details replace Brief if each of them can have a line.
	Details []string
	// Extra is only for the overview, which shows no rows.
	Extra string
}

func (s Summary) equal(other Summary) bool {
	return s.Brief == other.Brief && s.Extra == other.Extra && slices.Equal(s.Details, other.Details)
}

func (s Summary) withoutExtra() Summary { return Summary{Brief: s.Brief, Details: s.Details} }

// whole is all of the summary, with a line break between its parts.
func (s Summary) whole() string {
	if len(s.Details) == 0 {
		return s.Brief
	}
	return strings.Join(s.Details, "\n")
}

const (
	// maxSummaryLines is the most that any box or icon shows.
	maxSummaryLines = 20
	// indent starts the later lines of a detail, so that they are not taken for the next one.
	indent = "   "
)

// passage is one part of a summary, broken into lines.
type passage struct {
	text     string
	indented bool
	lines    []string
	// shown is the number of lines that it gets.
	shown int
}

// wrappedSummary is a summary that has been broken into lines of one width.
type wrappedSummary struct {
	font         font
	room         float32
	brief, extra passage
	details      []passage
}

func (s Summary) wrap(f font, room float32, maxLines int) wrappedSummary {
	w := wrappedSummary{font: f, room: room}
	wrap := func(text string, indented bool) passage {
		p := passage{text: text, indented: indented}
		// One more line than can be shown tells that the text must be cut.
		p.lines = w.linesOf(p, maxLines+1)
		return p
	}
	w.brief, w.extra = wrap(s.Brief, false), wrap(s.Extra, false)
	if len(s.Details) <= maxLines {
		for _, detail := range s.Details {
			w.details = append(w.details, wrap(detail, len(s.Details) > 1))
		}
	}
	return w
}

func (w wrappedSummary) linesOf(p passage, most int) []string {
	if !p.indented {
		return w.font.wrap(p.text, w.room, most).lines
	}
	lines := w.font.wrapHanging(p.text, w.room, w.font.estimate(indent), most).lines
	for i := 1; i < len(lines); i++ {
		lines[i] = indent + lines[i]
	}
	return lines
}

// excerpt is the part of a summary that fits in some lines.
type excerpt struct {
	passages []passage
	lines    int
	// coverage is how much of the summary that is, from 0 to 1.
	coverage float32
}

// shareLines gives each passage a line in turn, until all are complete or there are no more lines.
func shareLines(lines int, passages ...passage) excerpt {
	e, needed := excerpt{passages: slices.Clone(passages)}, 0
	for _, p := range passages {
		needed += len(p.lines)
	}
	for e.lines < min(lines, needed) {
		for i := range e.passages {
			if p := &e.passages[i]; e.lines < lines && p.shown < len(p.lines) {
				p.shown++
				e.lines++
			}
		}
	}
	e.coverage = float32(e.lines) / float32(max(needed, 1))
	return e
}

// choose takes the details if most of them fits, and otherwise the brief phrase.
func (w wrappedSummary) choose(lines int) excerpt {
	const briefShare, leastDetails, extraShare, extraLines = 0.5, 0.7, 0.1, 2
	e := shareLines(lines, w.brief)
	if len(w.details) > 0 {
		e.coverage *= briefShare
		details := shareLines(lines, w.details...)
		if len(w.details) <= lines && details.coverage >= leastDetails {
			e = details
		}
	}
	extra := shareLines(min(lines-e.lines, extraLines), w.extra)
	coverage := e.coverage*(1-extraShare) + extra.coverage*extraShare
	return excerpt{append(e.passages, extra.passages...), e.lines + extra.lines, coverage}
}

// paragraph ends each passage that is not complete with an ellipsis.
func (w wrappedSummary) paragraph(e excerpt) (text paragraph) {
	for _, p := range e.passages {
		if p.shown < len(p.lines) {
			text.cut = true
			p.lines = w.linesOf(p, p.shown)
		}
		text.lines = append(text.lines, p.lines...)
	}
	return text
}
