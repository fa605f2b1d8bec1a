package xml

import (
	"bufio"
	"encoding/xml"
	"io"

	"mapwright/runtime/internal/connect"
)

type tokenKind uint8

const (
	otherToken tokenKind = iota
	startToken
	endToken
	textToken
	directiveToken
)

// tokenizer gives the tokens that [xml.Decoder.RawToken] would. It reads plain tags and text itself, several times
// as fast. It leaves to the decoder all else: entities, comments, mistakes, and a token that is not whole in the
// buffer.
type tokenizer struct {
	// element and text belong to the latest token.
	element xml.StartElement
	text    []byte

	input   decoderInput
	decoder *xml.Decoder
	// isEmptyElement is set if the latest token ended with "/>", and isDecoded if the decoder read it.
	isEmptyElement, isDecoded bool
	// plainBytes and plainLines are what the decoder has not seen.
	plainBytes, plainLines int64
	names                  map[string]*knownName
	latest                 *knownName
	attributes             []xml.Attr
	scratch                []byte
}

// decoderInput gives the decoder one byte at a time, so that it takes no more than its token.
type decoderInput struct {
	*bufio.Reader
	given            int64
	beforeLast, last byte
}

func (in *decoderInput) ReadByte() (byte, error) {
	c, err := in.Reader.ReadByte()
	if err == nil {
		in.given, in.beforeLast, in.last = in.given+1, in.last, c
	}
	return c, err
}

func newTokenizer(content io.Reader) *tokenizer {
	t := &tokenizer{names: map[string]*knownName{}, latest: &knownName{}}
	t.input.Reader = bufio.NewReaderSize(content, connect.BlockBytes)
	t.decoder = xml.NewDecoder(&t.input)
	t.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return t
}

// offset returns the number of bytes that the tokens so far have.
func (t *tokenizer) offset() int64 { return t.decoder.InputOffset() + t.plainBytes }

func (t *tokenizer) line() int64 {
	line, _ := t.decoder.InputPos()
	return int64(line) + t.plainLines
}

func (t *tokenizer) next() (tokenKind, error) {
	switch {
	case t.isEmptyElement && !t.isDecoded:
		t.isEmptyElement = false
		return endToken, nil
	case t.isEmptyElement, t.input.given > t.decoder.InputOffset(): // The decoder has begun the next token.
		return t.decode()
	}
	buffered, _ := t.input.Peek(t.input.Buffered())
	kind, size, lines := t.scanPlain(buffered)
	if size == 0 {
		return t.decode()
	}
	_, _ = t.input.Discard(size) // Those bytes are in the buffer.
	t.plainBytes, t.plainLines, t.isDecoded = t.plainBytes+int64(size), t.plainLines+int64(lines), false
	return kind, nil
}

func (t *tokenizer) decode() (tokenKind, error) {
	token, err := t.decoder.RawToken()
	t.isEmptyElement, t.isDecoded = false, true
	switch token := token.(type) {
	case xml.StartElement:
		t.element, t.isEmptyElement = token, t.input.beforeLast == '/'
		return startToken, err
	case xml.EndElement:
		t.element = xml.StartElement{Name: token.Name}
		return endToken, err
	case xml.CharData:
		t.text = token
		return textToken, err
	case xml.Directive:
		t.text = token
		return directiveToken, err
	}
	return otherToken, err
}
