package delimited_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/delimited"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

// plainReader reads delimited text a character at a time, with no buffers and no goroutines, as the manual words the
// rules.
type plainReader struct {
	rest, delimiter string
	line            int64
}

func (p *plainReader) take(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(p.rest, prefix); found {
			p.rest = rest
			return true
		}
	}
	return false
}

func (p *plainReader) upToStop() (text string) {
	for p.rest != "" && p.rest[0] != '\r' && p.rest[0] != '\n' && !strings.HasPrefix(p.rest, p.delimiter) {
		text, p.rest = text+p.rest[:1], p.rest[1:]
	}
	return text
}

func (p *plainReader) field() (text string, isStray, isClosed bool) {
	if !p.take(`"`) {
		return p.upToStop(), false, true
	}
	var breaks int64
	for {
		before := p.rest
		switch {
		case p.rest == "":
			return "", false, false
		case p.take(`""`):
			text += `"`
		case p.take(`"`):
			isStray = strings.TrimSpace(p.upToStop()) != ""
			if isStray && breaks > 0 {
				return "", false, false
			}
			p.line += breaks
			return text, isStray, true
		case p.take("\r\n", "\r", "\n"):
			text, breaks = text+before[:len(before)-len(p.rest)], breaks+1
		default:
			text, p.rest = text+p.rest[:1], p.rest[1:]
		}
	}
}

// readAll returns what a source with so many string ports should give, and the line of a quote that is not closed.
func (p *plainReader) readAll(width int) (o formattest.Result, unclosedAt int64) {
	var blanks []int64
	add := func(line int64, cells []string) {
		for i, cell := range cells {
			if cell == "" {
				cells[i] = "∅"
			}
		}
		o.Rows = append(o.Rows, fmt.Sprint(line, ": ", strings.Join(cells, "/")))
	}
	for ; p.rest != ""; p.line++ {
		start, line, isFaulty := p.rest, p.line, false
		var cells []string
		for more := true; more; more = p.take(p.delimiter) {
			cell, isStray, isClosed := p.field()
			if !isClosed {
				return o, p.line
			}
			cells, isFaulty = append(cells, cell), isFaulty || isStray
		}
		text := start[:len(start)-len(p.rest)]
		p.take("\r\n", "\r", "\n")
		if width == 1 && text == "" {
			blanks = append(blanks, line)
			continue
		}
		for ; len(blanks) > 0; blanks = blanks[1:] {
			add(blanks[0], []string{""})
		}
		switch {
		case text == strings.Repeat(p.delimiter, len(cells)-1),
			width > 1 && len(cells) == 1 && strings.TrimSpace(text) == "":
			o.Skipped++
		case isFaulty || len(cells) != width:
			o.Faults = append(o.Faults, connect.Fault{Record: text})
			add(line, make([]string, width))
		default:
			add(line, cells)
		}
	}
	o.Skipped += int64(len(blanks))
	return o, 0
}

func drawDelimited(t *rapid.T, delimiter string, width int) string {
	plain := rapid.SampledFrom([]string{
		"", "a", "-", "é", "\t", " ", `5" nail`, "\x00", "|", strings.Repeat("long ", 13), strings.Repeat("x", 63),
	})
	quoted := rapid.SampledFrom([]string{`""`, `"a"`, `""""`, `"a` + delimiter + `b"`, "\"a\nb\"", "\"\r\n\r\n\"",
		`"a" `, `"a"b`,
		`"` + strings.Repeat("two\nlines ", 20) + `"`})
	cell := rapid.OneOf(plain, plain, plain, quoted)
	row := rapid.Custom(func(t *rapid.T) string {
		cells := rapid.SampledFrom([]int{width, width, width, width, width, 0, width + 1, 70}).Draw(t, "cells")
		return strings.Join(rapid.SliceOfN(cell, cells, cells).Draw(t, "row"), delimiter) +
			rapid.SampledFrom([]string{"\n", "\n", "\n", "\r\n", "\r"}).Draw(t, "line end")
	})
	// The first rows settle the file's shape.
	first := strings.Repeat(strings.Repeat("a"+delimiter, width-1)+"z\n", 2)
	rows := strings.Join(rapid.SliceOfN(row, 0, 40).Draw(t, "rows"), "")
	return first + strings.Repeat(rows, rapid.IntRange(1, 8).Draw(t, "repeats")) +
		rapid.SampledFrom([]string{"", "", "no line end", `"open`, "\n\n"}).Draw(t, "end")
}

func TestTheReaderAgreesWithAPlainOne(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		delimiter := rapid.SampledFrom([]string{",", ";", "||", "¦"}).Draw(r, "delimiter")
		width := rapid.IntRange(1, 3).Draw(r, "width")
		text := drawDelimited(r, delimiter, width)
		want, unclosedAt := (&plainReader{text, delimiter, 1}).readAll(width)

		// Small chunks end in many places, and changing sizes take back what was read ahead.
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{1, 2, 7, 2048}), 1, 3).Draw(r, "chunk sizes")
		file := model.File{Delimiter: delimiter, Header: model.NoHeader}
		reader, err := formats.OpenFiles([]string{formattest.TempFile(t, "in.csv", text)}, 0, file,
			formattest.FieldsOf(t, "a b c"[:2*width-1]))
		got := formattest.ReadAll(&resizing{Reader: reader, t: r, sizes: sizes}, err)
		for i, line := range got.Lines() {
			got.Rows[i] = fmt.Sprint(line, ": ", got.Rows[i])
		}
		for i, fault := range got.Faults {
			got.Faults[i] = connect.Fault{Record: fault.Record}
		}
		require.Equal(r, want.Rows, got.Rows)
		require.Equal(r, want.Faults, got.Faults)
		require.Equal(r, want.Skipped, got.Skipped)
		if unclosedAt == 0 {
			require.NoError(r, got.Err)
		} else {
			require.ErrorContains(r, got.Err, fmt.Sprintf("line %d: %v", unclosedAt, delimited.ErrUnclosed))
		}
	})
}

// resizing asks for chunks of each size for a while.
type resizing struct {
	connect.Reader
	t     *rapid.T
	sizes []int
	reads int
}

func (r *resizing) Read(int) (connect.Chunk, error) {
	size := r.sizes[r.reads/5%len(r.sizes)]
	r.reads++
	chunk, err := r.Reader.Read(size)
	if err == nil {
		require.LessOrEqual(r.t, chunk.Batch.Rows(), size)
	}
	return chunk, err
}
