package connect

import (
	"bytes"
	"context"
	"errors"
	"regexp"
)

func jsonLinesFormat() format {
	return format{open: openJSONLines, inspect: inspectJSONLines, create: newJSONWriter, check: checkJSON}
}

// jsonLines steps through the lines that are not blank.
type jsonLines struct {
	*input
	scanner *lineScanner
}

func newJSONLines(in *input) (jsonLines, error) {
	s, err := scanJSON(in, stream)
	if err != nil {
		return jsonLines{}, err
	}
	if start := bytes.TrimSpace(s.unread); opensDocument.Match(start) {
		return jsonLines{}, errors.New("the file is one JSON document, not a record on each line: set format to json")
	}
	return jsonLines{in, s}, nil
}

var opensDocument = regexp.MustCompile(`^(\[\s*\{|\{[ \t]*\r?\n\s+")`)

func (l jsonLines) next() (record []byte, line int64, err error) {
	for s := l.scanner; ; l.skipped.Add(1) {
		if err := s.peekLine(); errors.Is(err, errTooLong) {
			return nil, 0, atLine(s.line, errLongRecord)
		} else if err != nil {
			return nil, 0, err
		}
		record, line = s.Text, s.line
		if s.advance(); len(bytes.TrimSpace(record)) > 0 {
			return record, line, nil
		}
	}
}

func openJSONLines(in *input, rows *builder) (rowSource, error) {
	lines, err := newJSONLines(in)
	if err != nil {
		return nil, err
	}
	return newJSONRows(in, rows, lines), nil
}

func inspectJSONLines(ctx context.Context, in *input) (Sketch, error) {
	lines, err := newJSONLines(in)
	if err != nil {
		return Sketch{}, err
	}
	return sketchRecords(ctx, lines, in.file)
}
