package powercenter

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mapwright/model/exchange"
	"mapwright/model/syntax"
)

// Limits on one export.
const (
	maxElements = 2_000_000
	maxDepth    = 64
)

const rootTag = "POWERMART"

// element is an XML element. An export keeps all its data in attributes, which differ between versions.
// A nil element has no attributes and no children.
type element struct {
	tag        string
	attributes []xml.Attr
	children   []*element
}

func newElement(tag string, namesAndValues ...string) *element {
	e := &element{tag: tag}
	for pair := range slices.Chunk(namesAndValues, 2) {
		e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return e
}

func (e *element) get(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

func (e *element) name() string { return e.get("NAME") }

func (e *element) yes(name string) bool { return isYes(e.get(name)) }

func isYes(value string) bool { return strings.EqualFold(strings.TrimSpace(value), "YES") }

// number returns a count or a size, or 0 if there is none.
func (e *element) number(name string) int {
	n, err := strconv.Atoi(strings.TrimSpace(e.get(name)))
	if err != nil || n < 0 {
		return 0
	}
	return n
}

// all returns the children that have one of the tags.
func (e *element) all(tags ...string) []*element {
	var found []*element
	if e != nil {
		for _, child := range e.children {
			if slices.Contains(tags, child.tag) {
				found = append(found, child)
			}
		}
	}
	return found
}

// sorted returns the children with a tag, in the order of a numeric attribute.
func (e *element) sorted(tag, by string) []*element {
	found := e.all(tag)
	slices.SortStableFunc(found, func(a, b *element) int { return a.number(by) - b.number(by) })
	return found
}

func (e *element) first(tag string) *element {
	if found := e.all(tag); found != nil {
		return found[0]
	}
	return nil
}

func (e *element) named(tag, name string) *element {
	for _, child := range e.all(tag) {
		if syntax.SameName(child.name(), name) {
			return child
		}
	}
	return nil
}

// below returns the elements with a tag at any depth.
func (e *element) below(tag string) []*element {
	var found []*element
	if e != nil {
		for _, child := range e.children {
			if child.tag == tag {
				found = append(found, child)
			}
			found = append(found, child.below(tag)...)
		}
	}
	return found
}

// parse reads a document. It never loads a DTD, and knows no entities but XML's own five.
func parse(r io.Reader) (*element, error) {
	limited := &io.LimitedReader{R: r, N: exchange.MaxBytes + 1}
	decoder := newDecoder(limited)
	root, err := readElements(decoder)
	if limited.N == 0 {
		return nil, exchange.ErrTooLarge
	}
	if err == nil {
		return root, nil
	}
	line, _ := decoder.InputPos()
	if malformed, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: the XML is damaged: %.200s", line, malformed.Msg)
	}
	return nil, fmt.Errorf("line %d: %w", line, err)
}

func newDecoder(r io.Reader) *xml.Decoder {
	buffered := bufio.NewReader(r)
	// An editor that saves the file again adds a byte order mark, and leaves the declaration as it was.
	start, _ := buffered.Peek(2)
	marked := bytes.Equal(start, []byte("\xef\xbb")) || bytes.Equal(start, []byte("\xff\xfe")) ||
		bytes.Equal(start, []byte("\xfe\xff"))
	decoder := xml.NewDecoder(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if marked {
			return input, nil
		}
		// This index reads ISO-8859-1 as Windows-1252, which is what such exports really hold.
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	return decoder
}

func readElements(decoder *xml.Decoder) (*element, error) {
	document := &element{}
	open := []*element{document}
	for count := 0; ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && count == 0:
			return nil, errors.New("this is not a PowerCenter export: it has no POWERMART element")
		case errors.Is(err, io.EOF):
			return document, nil
		case err != nil:
			return nil, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.StartElement:
			parent, child := open[len(open)-1], &element{tag: token.Name.Local, attributes: token.Attr}
			count++
			switch {
			case parent == document && child.tag != rootTag:
				return nil, fmt.Errorf("this is not a PowerCenter export: it has %.40q in place of POWERMART",
					child.tag)
			case count > maxElements:
				return nil, fmt.Errorf("an export may have at most %d elements: export fewer objects at a time",
					maxElements)
			case len(open) > maxDepth:
				return nil, fmt.Errorf("elements may be nested at most %d deep", maxDepth)
			}
			parent.children = append(parent.children, child)
			open = append(open, child)
		}
	}
}
