package connect

import (
	"context"
	"math"

	"mapwright/model"
)

// reading is what came of inspecting a delimited file under one choice of quote and escape.
type reading struct {
	Sketch
	end *tailReader
	// misfits counts the rows that cannot be read, rows the others, and quoted the fields that are wholly in quotes.
	misfits, rows, quoted int
	delimiter             string
	// doesQuote says that some rows show quotes to enclose fields. The two after it are signs that they do not.
	doesQuote, hasStrayText bool
	joining                 joining
	err                     error
}

func (r *reading) faults() int {
	if r.err != nil {
		return math.MaxInt
	}
	return r.misfits
}

func inspectDelimited(ctx context.Context, in *input) (Sketch, error) {
	best := bestReading(ctx, in)
	if best.err != nil {
		return Sketch{}, best.err
	}
	sums, err := totalsOfText(in, best.end, best.File, fieldsOfPorts(best.Ports), listDelimited)
	if err != nil || sums == nil {
		return best.Sketch, err
	}
	return inspectAbove(ctx, in, sums, inspectDelimited)
}

// bestReading tries a backslash for the escape, and then no quote, if some rows cannot be read without.
func bestReading(ctx context.Context, in *input) reading {
	usual := readAs(ctx, in, in.file)
	if usual.faults() == 0 || usual.err != nil && !isEndless(usual.err) {
		return usual
	}
	best := usual
	if file := in.file; file.Escape == "" {
		file.Escape = `\`
		if escaped := readAs(ctx, in, file); escaped.faults() < best.faults() && checkEscape(file) == nil {
			best = escaped
			best.Notes = append(best.Notes, `escape is set to \, since some rows can be read only so`)
		}
	}
	if file := in.file; file.Quote == "" && best.faults() > 0 {
		file.Quote = model.NoQuote
		if plain := readAs(ctx, in, file); plain.faults() < best.faults() && plain.hasPlainQuotes(usual) {
			best = plain
			best.Notes = append(best.Notes, "quote is set to none, since the quotes in this file are plain text")
		}
	}
	if ctx.Err() != nil {
		return reading{err: ctx.Err()}
	}
	return best
}

// hasPlainQuotes reports whether a reading with no quote is credible. Tabs seldom need quotes, so a few fields may
// happen to be in them. Among commas, any such field or an unclosed quote shows that the file is damaged instead.
func (r *reading) hasPlainQuotes(usual reading) bool {
	switch {
	case usual.doesQuote:
		return false
	case usual.joining != notJoined && !usual.hasStrayText:
		return usual.joining == surelyJoined && r.quoted == 0
	case isCommonInText(r.delimiter):
		return r.quoted == 0 && usual.err == nil
	}
	return 2*r.quoted <= r.rows
}
