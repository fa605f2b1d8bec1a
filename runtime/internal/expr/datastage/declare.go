package datastage

import (
	"fmt"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// inputs are a call's arguments in one row, none of them NULL.
type inputs struct {
	out  *value.Column
	args []*value.Column
	row  int
}

func (in inputs) has(i int) bool              { return i < len(in.args) }
func (in inputs) text(i int) []byte           { return in.args[i].Text(in.row) }
func (in inputs) whole(i int) int64           { return in.args[i].Int(in.row) }
func (in inputs) decimal(i int) value.Decimal { return in.args[i].Decimal(in.row) }
func (in inputs) firstDouble() float64        { return in.args[0].Float(in.row) }
func (in inputs) moment(i int) value.Moment   { return in.args[i].Moment(in.row) }

// formatted returns an argument as a message has it.
func (in inputs) formatted(i int) string { return in.args[i].Format(in.row) }

func (in inputs) wholeOr(i int, fallback int64) int64 {
	if in.has(i) {
		return in.whole(i)
	}
	return fallback
}

// explain adds the arguments to an error, if there is one.
func (in inputs) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("with %s, %w", expr.ListArguments(in.args, in.row), err)
}

// buffer returns what a function that gives [builtText] appends to. It already holds other rows' text.
func (in inputs) buffer() []byte { return in.out.BeginText() }

// checkRoom fails if the text built so far in dst cannot take count more pieces of a size.
func (in inputs) checkRoom(dst []byte, count int64, size int) error {
	left := expr.MaxTextBytes - (len(dst) - in.out.TextBytes())
	if left < 0 || size > 0 && count > int64(left/size) {
		return expr.ErrTextTooLong
	}
	return nil
}

// join appends pieces to dst, within the limit on text.
func (in inputs) join(dst []byte, pieces ...[]byte) ([]byte, error) {
	for _, piece := range pieces {
		if err := in.checkRoom(dst, 1, len(piece)); err != nil {
			return nil, err
		}
		dst = append(dst, piece...)
	}
	return dst, nil
}

// repeat appends count copies of piece to dst, within the limit on text.
func (in inputs) repeat(dst, piece []byte, count int64) ([]byte, error) {
	if count <= 0 || len(piece) == 0 {
		return dst, nil
	}
	if err := in.checkRoom(dst, count, len(piece)); err != nil {
		return nil, err
	}
	return expr.AppendCopies(slices.Grow(dst, int(count)*len(piece)), piece, int(count)), nil
}

// resultType is a type that functions give, with the way to store it.
// The functions that it makes give NULL for any NULL argument.
type resultType[R any] struct {
	base model.Base
	set  func(out *value.Column, row int, r R)
}

var (
	// copiedText is text that exists already, such as part of an argument.
	copiedText = resultType[[]byte]{model.String, (*value.Column).SetText}
	// builtText is [inputs.buffer] with the new text appended.
	builtText = resultType[[]byte]{model.String, (*value.Column).EndText}
	aBool     = resultType[bool]{model.Integer, (*value.Column).SetBool}
	anInteger = resultType[int]{model.Integer, func(out *value.Column, row, n int) { out.SetInt(row, int64(n)) }}
	aBigint   = resultType[int64]{model.Bigint, (*value.Column).SetInt}
	aDecimal  = resultType[value.Decimal]{model.Decimal, (*value.Column).SetDecimal}
	aDouble   = resultType[float64]{model.Double, (*value.Column).SetFloat}
	aDate     = resultType[value.Moment]{
		model.Date,
		func(out *value.Column, row int, m value.Moment) { out.SetMoment(row, m.Date()) },
	}
	aTime = resultType[value.Moment]{
		model.Time,
		func(out *value.Column, row int, m value.Moment) { out.SetMoment(row, m.Clock()) },
	}
	aTimestamp = resultType[value.Moment]{model.Datetime, (*value.Column).SetMoment}
)

// of is the code of a function that cannot fail.
func (r resultType[R]) of(compute func(inputs) R) expr.Code {
	return expr.Strict(r.base, func(out *value.Column, args []*value.Column, row int) error {
		r.set(out, row, compute(inputs{out, args, row}))
		return nil
	})
}

// orError is the code of a function that may fail for a row.
func (r resultType[R]) orError(compute func(inputs) (R, error)) expr.Code {
	return expr.Strict(r.base, func(out *value.Column, args []*value.Column, row int) error {
		computed, err := compute(inputs{out, args, row})
		if err == nil {
			r.set(out, row, computed)
		}
		return err
	})
}

// orNull is the code of a function that gives NULL where it has no value.
func (r resultType[R]) orNull(compute func(inputs) (R, bool)) expr.Code {
	return expr.Strict(r.base, func(out *value.Column, args []*value.Column, row int) error {
		if computed, ok := compute(inputs{out, args, row}); ok {
			r.set(out, row, computed)
		} else {
			out.SetNull(row)
		}
		return nil
	})
}

func decimalParam(name string) expr.Param   { return expr.Of(model.Decimal, name) }
func doubleParam(name string) expr.Param    { return expr.Of(model.Double, name) }
func dateParam(name string) expr.Param      { return expr.Of(model.Date, name) }
func timestampParam(name string) expr.Param { return expr.Of(model.Datetime, name) }

var timeParam = expr.Of(model.Time, "time")

// examples takes expressions, each followed by its value.
func examples(pairs ...string) []expr.Example {
	var list []expr.Example
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, expr.Example{Expr: pair[0], Want: pair[1]})
	}
	return list
}

// renamed returns an operator's signatures with other names for their parameters.
func renamed(signatures []expr.Signature, names ...string) []expr.Signature {
	signatures = slices.Clone(signatures)
	for i := range signatures {
		signatures[i].Params = slices.Clone(signatures[i].Params)
		for position, name := range names {
			signatures[i].Params[position].Name = name
		}
	}
	return signatures
}
