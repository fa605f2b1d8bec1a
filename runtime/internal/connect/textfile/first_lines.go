package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

// What [FirstLines] reads of a file, and keeps of a line.
const (
	shownFileBytes  = 1 << 20
	shownCharacters = 2000
)

// Line is a line of a text file, fit to be shown.
type Line struct {
	// Number starts at 1.
	Number int64
	// Text has no line end, and is cut if it is very long.
	// A byte that is not in the encoding, or a control character other than a tab, is U+FFFD.
	Text string
}

var errNoLines = errors.New("the file is not text, so it has no lines to show")

// FirstLines returns up to count lines from the very start of a file, unpacked and decoded as a source would.
func FirstLines(path string, file model.File, count int) ([]Line, error) {
	file.Path = path
	text, err := readStart(file)
	if err != nil {
		return nil, connect.InFile(path, err)
	}
	var lines []Line
	for len(text) > 0 && len(lines) < count {
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		shown := strings.Map(VisibleRune, fmt.Sprintf("%.*s", shownCharacters, text[:end]))
		lines = append(lines, Line{Number: int64(len(lines) + 1), Text: shown})
		size, _ := LineEnd(text[end:], true)
		text = text[end+size:]
	}
	return lines, nil
}

func readStart(file model.File) (text []byte, err error) {
	if !file.EffectiveFormat().Info().Text {
		return nil, errNoLines
	}
	charset, err := FindEncoding(file.Encoding)
	if err != nil {
		return nil, fmt.Errorf("encoding: %w", err)
	}
	in := &connect.Input{File: file}
	in.Handle, err = os.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, in.Handle.Close()) }()
	raw, err := Open(in)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(decoded(raw, charset), shownFileBytes))
}
