package guess

import (
	"bytes"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// dateGuess is the ways in which all of a column's values of one shape are dates or times.
type dateGuess struct {
	// iso holds the latest value for as long as all are written as a target writes them.
	iso       *value.Column
	parseISO  value.Parser
	spellings []value.DateSpelling
	text      []byte
}

// defaultFormats are those that a port needs no format for.
var defaultFormats = []string{"YYYY-MM-DD", "YYYY-MM-DD HH24:MI:SS", "HH24:MI:SS"}

// start finds the ways that a column's first value allows. IsExplicit is as in [dateMixture].
func (g *dateGuess) start(text []byte, isExplicit bool) {
	spellings := value.DateSpellings(text)
	if len(spellings) == 0 {
		return
	}
	if isExplicit {
		g.spellings = spellings
		return
	}
	g.iso = value.NewColumn(spellings[0].Base, 1)
	g.parseISO = value.NewParser(model.Type{Base: spellings[0].Base})
	g.spellings = slices.DeleteFunc(spellings, func(s value.DateSpelling) bool {
		return s.IsUTC || s.Doubt == value.DoubtfulYear || slices.Contains(defaultFormats, s.Format.String())
	})
}

// take reports whether text has the shape, and if so keeps only the ways that read it.
func (g *dateGuess) take(text []byte) bool {
	isISO := g.iso != nil && g.isISO(text)
	first := slices.IndexFunc(g.spellings, func(s value.DateSpelling) bool { return g.isSpelled(s, text) })
	if !isISO && first < 0 {
		return false
	}
	if !isISO {
		g.iso = nil
	}
	if first < 0 {
		g.spellings = nil
		return true
	}
	rest := slices.DeleteFunc(g.spellings[first+1:], func(s value.DateSpelling) bool { return !g.isSpelled(s, text) })
	g.spellings = g.spellings[first : first+1+len(rest)]
	return true
}

func (g *dateGuess) isISO(text []byte) bool {
	if g.parseISO(g.iso, 0, text) != nil || g.iso.IsNull(0) {
		return false
	}
	g.text = g.iso.AppendText(g.text[:0], 0)
	return bytes.Equal(g.text, text)
}

// isSpelled asks more than that the format reads text, since 2024.1.5 may be a version, 3:45 a length and 10-20-3000 a
// part.
func (g *dateGuess) isSpelled(s value.DateSpelling, text []byte) bool {
	m, err := s.Format.Parse(text)
	if err != nil {
		return false
	}
	if s.Base == model.Time || strings.HasPrefix(s.Format.String(), "YYYY") {
		g.text = s.Format.Append(g.text[:0], m)
		if !bytes.Equal(g.text, text) {
			return false
		}
	}
	const earliest, latest, never = 1800, 2200, 9999
	year := m.Time().Year()
	return s.Base == model.Time || year >= earliest && year <= latest || year == never
}

// isUnsettled reports whether the values are dates whose days and months could be swapped.
func (g *dateGuess) isUnsettled() bool {
	return len(g.spellings) > 1 && g.spellings[0].Doubt != value.NoDoubt
}

func (g *dateGuess) base() model.Base {
	if g.iso != nil {
		return g.iso.Base()
	}
	return g.spellings[0].Base
}
