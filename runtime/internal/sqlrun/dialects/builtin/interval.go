package builtin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/sqlrun/language"
	"mapwright/runtime/internal/sqlrun/scalar"
	"mapwright/runtime/internal/value"
)

// IntervalUnit is a unit of an interval, with its size in months or in seconds.
type IntervalUnit struct {
	Name string
	Type sqltext.Type
	Size int64
}

// intervalUnits are those of the standard, from the largest.
var intervalUnits = []IntervalUnit{
	{"YEAR", Months, MonthsPerYear}, {"MONTH", Months, 1},
	{"DAY", Days, SecondsPerDay}, {"HOUR", Days, 60 * 60}, {"MINUTE", Days, 60}, {"SECOND", Days, 1},
}

// IntervalUnits returns the units of a range such as "DAY TO SECOND" or "MONTH", or nil if there is no such range.
func IntervalUnits(name string) []IntervalUnit {
	index := func(name string) int {
		return slices.IndexFunc(intervalUnits, func(u IntervalUnit) bool { return u.Name == name })
	}
	from, to, isRange := strings.Cut(name, " TO ")
	if !isRange {
		to = from
	}
	first, last := index(from), index(to)
	if first < 0 || last < first || intervalUnits[first].Type != intervalUnits[last].Type {
		return nil
	}
	return intervalUnits[first : last+1]
}

// Times returns a count of the unit as an interval. Months are rounded to whole ones, and seconds to nanoseconds.
func (u IntervalUnit) Times(count value.Decimal) (scalar.Value, error) {
	product, err := count.Mul(value.DecimalFromInt(u.Size))
	if err != nil {
		return Null, err
	}
	if u.Type == Months {
		return ExactOf(RoundTo(product, 0, value.Nearest))
	}
	return ExactOf(RoundTo(product, FractionDigits, value.Nearest))
}

var intervalText = lazyregexp.New(`^([-+]?)(\d{1,9}(?:[- :]\d{1,2}){0,3})(?:\.(\d{1,9}))?$`)

// ReadInterval returns the step that reads text such as '1 12:30' in a range that [IntervalUnits] knows.
func ReadInterval(name string) Step {
	units := IntervalUnits(name)
	return func(v scalar.Value) (scalar.Value, error) {
		fault := fmt.Errorf("%s is not an interval of the form %s", Quote(v.Text()), name)
		parts := intervalText().FindStringSubmatch(strings.TrimSpace(v.Text()))
		if parts == nil {
			return Null, fault
		}
		fields := strings.FieldsFunc(parts[2], func(r rune) bool { return r < '0' || r > '9' })
		if len(fields) != len(units) || parts[3] != "" && units[len(units)-1].Name != "SECOND" {
			return Null, fault
		}
		var total int64
		for i, field := range fields {
			size := Digits(field) * units[i].Size
			if i > 0 && size >= units[i-1].Size {
				return Null, fault
			}
			total += size
		}
		d, err := value.ParseDecimal(fmt.Appendf(nil, "%s%d.%s0", parts[1], total, parts[3]))
		return scalar.Exact(d.Trim()), err
	}
}

// StandardInterval binds INTERVAL 'text' unit.
func (c *Core) StandardInterval(operand language.Operand, unit string) (language.Bound, error) {
	units := IntervalUnits(unit)
	if units == nil {
		return language.Bound{}, Unsupported("an interval of the unit %s", unit)
	}
	read := ReadInterval(unit)
	if operand.Constant != nil && operand.Type.Class.IsText() {
		if _, err := read.Apply(*operand.Constant); err != nil {
			return language.Bound{}, err
		}
	}
	eval := func(values []scalar.Value) (scalar.Value, error) { return read(values[0]) }
	return c.Bind(language.Call{Operands: []language.Operand{operand}}, Returns(units[0].Type, eval), Text)
}

// IntervalPart returns a field of an interval, which has the interval's sign, and whether it has such a field.
func IntervalPart(t sqltext.Type, name string) (Step, bool) {
	index := slices.IndexFunc(intervalUnits, func(u IntervalUnit) bool { return u.Name == name && u.Type == t })
	return func(v scalar.Value) (_ scalar.Value, err error) {
		d := v.Exact()
		if index > 0 && intervalUnits[index-1].Type == t {
			d, err = d.Mod(value.DecimalFromInt(intervalUnits[index-1].Size))
		}
		if name == "SECOND" {
			return ExactOf(d, err)
		}
		return scalar.Int(int64(IntOf(scalar.Exact(d))) / intervalUnits[index].Size), err
	}, index >= 0
}

// Shift returns moment + interval, or moment - interval. A day that the new month lacks becomes its last.
func Shift(symbol string, interval sqltext.Type) language.Eval {
	return func(values []scalar.Value) (scalar.Value, error) {
		amount := values[1].Exact()
		if symbol == "-" {
			amount = amount.Neg()
		}
		if interval == Months {
			return MomentOf(values[0].Moment().AddMonths(int64(IntOf(scalar.Exact(amount)))))
		}
		return MomentOf(AddSeconds(values[0].Moment(), amount))
	}
}

// Elapsed is moment - moment as an interval.
func Elapsed(values []scalar.Value) (scalar.Value, error) {
	return scalar.Exact(SecondsBetween(values[0].Moment(), values[1].Moment())), nil
}

// Swapped binds an operator with its two operands in the other order.
func Swapped(call language.Call, bind Binder) (language.Bound, error) {
	call.Operands = []language.Operand{call.Operands[1], call.Operands[0]}
	bound, err := bind(call)
	eval, swapped := bound.Eval, make([]scalar.Value, 2)
	bound.Eval = func(values []scalar.Value) (scalar.Value, error) {
		swapped[0], swapped[1] = values[1], values[0]
		return eval(swapped)
	}
	return bound, err
}

// Then returns a function whose result takes a further step.
func Then(eval language.Eval, step Step) language.Eval {
	return func(values []scalar.Value) (scalar.Value, error) {
		v, err := eval(values)
		if err != nil {
			return Null, err
		}
		return step.Apply(v)
	}
}

// ElapsedDays is moment - moment as a number.
func ElapsedDays(values []scalar.Value) (scalar.Value, error) {
	return ExactOf(DaysBetween(values[0].Moment(), values[1].Moment()))
}

// FindUnit returns one unit of the standard, or WEEK or QUARTER.
func FindUnit(name string) (IntervalUnit, bool) {
	switch units := IntervalUnits(name); {
	case len(units) == 1:
		return units[0], true
	case name == "WEEK":
		return IntervalUnit{name, Days, DaysPerWeek * SecondsPerDay}, true
	case name == "QUARTER":
		return IntervalUnit{name, Months, MonthsPerQuarter}, true
	}
	return IntervalUnit{}, false
}

// Start returns the beginning of the unit that has a time. A week starts on Monday.
func (u IntervalUnit) Start(t time.Time) time.Time {
	if u.Type == Months {
		return StartOfMonths(t, int(u.Size))
	}
	// Go counts from 1 January of the year 1, which is a Monday.
	return t.Truncate(time.Duration(u.Size) * time.Second)
}
