package oracle

import (
	"fmt"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/sqlrun/dialects/mask"
	"mapwright/runtime/internal/sqlrun/language"
	"mapwright/runtime/internal/sqlrun/scalar"
)

func (o *oracle) declareConversions() {
	masked := []builtin.Param{builtin.Any, builtin.Optional | builtin.Text, builtin.Optional | builtin.Text}
	o.Declare("TO_CHAR(value[, mask[, settings]])", "A date or a number as text.", american(o.toChar), masked...)
	o.Alias("TO_NCHAR", "TO_CHAR")
	o.Declare("TO_DATE(text[, mask[, settings]])", "Reads a date.", american(o.toMoment(date)), masked...)
	o.Declare("TO_TIMESTAMP(text[, mask[, settings]])", "Reads a timestamp.", american(o.toMoment(timestamp)),
		masked...)
	o.Declare("TO_NUMBER(text[, mask[, settings]])", "Reads a number.", american(o.toNumber), masked...)
	o.Declare("TO_CLOB(value)", "The value as text.", builtin.Returns(builtin.AnyText, builtin.First), builtin.Text)
	o.Declare("TO_BINARY_DOUBLE(value)", "The value as a floating-point number.",
		builtin.Returns(builtin.Double, builtin.First), builtin.Float)
	o.Declare("TO_DSINTERVAL(text)", "Reads an interval such as '1 12:30:00'.", o.as(builtin.Days), builtin.Text)
	o.Declare("TO_YMINTERVAL(text)", "Reads an interval such as '1-6'.", o.as(builtin.Months), builtin.Text)
	o.Declare("LNNVL(condition)", "True if the condition is false or NULL.", o.lnnvl, builtin.Nullable)
}

func (o *oracle) as(t sqltext.Type) builtin.Binder {
	return func(call language.Call) (language.Bound, error) { return o.Convert(call, t) }
}

func (*oracle) lnnvl(call language.Call) (language.Bound, error) {
	if class := call.Operands[0].Type.Class; class != sqltext.Boolean {
		return language.Bound{}, fmt.Errorf("LNNVL takes a condition, not %s", class)
	}
	return language.Bound{Result: builtin.Boolean, Eval: func(values []scalar.Value) (scalar.Value, error) {
		return scalar.Bool(!values[0].Bool()), nil
	}}, nil
}

var americanSettings = lazyregexp.New(
	`(?i)^(\s*(NLS_DATE_LANGUAGE\s*=\s*'?(AMERICAN|ENGLISH)'?|NLS_NUMERIC_CHARACTERS\s*=\s*'?\.,'?))+\s*$`)

// american accepts a third operand only if it names the settings that apply anyway.
func american(binder builtin.Binder) builtin.Binder {
	return func(call language.Call) (language.Bound, error) {
		if len(call.Operands) > 2 {
			switch settings := call.Operands[2].Constant; {
			case settings == nil:
				return language.Bound{}, builtin.Unsupported("an NLS setting that is not a constant")
			case !americanSettings().MatchString(settings.Text()):
				return language.Bound{}, builtin.Unsupported("the setting %s", builtin.Quote(settings.Text()))
			}
		}
		return binder(call)
	}
}

func (o *oracle) toChar(call language.Call) (language.Bound, error) {
	switch t := call.Operands[0].Type; {
	case len(call.Operands) == 1, t.Class == sqltext.Unknown:
		return o.Convert(call, builtin.AnyText)
	case t.Class.IsInterval():
		return language.Bound{}, builtin.Unsupported("TO_CHAR of an interval")
	case t.Class.IsMoment():
		return mask.WriteMoment(sqltext.Oracle)(call)
	}
	return o.Bind(call, mask.WriteNumber(sqltext.Oracle), builtin.Exact, builtin.Text)
}

// toMoment writes any operand as text first, as Oracle does. So TO_DATE of a DATE loses its time of day.
func (o *oracle) toMoment(t sqltext.Type) builtin.Binder {
	return func(call language.Call) (language.Bound, error) {
		switch {
		case len(call.Operands) > 1:
			return o.Bind(call, mask.ReadMoment(sqltext.Oracle, t), builtin.Text)
		case call.Operands[0].Type.Class == sqltext.Timestamp && t == timestamp:
			return o.Convert(call, t)
		}
		return o.Bind(call, o.as(t), builtin.Text)
	}
}

func (o *oracle) toNumber(call language.Call) (language.Bound, error) {
	if len(call.Operands) == 1 {
		return o.Convert(call, number)
	}
	return o.Bind(call, mask.ReadNumber, builtin.Text)
}
