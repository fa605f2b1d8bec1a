//go:build !amd64

package prefetch

import (
	"runtime"
	"unsafe"
)

// A load that nothing waits for has nearly the same effect.
func line(address unsafe.Pointer) { runtime.KeepAlive(*(*byte)(address)) }
