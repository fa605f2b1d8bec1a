package connect

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"mapwright/model"
)

var errNoGaps = errors.New("no spaces run down between the columns, so their widths cannot be seen: " +
	"give each port its width from the file's description, or set skip if titles are in the way")

// inspectFixed proposes a column for each stretch of characters between places that every line leaves blank.
func inspectFixed(ctx context.Context, in *input) (Sketch, error) {
	if in.file.Newline == model.NoNewline {
		return Sketch{}, errors.New("records with no line ends do not show their columns: give each port its width from the file's description")
	}
	var filled []bool
	var firstLines [][]byte
	end, err := eachFilledLine(ctx, in, func(line []byte) {
		if len(firstLines) < headerLines {
			firstLines = append(firstLines, slices.Clone(line))
		}
		filled = markFilled(filled, line)
	})
	switch {
	case err != nil:
		return Sketch{}, err
	case len(firstLines) == 0:
		return Sketch{}, errNoColumns
	case len(filled) > maxRecordWidth:
		return Sketch{}, fmt.Errorf("a line is longer than the limit of %d characters", maxRecordWidth)
	}
	spans, file := columnSpans(filled), in.file
	if len(spans) > maxColumns {
		return Sketch{}, errTooWide
	}
	if in.mayLackHeader && !startsWithHeader(cutLines(firstLines, spans)) {
		file.Header = model.NoHeader
	}
	names := make([]string, len(spans))
	if file.Header == model.WithHeader {
		spans = joinUnnamed(spans, cutLines(firstLines[:1], spans)[0])
		names = cutLines(firstLines[:1], spans)[0]
	}
	if len(spans) < 2 {
		return Sketch{}, errNoGaps
	}
	sketch, err := sketchFixed(ctx, in, file, spans, names)
	if err != nil {
		return Sketch{}, err
	}
	sums, err := in.totalsOfText(end, sketch.File, fieldsOfPorts(sketch.Ports), listFixed)
	if err != nil || sums == nil {
		return sketch, err
	}
	return in.inspectAbove(ctx, sums, inspectFixed)
}

func sketchFixed(ctx context.Context, in *input, file model.File, spans []span, names []string) (Sketch, error) {
	k := newSketcher(file)
	for _, name := range names {
		k.addColumn(name)
	}
	var record characters
	isRow := file.Header == model.NoHeader
	_, err := eachFilledLine(ctx, in, func(line []byte) {
		record.set(line, spans[len(spans)-1].end)
		for i := 0; isRow && i < len(spans); i++ {
			k.take(i, bytes.Trim(record.at(spans[i]), padding))
		}
		isRow = true
	})
	sketch := k.sketch()
	for i := range sketch.Ports {
		sketch.Ports[i].Width = spans[i].width()
	}
	sketch.Notes = append(sketch.Notes, "the widths come from the spaces between the columns: fields that touch are taken for one")
	return sketch, err
}

// eachFilledLine visits the lines that are not blank, but for one that underlines the first.
func eachFilledLine(ctx context.Context, in *input, visit func(line []byte)) (end *tailReader, err error) {
	raw, err := in.rewound()
	if err != nil {
		return nil, err
	}
	s, err := newScanner(raw, in.file)
	for count := 0; err == nil; err = ctx.Err() {
		if err = s.peekLine(); err != nil {
			break
		}
		if len(bytes.TrimSpace(s.text)) > 0 {
			if count++; count != 2 || !isRule(s.text) {
				visit(s.text)
			}
		}
		s.advance()
	}
	if isEnd(err) {
		return s.end, nil
	}
	return nil, err
}

// markFilled notes the places at which a line has more than padding.
func markFilled(filled []bool, line []byte) []bool {
	at := 0
	for _, r := range string(bytes.TrimRight(line, padding)) {
		if at == len(filled) {
			filled = append(filled, false)
		}
		filled[at] = filled[at] || r != ' ' && r != 0
		at++
	}
	return filled
}

// columnSpans gives each filled stretch the gap that follows it.
func columnSpans(filled []bool) []span {
	spans := []span{{0, len(filled)}}
	for at := slices.Index(filled, true) + 1; at > 0 && at < len(filled); at++ {
		if filled[at] && !filled[at-1] {
			spans[len(spans)-1].end = at
			spans = append(spans, span{at, len(filled)})
		}
	}
	return spans
}

// joinUnnamed adds a stretch that has no name to the one before it: it is the second word of some values.
func joinUnnamed(spans []span, names []string) (joined []span) {
	for i, next := range spans {
		if i > 0 && names[i] == "" {
			joined[len(joined)-1].end = next.end
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

func cutLines(lines [][]byte, spans []span) [][]string {
	rows := make([][]string, len(lines))
	var record characters
	for i, line := range lines {
		record.set(line, spans[len(spans)-1].end)
		for _, place := range spans {
			rows[i] = append(rows[i], string(bytes.Trim(record.at(place), padding)))
		}
	}
	return rows
}
