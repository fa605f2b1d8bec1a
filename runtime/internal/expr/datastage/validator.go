package datastage

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage/timeformat"
	"mapwright/runtime/internal/value"
)

// validator is a type of IsValid: either a temporal one, or a test.
type validator struct {
	temporal *temporal
	test     func(text []byte) bool
}

var (
	validatorType   = expr.Setting[validator]{Position: 0, Parse: parseValidator}
	validatorFormat = expr.Setting[*timeformat.Format]{
		Position: 2,
		Parse: func(pattern string) (*timeformat.Format, error) {
			if pattern == "" {
				return nil, nil
			}
			return timeformat.Compile(pattern)
		},
	}
)

func isValid(call *expr.Call) (*expr.Node, error) {
	readFormat, err := validatorFormat.Reader(call)
	if err != nil {
		return nil, err
	}
	if err := checkConstantFormat(call); err != nil {
		return nil, err
	}
	return configured(aBool, validatorType, func(in inputs, v validator) (bool, error) {
		if v.temporal == nil {
			return v.test(in.text(1)), nil
		}
		format, err := readFormat(in.args, in.row)
		if err != nil {
			return false, err
		}
		if format == nil {
			format = v.temporal.read
		} else if err := format.Reads(v.temporal.base); err != nil {
			return false, expr.SettingError{Err: err}
		}
		_, ok := format.TryParse(in.text(1))
		return ok, nil
	})(call)
}

// checkConstantFormat refuses a format that does not suit the type, where both are known before any row.
func checkConstantFormat(call *expr.Call) error {
	name, pattern := call.ConstantArg(validatorType.Position), call.ConstantArg(validatorFormat.Position)
	if name == nil || pattern == nil {
		return nil
	}
	// Each setting reports its own mistakes.
	v, _ := validatorType.Parse(name.Format(0))
	if format, _ := validatorFormat.Parse(pattern.Format(0)); format != nil && v.temporal != nil {
		return format.Reads(v.temporal.base)
	}
	return nil
}

var validatorName = lazyregexp.New(`^([a-z]+)(8|16|32|64)?(?:\[(?:max=)?(\d{1,9})(?:,(\d{1,9}))?\])?$`)

func parseValidator(text string) (validator, error) {
	parts := validatorName().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if parts == nil {
		parts = make([]string, validatorName().NumSubexp()+1)
	}
	// The pattern admits only short runs of digits, and a missing number is 0.
	bits, _ := strconv.Atoi(parts[2])
	size, _ := strconv.Atoi(parts[3])
	scale, _ := strconv.Atoi(parts[4])
	switch name := parts[1]; {
	case bits > 0 && (name == "int" || name == "uint"):
		return validator{test: func(text []byte) bool { return isWhole(text, bits, name == "int") }}, nil
	case bits > 0:
	case name == "date":
		return validator{temporal: &dates}, nil
	case name == "time":
		return validator{temporal: &times}, nil
	case name == "timestamp":
		return validator{temporal: &timestamps}, nil
	case name == "dfloat":
		return validator{test: isDouble}, nil
	case name == "sfloat":
		return validator{test: func(text []byte) bool {
			number, ok := readDouble(text)
			return ok && math.Abs(number) <= math.MaxFloat32
		}}, nil
	case name == "decimal":
		return validator{test: func(text []byte) bool {
			_, ok := tryDecimal(text, int64(cmp.Or(size, model.MaxPrecision)-scale))
			return ok
		}}, nil
	case name == "string" || name == "ustring" || name == "raw":
		return validator{test: func(text []byte) bool { return size == 0 || utf8.RuneCount(text) <= size }}, nil
	}
	return validator{}, fmt.Errorf("%s is not a type that IsValid knows: use date, time, timestamp, "+
		"decimal, decimal[p,s], dfloat, sfloat, int8 to int64, uint8 to uint64 or string", value.Quote([]byte(text)))
}

func isWhole(text []byte, bits int, signed bool) bool {
	digits, negative := bytes.CutPrefix(bytes.TrimSpace(text), []byte("-"))
	if !negative {
		digits = bytes.TrimPrefix(digits, []byte("+"))
	}
	if len(digits) == 0 || len(bytes.TrimLeft(digits, "0123456789")) > 0 {
		return false
	}
	n, err := strconv.ParseUint(string(digits), 10, bits)
	switch half := uint64(1) << (bits - 1); {
	case err != nil:
		return false
	case signed:
		return n < half || negative && n == half
	}
	return !negative || n == 0
}
