// Package lazyregexp compiles a regular expression when it is first used. The program has about two hundred, and
// compiling them all would take a quarter of the time of a small run.
//
// It uses no other package of the project.
package lazyregexp

import (
	"regexp"
	"sync"
	"testing"
)

// New returns a function that gives the compiled expression. It panics, as [regexp.MustCompile] does, if that is wrong.
func New(expression string) func() *regexp.Regexp {
	get := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	if testing.Testing() {
		get() // A mistake must fail every test, and not only one that uses the expression.
	}
	return get
}
