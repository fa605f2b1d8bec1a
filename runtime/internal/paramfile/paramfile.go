// Package paramfile reads and writes PowerCenter parameter files: lines of $$NAME=value under headings
// such as [Global] and [folder.WF:workflow.ST:session].
//
// It uses only model.
package paramfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxBytes stops a data file that was named by mistake from being read whole.
	maxBytes      = 16 << 20
	namePrefix    = "$$"
	sessionPrefix = "$"
	nullText      = "<null>"
)

// File is a parameter file that has been read for one mapping.
type File struct {
	path string
	// parameters has the names of the mapping's parameters.
	parameters []string
	// sections is in the file's order, after the global one, which is always there.
	sections []*section
}

type section struct {
	heading
	// settings is keyed by the lower-case name of a parameter. A line of $NAME is also there under that name,
	// since other values may start with it.
	settings map[string]setting
	unused   []unusedLine
}

// setting is a line's value, which is empty for <null> too. The zero one stands for no line.
type setting struct {
	text string
	line int
	// written is the name as the line has it.
	written  string
	spelling spelling
	// conflictingLine is another line that may be the one meant, and has another value.
	conflictingLine int
}

// Read reads a file in UTF-8, or in UTF-16 with a byte order mark, for a mapping that has those parameters.
func Read(path string, parameters []string) (*File, error) {
	content, err := readLimited(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), content)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the parameter file: %w", err)
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, fmt.Errorf("%s is not a parameter file in UTF-8, or in UTF-16 with a byte order mark", path)
	}
	return parse(path, string(content), parameters), nil
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if len(content) > maxBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", path, maxBytes>>20)
	}
	return content, err
}

func parse(path, content string, parameters []string) *File {
	f, known := &File{path: path, parameters: parameters}, names{}
	for _, name := range parameters {
		known[strings.ToLower(name)] = true
	}
	byHeading := map[string]*section{}
	open := func(h heading) *section {
		if byHeading[h.text] == nil {
			byHeading[h.text] = &section{heading: h, settings: map[string]setting{}}
			f.sections = append(f.sections, byHeading[h.text])
		}
		return byHeading[h.text]
	}
	current, number := open(parseHeading(global)), 0
	for line := range strings.Lines(content) {
		number++
		line = strings.TrimRight(line, "\r\n")
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "[") && strings.HasSuffix(trimmed, "]") {
			current = open(parseHeading(trimmed))
		} else if name, text, ok := strings.Cut(line, "="); ok && isName(trimmed) {
			current.add(known, setting{text: text, line: number, written: strings.TrimSpace(name)})
		} else if strings.HasPrefix(trimmed, sessionPrefix) {
			current.addIncomplete(known, strings.TrimRight(strings.Fields(trimmed)[0], ":"), number)
		}
	}
	return f
}

// add keeps a parameter's first value in its best spelling.
func (s *section) add(known names, value setting) {
	if strings.EqualFold(value.text, nullText) {
		value.text = ""
	}
	key, how, isKnown := known.resolve(value.written)
	value.spelling = how
	if own := strings.ToLower(value.written); how == ofSession && s.settings[own].line == 0 {
		s.settings[own] = value
	}
	first, again := s.settings[key]
	switch {
	case !isKnown:
		s.unused = append(s.unused, unusedLine{number: value.line, written: value.written, key: key})
	case !again:
		s.settings[key] = value
	case how < first.spelling:
		s.settings[key] = value
		s.override(first, value)
	case how == first.spelling && value.text != first.text && !strings.EqualFold(value.written, first.written):
		first.conflictingLine = value.line
		s.settings[key] = first
	default:
		s.override(value, first)
	}
}

// override notes that a line has no effect, since another one under the heading sets its parameter.
func (s *section) override(loser, winner setting) {
	if loser.text != winner.text {
		reason := fmt.Sprintf("line %d sets %q too", winner.line, winner.written)
		s.unused = append(s.unused, unusedLine{number: loser.line, reason: reason})
	}
}

// addIncomplete notes a line that starts with a parameter's name and lacks the equals sign.
func (s *section) addIncomplete(known names, written string, number int) {
	if _, _, isKnown := known.resolve(written); isKnown {
		s.unused = append(s.unused, unusedLine{number: number, reason: fmt.Sprintf(`%q has no "=" after it`, written)})
	}
}

func (s setting) isSet() bool { return s.text != "" }

func (f *File) where(line int) string { return fmt.Sprintf("line %d of %s", line, f.path) }

// Value is a parameter to write. Its name has no $$.
type Value struct{ Name, Text string }

// Write writes values under [Global]. It writes nothing if one of them has a line break.
func Write(w io.Writer, values []Value) error {
	content := fmt.Appendf(nil, "[%s]\n", global)
	for _, value := range values {
		if strings.ContainsAny(value.Text, "\r\n\x00") {
			return fmt.Errorf("the value of %q has a line break or a NUL character, which a parameter file cannot hold",
				namePrefix+value.Name)
		}
		content = fmt.Appendf(content, "%s%s=%s\n", namePrefix, value.Name, value.Text)
	}
	_, err := w.Write(content)
	return err
}
