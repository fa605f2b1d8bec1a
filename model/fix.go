package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Fix is a change of one setting that would solve a problem.
type Fix struct {
	Setting Field
	// Value is as the mapping file would have it. It is empty if the user must choose.
	Value string

	withPrevious bool
	// otherValues has one on each line, which keeps a fix comparable.
	otherValues string
}

// Set returns the fix that gives a setting a value.
func Set(setting Field, value string) Fix { return Fix{Setting: setting, Value: value} }

// Also marks a fix that works only together with the one before it in its message.
func (f Fix) Also() Fix {
	f.withPrevious = true
	return f
}

// Or names other values that may be the right one. The message must mention them itself.
func (f Fix) Or(values ...string) Fix {
	f.otherValues = strings.Join(values, "\n")
	return f
}

// String words the fix for someone who edits the mapping file.
func (f Fix) String() string {
	if f.Value == "" {
		return "set " + string(f.Setting)
	}
	return "set " + string(f.Setting) + " to " + f.Value
}

// fixableError keeps the parts of its message, so that each kind of user can be told the fixes in their own terms.
type fixableError struct {
	error
	format    string
	arguments []any
}

func (e *fixableError) Unwrap() error { return e.error }

// Errorf is [fmt.Errorf] for a message that has a [Fix] among its arguments, as in
//
//	Errorf("line %d has totals: %v", line, Set(FieldFooter, "1"))
func Errorf(format string, arguments ...any) error {
	return &fixableError{fmt.Errorf(format, arguments...), format, arguments}
}

// Describe returns an error's message, with each of its fixes in the words that the caller gives it.
func Describe(err error, words func(Fix) string) string {
	fixable, ok := errors.AsType[*fixableError](err)
	if !ok {
		return err.Error()
	}
	arguments := slices.Clone(fixable.arguments)
	for i, argument := range arguments {
		switch argument := argument.(type) {
		case Fix:
			arguments[i] = words(argument)
		case error:
			arguments[i] = errors.New(Describe(argument, words))
		}
	}
	// The errors that wrap it only add the place, before or after its message.
	before, after, found := strings.Cut(err.Error(), fixable.Error())
	if !found {
		return err.Error()
	}
	return before + fmt.Errorf(fixable.format, arguments...).Error() + after
}
