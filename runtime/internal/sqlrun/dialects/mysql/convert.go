package mysql

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/sqlrun/scalar"
	"mapwright/runtime/internal/value"
)

func (*mySQL) Conversion(c builtin.Conversion) (builtin.Step, error) {
	switch from, to := c.From.Type, c.To; {
	case from.Class == sqltext.Decimal && to.Class == sqltext.Decimal && c.Mode != builtin.Implicit:
		// A quotient has more places than its type.
		return builtin.FitExact(to, value.Nearest, sqltext.MySQL), nil
	case from == to:
		return nil, nil
	case from.Class.IsInterval(), from.Class == sqltext.Boolean:
	case to.Class.IsText() && c.Mode == builtin.Stored:
		return toText(from).Then(builtin.FitText(to, sqltext.MySQL, builtin.CutSpaces)), nil
	case to.Class.IsText():
		return toText(from).Then(builtin.FitText(to, sqltext.MySQL, builtin.CutAlways)), nil
	case from.Class == sqltext.Float && to.Class == sqltext.Integer:
		return builtin.Step(builtin.ToEven).Then(builtin.FitExact(to, value.Nearest, sqltext.MySQL)), nil
	case from.Class.IsNumber() && to.Class.IsNumber():
		return builtin.ToNumber(from, to, value.Nearest, sqltext.MySQL), nil
	case from.Class.IsMoment() && to.Class.IsMoment():
		return builtin.ToMoment(c)
	case from.Class.IsMoment() && to.Class.IsNumber():
		return nil, builtin.Unsupported("using %s as a number", from.Class)
	case !from.Class.IsText():
	case to.Class == sqltext.Integer && c.Mode == builtin.Stored:
		return builtin.ReadNumber(sqltext.Decimal).Then(builtin.FitExact(to, value.Nearest, sqltext.MySQL)), nil
	case to.Class.IsNumber() && c.Mode == builtin.Stored:
		return builtin.ReadNumberAs(to, sqltext.MySQL), nil
	case to.Class.IsNumber():
		return numberAtStart(to).Then(builtin.ReadNumberAs(to, sqltext.MySQL)), nil
	case to.Class.IsMoment():
		return builtin.ReadISOAs(to), nil
	}
	return nil, c.Refused()
}

var (
	leadingInteger = lazyregexp.New(`^[-+]?\d+`)
	leadingNumber  = lazyregexp.New(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
)

// numberAtStart keeps the number that text starts with, or gives 0.
func numberAtStart(t sqltext.Type) builtin.Step {
	leading := leadingNumber()
	if t.Class == sqltext.Integer {
		leading = leadingInteger()
	}
	return builtin.Writes(func(v scalar.Value) string {
		return cmp.Or(leading.FindString(strings.TrimSpace(v.Text())), "0")
	})
}

func toText(from sqltext.Type) builtin.Step {
	switch {
	case from.Class.IsExact():
		return builtin.Writes(func(v scalar.Value) string { return builtin.ExactText(v.Exact(), from) })
	case from.Class == sqltext.Float:
		return builtin.Writes(func(v scalar.Value) string {
			if size := math.Abs(v.Float()); size != 0 && (size < 1e-15 || size >= 1e15) {
				return strings.Replace(strconv.FormatFloat(v.Float(), 'e', -1, from.Bits), "+", "", 1)
			}
			return strconv.FormatFloat(v.Float(), 'f', -1, from.Bits)
		})
	case from.Class.IsMoment():
		layout := builtin.ISOLayout(from.Class)
		if from.Scale > 0 {
			layout += "." + strings.Repeat("0", min(from.Scale, builtin.MicrosecondDigits))
		}
		return builtin.Writes(func(v scalar.Value) string { return v.Moment().Time().Format(layout) })
	}
	return nil
}
