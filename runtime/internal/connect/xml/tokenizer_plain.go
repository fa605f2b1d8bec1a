package xml

import (
	"bytes"
	"encoding/xml"
	"strings"
	"unicode/utf8"

	"mapwright/runtime/internal/connect"
)

// The classes of a byte.
const (
	startsName = 1 << iota
	inName
	// inText marks the ASCII that stands for itself in any text or value, and is no line end.
	inText
	isSpace
)

var classOf = func() (classes [256]uint8) {
	for c := byte(' '); c < utf8.RuneSelf; c++ {
		switch {
		case c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z':
			classes[c] = startsName | inName | inText
		case strings.IndexByte("0123456789.-:", c) >= 0:
			classes[c] = inName | inText
		case strings.IndexByte(`<&]"'`, c) < 0:
			classes[c] = inText
		}
	}
	classes['\t'] = inText
	for _, c := range spaces {
		classes[c] |= isSpace
	}
	return classes
}()

// trimSpaces is several times as fast as [bytes.Trim], which builds its set for each call.
func trimSpaces(text []byte) []byte {
	for len(text) > 0 && classOf[text[0]]&isSpace != 0 {
		text = text[1:]
	}
	for len(text) > 0 && classOf[text[len(text)-1]]&isSpace != 0 {
		text = text[:len(text)-1]
	}
	return text
}

// scanPlain reads the token at the start of some data. Its size is 0 unless it is plain and whole.
func (t *tokenizer) scanPlain(data []byte) (kind tokenKind, size, lines int) {
	const shortestTag = len("<a>")
	switch {
	case len(data) < shortestTag:
		return otherToken, 0, 0
	case data[0] != '<':
		t.text, size, lines = t.scanText(data, '<')
		return textToken, size, lines
	case data[1] == '/':
		name, end := t.scanName(data, len("</"))
		if end == 0 || data[end] != '>' {
			return otherToken, 0, 0
		}
		t.element = xml.StartElement{Name: name}
		return endToken, end + 1, 0
	}
	size = t.scanStart(data)
	if len(t.element.Attr) > 0 || size > 0 && classOf[data[size-2]]&inName == 0 {
		lines = bytes.Count(data[:size], []byte("\n"))
	}
	return startToken, size, lines
}

// scanText returns the text before a byte, and where that byte is.
func (t *tokenizer) scanText(data []byte, closing byte) (text []byte, end, lines int) {
	hasReturns := false
	for ; end < len(data); end++ {
		switch c := data[end]; {
		case classOf[c]&inText != 0:
		case c == closing && hasReturns:
			return t.withoutReturns(data[:end]), end, lines
		case c == closing:
			return data[:end], end, lines
		case c == '\n':
			lines++
		case c == '\r' && bytes.HasPrefix(data[end:], []byte("\r\n")):
			hasReturns = true
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(data[end:])
			if utf8.RuneError <= r && r <= 0xFFFF {
				return nil, 0, 0
			}
			end += size - 1
		case c != '"' && c != '\'':
			return nil, 0, 0
		}
	}
	return nil, 0, 0
}

func (t *tokenizer) withoutReturns(text []byte) []byte {
	t.scratch = t.scratch[:0]
	for part := range bytes.SplitSeq(text, []byte("\r")) {
		t.scratch = append(t.scratch, part...)
	}
	return t.scratch
}

// scanName returns the name at a place, and the place of the byte after it, or else 0.
func (t *tokenizer) scanName(data []byte, start int) (name xml.Name, end int) {
	for end = start; end < len(data) && classOf[data[end]]&inName != 0; {
		end++
	}
	if end == len(data) || classOf[data[start]]&startsName == 0 || data[end] >= utf8.RuneSelf {
		return name, 0
	}
	// Records repeat their names in the same order, so the one that came next before is tried first.
	if t.latest.spelling == string(data[start:end]) {
		return t.latest.name, end
	}
	if next := t.latest.next; next == nil || next.spelling != string(data[start:end]) {
		if t.latest.next = t.find(data[start:end]); t.latest.next == nil {
			return name, 0
		}
	}
	t.latest = t.latest.next
	return t.latest.name, end
}

// knownName is a name that has been met.
type knownName struct {
	spelling string
	name     xml.Name
	next     *knownName
}

// find returns nil for a name that is not plain, or is one too many.
func (t *tokenizer) find(spelling []byte) *knownName {
	known := t.names[string(spelling)]
	if known != nil || len(spelling) > maxNameBytes || len(t.names) == connect.MaxColumns {
		return known
	}
	known = &knownName{spelling: string(spelling)}
	known.name.Local = known.spelling
	if prefix, local, hasPrefix := strings.Cut(known.spelling, ":"); hasPrefix {
		known.name = xml.Name{Space: prefix, Local: local}
	}
	if known.name.Local == "" || strings.Contains(known.name.Local, ":") {
		return nil
	}
	t.names[known.spelling] = known
	return known
}

// scanStart returns the size of a start tag.
func (t *tokenizer) scanStart(data []byte) (size int) {
	name, at := t.scanName(data, len("<"))
	t.attributes = t.attributes[:0]
	for at > 0 {
		for at < len(data) && classOf[data[at]]&isSpace != 0 {
			at++
		}
		isEmpty := bytes.HasPrefix(data[at:], []byte("/>"))
		if isEmpty {
			at++
		}
		if at < len(data) && data[at] == '>' {
			t.element, t.isEmptyElement = xml.StartElement{Name: name, Attr: t.attributes}, isEmpty
			return at + 1
		}
		at = t.scanAttribute(data, at)
	}
	return 0
}

// scanAttribute returns the place after an attribute, or else 0.
func (t *tokenizer) scanAttribute(data []byte, start int) (end int) {
	name, at := t.scanName(data, start)
	if at == 0 || at+len(`=""`) > len(data) || data[at] != '=' || data[at+1] != '"' && data[at+1] != '\'' {
		return 0
	}
	quote, rest := data[at+1], data[at+len(`="`):]
	text, size, _ := t.scanText(rest, quote)
	if rest[size] != quote {
		return 0
	}
	t.attributes = append(t.attributes, xml.Attr{Name: name, Value: string(text)})
	return len(data) - len(rest) + size + 1
}
