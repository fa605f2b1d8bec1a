package expr

import (
	"slices"
	"strings"

	"mapwright/model"
)

// Function is the one declaration of a function, from which it is checked, run and documented.
type Function struct {
	Name    string
	Summary string
	// Signatures are the function's overloads. A call takes the one whose parameters fit best.
	Signatures []Signature
	Examples   []Example
	Traits     Traits
	// OutsideAggregator is added to the error for an aggregate function outside an aggregator.
	OutsideAggregator string
	// Differs says where the function departs from its vendor's on purpose.
	// Unconfirmed says which of its rules the vendor's manuals leave open. Both are whole sentences.
	Differs, Unconfirmed string
}

// Example is an expression that needs no ports, and its value as a file would have it.
// That of a [Running] function has its values for three rows, with commas between.
type Example struct{ Expr, Want string }

// Traits are what the engine must know about a function to plan around it.
type Traits uint16

// The traits. An expression has those of all the functions that it calls.
const (
	// HasEffect marks a function that is called for its effect, even where its value goes unused.
	HasEffect Traits = 1 << iota
	// Stateful marks a function whose value depends on the rows before, so it runs row by row.
	Stateful
	// ReadsRowNumber marks a function that gives the number of the input row, so it runs row by row too.
	ReadsRowNumber
	// ReadsIteration marks a function that gives the number of a loop's pass.
	ReadsIteration
	// Fetches marks a function that takes rows back from a transformer's saved records.
	Fetches
	// Running marks a function that keeps a [History] of the rows before.
	Running
	// Volatile marks a function whose value may change though its arguments do not.
	Volatile
	// Sets marks a function that changes a [Variable]. It is [Running] too, and goes row by row.
	Sets
	// Aggregates marks a function that makes one value of a group's.
	Aggregates
	// TakesStar lets * stand for a first argument that is never NULL.
	TakesStar
)

// Has reports whether t includes any of the traits in other.
func (t Traits) Has(other Traits) bool { return t&other != 0 }

// Signature is one way to call a function.
type Signature struct {
	Params []Param
	Code   Code
}

// Code makes the evaluator of one call, whose arguments already have their parameters' types.
type Code func(call *Call) (*Node, error)

// Takes declares a function with a single signature.
func Takes(code Code, params ...Param) []Signature { return []Signature{{params, code}} }

// Param is a parameter of a function.
type Param struct {
	Name               string
	base               model.Base
	accepts            acceptance
	optional, repeated bool
}

type acceptance uint8

const (
	// convertible takes whatever the dialect converts to the parameter's base.
	convertible acceptance = iota
	// sameFamily takes no value of another family: a number is not text, and a datetime is not a date.
	sameFamily
	anything
	asCondition
)

// Of declares a parameter of a base type.
func Of(base model.Base, name string) Param { return Param{Name: name, base: base} }

// Text declares a string parameter. A number is accepted, as its digits.
func Text(name string) Param { return Of(model.String, name) }

// Whole declares an integer parameter. A fraction is rounded.
func Whole(name string) Param { return Of(model.Bigint, name) }

// Any declares a parameter that takes a value of any type, as it is.
func Any(name string) Param { return Param{Name: name, accepts: anything} }

// Condition declares a parameter to be tested with [IsTrue].
func Condition(name string) Param { return Param{Name: name, accepts: asCondition} }

// Optional returns the parameter as one that a call may leave out, with all after it.
func (p Param) Optional() Param {
	p.optional = true
	return p
}

// Repeated returns the parameter as a last one that takes all remaining arguments.
func (p Param) Repeated() Param {
	p.repeated = true
	return p
}

// Usage shows how each of the function's signatures is called, as in "SUBSTR(text, start [, length])".
func (f *Function) Usage() []string {
	var usages []string
	for _, signature := range f.Signatures {
		var list strings.Builder
		open := 0
		for i, param := range signature.Params {
			switch {
			case param.optional && i > 0:
				list.WriteString(" [, ")
			case param.optional:
				list.WriteString("[")
			case i > 0:
				list.WriteString(", ")
			}
			if param.optional {
				open++
			}
			list.WriteString(param.Name)
			if param.repeated {
				list.WriteString("...")
			}
		}
		usages = append(usages, f.Name+"("+list.String()+strings.Repeat("]", open)+")")
	}
	return slices.Compact(usages)
}
