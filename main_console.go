//go:build !windows || !cgo

package main

import (
	"io"
	"os"
)

// errorOutput returns where errors go, and a function that is called before the program ends with a failure.
func errorOutput() (output io.Writer, onFailure func()) { return os.Stderr, func() {} }
