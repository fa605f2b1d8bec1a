// Package prefetch asks the processor to bring memory into its cache, without waiting for it.
// A search in a table that is too large for the cache spends most of its time in such waits.
//
// It uses no other package of the project.
package prefetch

import "unsafe"

// Item starts to load the cache line in which an item begins.
func Item[T any](item *T) { line(unsafe.Pointer(item)) }
