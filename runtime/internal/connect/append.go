package connect

import (
	"bytes"
	"cmp"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"mapwright/model"
)

// oldContent is what a writer must know of the file that it continues.
type oldContent struct {
	charset      encoding.Encoding
	lacksLineEnd bool
}

// markedEncodings continue a file that starts with a byte order mark, and write no second one.
var markedEncodings = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// readOldContent looks only at the two ends.
func readOldContent(existing *io.SectionReader, file model.File) (oldContent, error) {
	charset, err := findEncoding(file.Encoding)
	old := oldContent{charset: charset}
	if err != nil || existing.Size() == 0 {
		return old, err
	}
	const endBytes = 4
	head, headErr := io.ReadAll(io.NewSectionReader(existing, 0, endBytes))
	tail, tailErr := io.ReadAll(io.NewSectionReader(existing, max(0, existing.Size()-endBytes), endBytes))
	if err := cmp.Or(headErr, tailErr); err != nil {
		return old, err
	}
	isBare := false
	for mark, marked := range markedEncodings {
		if bytes.HasPrefix(head, []byte(mark)) {
			old.charset, isBare = marked, existing.Size() == int64(len(mark))
		}
	}
	old.lacksLineEnd = !isBare && !endsWith(tail, "\n", old.charset) && !endsWith(tail, "\r", old.charset)
	return old, nil
}

func endsWith(tail []byte, text string, charset encoding.Encoding) bool {
	encoded, err := charset.NewEncoder().Bytes([]byte(text))
	return err == nil && bytes.HasSuffix(tail, encoded)
}
