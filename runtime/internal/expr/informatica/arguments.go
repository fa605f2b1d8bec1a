package informatica

import (
	"fmt"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// bounded is a whole argument that must lie in a range.
type bounded struct {
	index       int
	name        string
	least, most int64
}

func (b bounded) check(n int64) error {
	if n < b.least || n > b.most {
		return fmt.Errorf("the %s must be between %d and %d, but is %d", b.name, b.least, b.most, n)
	}
	return nil
}

// checkConstant finds the mistake before any row flows, where it can.
func (b bounded) checkConstant(call *expr.Call) error {
	if constant := call.ConstantArg(b.index); constant != nil {
		return b.check(constant.Int(0))
	}
	return nil
}

func (b bounded) read(args []*value.Column, row int) (int, error) {
	n := args[b.index].Int(row)
	return int(n), b.check(n)
}

// intOr returns an optional whole argument.
func intOr(args []*value.Column, index, row int, otherwise int64) int64 {
	if index < len(args) {
		return args[index].Int(row)
	}
	return otherwise
}

// isSet reports whether an optional flag is there and true.
func isSet(args []*value.Column, index, row int) bool {
	return index < len(args) && expr.IsTrue(args[index], row)
}

// textOrEmpty returns a row of an argument in which NULL means no text.
func textOrEmpty(arg *value.Column, row int) []byte {
	if arg.IsNull(row) {
		return nil
	}
	return arg.Text(row)
}
