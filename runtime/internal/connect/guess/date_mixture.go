package guess

import (
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// maxDateShapes is the most ways of writing dates that one column may mix.
const maxDateShapes = 6

// dateMixture is the ways in which a column's values so far are dates or times. It has a guess for each shape of text,
// such as 2024-01-31 and 31.01.2024, and each shape must prove its own order of day and month.
type dateMixture struct {
	shapes []dateGuess
	// isExplicit is set if the user has said that the values are dates. Short years and ISO formats are then named too.
	isExplicit bool
}

// take reports whether text is a date that agrees with the earlier ones. If not, the mixture is as it was.
func (m *dateMixture) take(text []byte) bool {
	for i := range m.shapes {
		if m.shapes[i].take(text) {
			return true
		}
	}
	var shape dateGuess
	shape.start(text, m.isExplicit)
	if len(m.shapes) == maxDateShapes || !shape.take(text) {
		return false
	}
	if slices.ContainsFunc(m.shapes, func(other dateGuess) bool { return !m.canMix(&shape, &other) }) {
		return false
	}
	m.shapes = append(m.shapes, shape)
	return true
}

// canMix is false for 13/01/2024 and 01/13/2024, since 05/01/2024 could then be in either order.
func (m *dateMixture) canMix(a, b *dateGuess) bool {
	for _, ours := range a.spellings {
		for _, theirs := range b.spellings {
			if _, conflicts := ours.Format.Conflict(theirs.Format); conflicts {
				return false
			}
		}
	}
	if m.isExplicit {
		return (a.base() == model.Time) == (b.base() == model.Time)
	}
	return a.base() == b.base() && a.base() != model.Time
}

// unsettled returns a shape whose days and months could be swapped, or nil.
func (m *dateMixture) unsettled() *dateGuess {
	if i := slices.IndexFunc(m.shapes, func(shape dateGuess) bool { return shape.isUnsettled() }); i >= 0 {
		return &m.shapes[i]
	}
	return nil
}

// result returns the port's type and formats. ISO alone needs none. Among others it comes first, and a
// datetime's is empty, since its fraction of a second may have any length.
func (m *dateMixture) result() (base model.Base, formats []string) {
	if len(m.shapes) == 0 || m.unsettled() != nil {
		return model.String, nil
	}
	if len(m.shapes) == 1 && m.shapes[0].iso != nil {
		return m.shapes[0].base(), nil
	}
	for _, shape := range m.shapes {
		switch {
		case shape.iso == nil:
			formats = append(formats, shape.spellings[0].Format.String())
		case shape.base() == model.Date:
			formats = slices.Insert(formats, 0, model.ByDay.DateFormat())
		default:
			formats = slices.Insert(formats, 0, "")
		}
	}
	return m.shapes[0].base(), formats
}

// DateReading is one way to read some texts as dates.
type DateReading struct {
	// Base is a date, a time or a datetime.
	Base model.Base
	// Formats has one format, in Informatica's letters, for each way in which the texts are written.
	Formats []string
	// Unread lists the texts that are in none of the formats.
	Unread []string
}

// DateReadings proposes the formats of some texts. There is no reading if none of them is a date. There are several if
// they do not show the order of day, month and year: the one with the day first, and then the one with the month first.
func DateReadings(texts []string) []DateReading {
	mixture, count := dateMixture{isExplicit: true}, 0
	var unread []string
	for _, text := range texts {
		if trimmed := strings.TrimSpace(text); trimmed != "" && !mixture.take([]byte(trimmed)) {
			unread = append(unread, text)
		}
	}
	for _, shape := range mixture.shapes {
		count = max(count, len(shape.choices()))
	}
	readings := make([]DateReading, count)
	for i := range readings {
		readings[i].Unread = unread
		for _, shape := range mixture.shapes {
			choices := shape.choices()
			chosen := choices[min(i, len(choices)-1)]
			readings[i].Base = max(readings[i].Base, chosen.Base)
			readings[i].Formats = append(readings[i].Formats, chosen.Format.String())
		}
	}
	return readings
}

// choices lists the spellings that give different dates.
func (g *dateGuess) choices() []value.DateSpelling {
	if g.isUnsettled() {
		return g.spellings
	}
	return g.spellings[:1]
}
