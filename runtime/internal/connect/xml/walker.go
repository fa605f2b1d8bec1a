package xml

import (
	"encoding/xml"
	"slices"
	"strings"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/nested"

	"mapwright/model"
)

// walker finds the records and the values of a [selection] in a file.
type walker struct {
	*selection
	in     *connect.Input
	stream *stream
	to     *nested.Tracker
	// frames has one for each open element, and records counts those that are records, which are the outermost.
	frames  []frame
	records int
	// matches has those of all the open elements.
	matches []match
	// content is the text since the start of the outermost element whose text is wanted. takers counts those.
	content []byte
	takers  int
	// lower has the names that were met, in lower case.
	lower map[string]string
	// inRows has the first few names in the rows, for a message.
	inRows []string
}

type frame struct {
	// firstMatch and firstByte are where the element's own matches and text start.
	firstMatch, firstByte int
	takesText, isNil      bool
}

// match is a branch that an open element is the end of.
type match struct {
	*branch
	isExact bool
	// positions counts the element's children for each step that has a position.
	positions map[*branch]int
}

// Step implements [nested.Walker].
func (w *walker) Step() error { return w.stream.step(w) }

func (w *walker) start(element xml.StartElement) error {
	f, depth := frame{firstMatch: len(w.matches), firstByte: len(w.content)}, len(w.frames)
	if depth > 0 {
		for i := w.frames[depth-1].firstMatch; i < f.firstMatch; i++ {
			w.matchChildren(i, element)
		}
	}
	isRecord := depth == w.records && depth < len(w.Levels) && strings.EqualFold(element.Name.Local, w.Levels[depth])
	if isRecord {
		w.to.Open(w.stream.line)
		w.records, w.matches = w.records+1, append(w.matches, match{branch: w.trees[depth], isExact: true})
	} else if depth == len(w.Levels) && w.records == depth {
		w.noteInRows(element.Name.Local)
	}
	for _, m := range w.matches[f.firstMatch:] {
		f.takesText = f.takesText || len(m.texts) > 0
		if err := w.setAttributes(m, element.Attr); err != nil {
			return err
		}
	}
	if isRecord {
		for _, wanted := range w.trees[depth].attributes {
			w.to.NoMore(wanted.field)
		}
	}
	if f.takesText {
		w.takers, f.isNil = w.takers+1, isNil(element)
	}
	w.frames = append(w.frames, f)
	return nil
}

// matchChildren adds the matches of an element that follow from one match of its parent.
func (w *walker) matchChildren(parent int, element xml.StartElement) {
	children := w.matches[parent].children
	if children == nil {
		return
	}
	for _, child := range children[w.lowerCase(element.Name.Local)] {
		m := &w.matches[parent]
		if child.position > 0 {
			if m.positions == nil {
				m.positions = map[*branch]int{}
			}
			if m.positions[child]++; m.positions[child] != child.position {
				continue
			}
		}
		if child.hasKey(element) {
			w.matches = append(w.matches, match{branch: child, isExact: m.isExact && child.local == element.Name.Local})
		}
	}
}

func (w *walker) lowerCase(name string) string {
	lower, isKnown := w.lower[name]
	if !isKnown {
		lower = strings.ToLower(name)
		if len(w.lower) < connect.MaxColumns {
			w.lower[name] = lower
		}
	}
	return lower
}

func (w *walker) noteInRows(name string) {
	const firstRows, mostNames = 10, 40
	if w.to.Count(w.records-1) <= firstRows && len(w.inRows) < mostNames && !slices.Contains(w.inRows, name) {
		w.inRows = append(w.inRows, name)
	}
}

func (w *walker) setAttributes(m match, attributes []xml.Attr) error {
	for _, wanted := range m.attributes {
		for _, a := range attributes {
			if !strings.EqualFold(a.Name.Local, wanted.local) || isDeclaration(a) {
				continue
			}
			if err := w.set(wanted.field, []byte(a.Value), m.isExact && a.Name.Local == wanted.local); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) text(text []byte) error {
	if w.takers == 0 {
		return nil
	}
	if len(w.content)+len(text) > connect.MaxRecordBytes {
		return connect.ErrLongRecord
	}
	w.content = append(w.content, text...)
	return nil
}

func (w *walker) end() error {
	depth := len(w.frames) - 1
	f := w.frames[depth]
	if f.takesText {
		if err := w.setTexts(f); err != nil {
			return err
		}
		if w.takers--; w.takers == 0 {
			w.content = w.content[:0]
		}
	}
	w.frames, w.matches = w.frames[:depth], w.matches[:f.firstMatch]
	if depth < w.records {
		w.records--
		w.to.Close()
	}
	return nil
}

func (w *walker) setTexts(f frame) (err error) {
	for _, m := range w.matches[f.firstMatch:] {
		for _, field := range m.texts {
			if f.isNil {
				err = w.to.Set(field, connect.Datum{}, nested.MatchOf(m.isExact))
			} else {
				err = w.set(field, w.content[f.firstByte:], m.isExact)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// set gives a field its text. As in XML Schema, the white space around it counts only in a string.
func (w *walker) set(index int, text []byte, isExact bool) error {
	if err := w.stream.checkEncoding(text); err != nil {
		return err
	}
	d, field := connect.Datum{Kind: connect.TextDatum, Text: text}, &w.in.Fields[index]
	isString := field.Type.Base == model.String && field.Meant == model.String
	if !isString || w.in.File.Trim {
		d.Text = trimSpaces(text)
	}
	switch {
	case len(d.Text) == 0 && (!isString || w.in.File.EmptyIsNull):
		d.Kind = connect.NullDatum
	case field.IsNumber() && (string(d.Text) == "true" || string(d.Text) == "false"):
		d.Kind = connect.BoolDatum
	}
	return w.to.Set(index, d, nested.MatchOf(isExact))
}
