package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formats"
)

// Output is a file that one target writes, or several in turn.
type Output struct {
	Path string
	// UsualPath is where it would be without [Options.OutDir], and so the path by which a source names it.
	UsualPath string
	Place     Place
	// MatchedBy is a source whose pattern has found the file. No further part may then be added.
	MatchedBy *model.Vertex
	Parts     []Part
}

// Part is what one target writes to a file.
type Part struct {
	Target  *model.Vertex
	File    model.File
	columns []string
}

// Last returns the part that was added last.
func (o *Output) Last() Part { return o.Parts[len(o.Parts)-1] }

// ComputesNames reports whether a target takes the names of its files from its rows.
func ComputesNames(target *model.Vertex) bool {
	pin := target.NamingPin()
	return pin >= 0 && target.Stores(pin)
}

// add takes a further part, unless it cannot share the file.
func (o *Output) add(next Part) error {
	if o.MatchedBy != nil {
		return fmt.Errorf("it is one of the files that %s reads", o.MatchedBy.Name)
	}
	if err := o.checkShared(&next); err != nil {
		return fmt.Errorf("%s also writes that file, %w", o.Last().Target.Name, err)
	}
	o.Parts = append(o.Parts, next)
	return nil
}

func sameStepError() error {
	return model.Errorf("in the same load step; to write one part after the other, %v to different numbers",
		model.Set(model.FieldLoadOrder, ""))
}

// checkShared also adjusts the settings of the next part. Its error continues a sentence.
func (o *Output) checkShared(next *Part) error {
	last := o.Last()
	sameStep := last.Target.LoadOrder() == next.Target.LoadOrder()
	if sameStep && (ComputesNames(last.Target) || ComputesNames(next.Target)) {
		return sameStepError()
	}
	format := next.File.EffectiveFormat()
	if format == last.File.EffectiveFormat() && format.TargetHas(model.OptionSheet) {
		return o.checkSheet(next)
	}
	return o.checkText(next, sameStep)
}

func (o *Output) checkSheet(next *Part) error {
	next.File.Sheet = formats.TargetSheet(next.File)
	isTaken := slices.ContainsFunc(o.Parts, func(p Part) bool {
		return strings.EqualFold(formats.TargetSheet(p.File), next.File.Sheet)
	})
	if isTaken {
		return model.Errorf("and its sheet %q: %v to another name", next.File.Sheet, model.Set(model.FieldSheet, ""))
	}
	return nil
}

func (o *Output) checkText(next *Part, sameStep bool) error {
	last := o.Last()
	before, after := last.File.EffectiveFormat(), next.File.EffectiveFormat()
	canMix := before == after || before.Info().PlainLines && after.Info().PlainLines
	switch {
	case !canMix && (before.TargetHas(model.OptionAppend) || after.TargetHas(model.OptionAppend)):
		return fmt.Errorf("in another format (%s)", before)
	case !after.TargetHas(model.OptionAppend):
		return fmt.Errorf("and %s files cannot be written in parts: combine the rows with a union", after)
	case !strings.EqualFold(cmp.Or(last.File.Encoding, "UTF-8"), cmp.Or(next.File.Encoding, "UTF-8")):
		return model.Errorf("in another encoding: %v to the same name for both", model.Set(model.FieldEncoding, ""))
	case sameStep && !next.File.Append:
		return sameStepError()
	}
	// Parts with the same columns are one table, which needs only one header.
	hasHeader := slices.ContainsFunc(o.Parts, func(p Part) bool {
		return p.File.Header == model.WithHeader && slices.EqualFunc(p.columns, next.columns, strings.EqualFold)
	})
	if hasHeader {
		next.File.Header, next.File.HeaderPrefix = model.NoHeader, ""
	}
	return nil
}
