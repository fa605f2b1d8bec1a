package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
)

// xmlTag is a tag and the text that follows it, as the part spells them.
type xmlTag []byte

// name returns the tag's name without its prefix.
func (t xmlTag) name() (name []byte, isClosing bool) {
	name, isClosing = bytes.CutPrefix(bytes.TrimPrefix(t, []byte("<")), []byte("/"))
	for i, c := range name {
		if c <= ' ' || c == '/' || c == '>' {
			name = name[:i]
			break
		}
	}
	return name[bytes.IndexByte(name, ':')+1:], isClosing
}

// isEmptyElement reports whether the tag closes itself.
func (t xmlTag) isEmptyElement() bool {
	tag, _, _ := bytes.Cut(t, []byte(">"))
	return bytes.HasSuffix(tag, []byte("/"))
}

func (t xmlTag) text() string {
	_, text, _ := bytes.Cut(t, []byte(">"))
	return html.UnescapeString(string(text))
}

var tagAttribute = lazyregexp.New(`([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')`)

func (t xmlTag) attribute(name string) string {
	for _, match := range tagAttribute().FindAllStringSubmatch(string(t), -1) {
		if match[1] == name {
			return html.UnescapeString(match[2] + match[3])
		}
	}
	return ""
}

// eachTag visits the tags of a part, which together are all of its bytes. It is many times quicker than a parser.
func (p zipParts) eachTag(name string, visit func(xmlTag)) error {
	return p.eachBlock(name, func(block []byte) error {
		for len(block) > 0 {
			size := 1 + bytes.IndexByte(block[1:], '<')
			if size == 0 {
				size = len(block)
			}
			visit(block[:size])
			block = block[size:]
		}
		return nil
	})
}

// eachBlock visits a part in blocks that cut no tag in two. It also proves the part's checksum.
func (p zipParts) eachBlock(name string, visit func([]byte) error) error {
	content, err := p.open(name, maxSheetBytes)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // It was only read.
	blocks := bufio.NewScanner(content)
	blocks.Buffer(make([]byte, connect.BlockBytes), connect.MaxRecordBytes)
	blocks.Split(wholeTags)
	for blocks.Scan() {
		if err := visit(blocks.Bytes()); err != nil {
			return err
		}
	}
	if errors.Is(blocks.Err(), bufio.ErrTooLong) {
		return errLongCell
	}
	return damaged(blocks.Err())
}

// wholeTags is a [bufio.SplitFunc] for blocks that end before a tag.
func wholeTags(data []byte, atEnd bool) (advance int, block []byte, err error) {
	advance = bytes.LastIndexByte(data, '<')
	if atEnd {
		advance = len(data)
	}
	if advance <= 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

// copyWithoutResults copies a sheet without the stored results of its formulas.
func (p zipParts) copyWithoutResults(to io.Writer, sheet string) error {
	buffered, hasFormula := bufio.NewWriter(to), false
	err := p.eachTag(sheet, func(tag xmlTag) {
		name, _ := tag.name()
		hasFormula = string(name) == "f" || hasFormula && string(name) != "c"
		if !hasFormula || string(name) != "v" {
			_, _ = buffered.Write(tag) // Flush returns the error.
		}
	})
	return errors.Join(err, buffered.Flush())
}
