package xlsx

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"unicode/utf16"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
)

// xmlStream gives tokens of a bounded size. Names are compared without their prefixes, which vary among programs.
type xmlStream struct {
	limiter connect.TokenLimiter
	// The decoder reads input a byte at a time, so plain elements can be taken from it between two tokens.
	input   *bufio.Reader
	decoder *xml.Decoder
	// isAfterEnd says that the decoder holds nothing back. Taken counts the bytes that it has not seen.
	isAfterEnd bool
	taken      int64
}

func newXMLStream(content io.Reader) *xmlStream {
	s := &xmlStream{limiter: connect.TokenLimiter{Source: content, TooLong: errLongCell}}
	s.input = bufio.NewReaderSize(&s.limiter, 64<<10)
	s.decoder = xml.NewDecoder(s.input)
	return s
}

func (s *xmlStream) next() (xml.Token, error) {
	s.limiter.Reset()
	token, err := s.decoder.RawToken()
	_, s.isAfterEnd = token.(xml.EndElement)
	return token, err
}

// offset returns how many bytes have been read.
func (s *xmlStream) offset() int64 { return s.decoder.InputOffset() + s.taken }

// unread returns some of the next bytes, or none if the decoder must go on. They are valid until the next call.
func (s *xmlStream) unread() plainXML {
	if !s.isAfterEnd {
		return nil
	}
	data, _ := s.input.Peek(s.input.Buffered()) // It has so many.
	return data
}

// skipTo passes over the unread bytes, up to the rest of them.
func (s *xmlStream) skipTo(rest plainXML) {
	size, _ := s.input.Discard(s.input.Buffered() - len(rest)) // It has so many.
	s.taken += int64(size)
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func isSet(element xml.StartElement, name string) bool {
	set, _ := strconv.ParseBool(attribute(element, name))
	return set
}

// appendText appends the text of the element that has just started: its own, if that is a <v> or an <f>, or else that
// of its runs, without their phonetic guides.
func (s *xmlStream) appendText(dst []byte, element string) ([]byte, error) {
	start, inText, inGuide := len(dst), element == "v" || element == "f", false
	for len(dst)-start <= connect.MaxRecordBytes {
		token, err := s.next()
		switch token := token.(type) {
		case xml.StartElement:
			inText, inGuide = token.Name.Local == "t", inGuide || token.Name.Local == "rPh"
		case xml.CharData:
			if inText && !inGuide {
				dst = append(dst, token...)
			}
		case xml.EndElement:
			if token.Name.Local == element {
				return append(dst[:start], unescapeCell(dst[start:])...), nil
			}
			inText, inGuide = false, inGuide && token.Name.Local != "rPh"
		case nil:
			return dst, damaged(err)
		}
	}
	return dst, errLongCell
}

var cellEscapes = lazyregexp.New(`(?:_x[[:xdigit:]]{4}_)+`)

// unescapeCell turns each _x000D_ into the UTF-16 unit that it stands for.
func unescapeCell(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return cellEscapes().ReplaceAllFunc(text, func(run []byte) []byte {
		var units []uint16
		for escape := range slices.Chunk(run, len("_x0000_")) {
			unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})
}

// escapeLookalikes also finds those in which one's last underscore is the next one's first.
var escapeLookalikes = lazyregexp.New(`(?:_x[[:xdigit:]]{4})+_`)

// escapeCell keeps text that is spelled like _x000D_ from being read as an escape.
func escapeCell(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapeLookalikes().ReplaceAllFunc(text, func(run []byte) []byte {
		return bytes.ReplaceAll(run, []byte("_x"), []byte("_x005F_x"))
	})
}
