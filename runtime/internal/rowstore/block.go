package rowstore

import (
	"bytes"
	"math/bits"
	"slices"
)

// block is a sorter's newest records, few enough to be sorted within the processor's caches.
type block struct {
	data    []byte
	entries []entry
	// spare is where a radix pass puts entries. It is charged for before it is made.
	spare []entry
}

// entry locates a record in a block. Most comparisons need only its prefix.
type entry struct {
	prefix prefix
	start  int
}

const entryBytes = 16

func (b *block) add(key, payload []byte) {
	b.entries = append(grow(b.entries, 1), entry{prefixOf(key), len(b.data)})
	b.data = appendRecord(grow(b.data, maxHeaderBytes+len(key)+len(payload)), key, payload)
}

// grow makes room for more items, with less copying than append's slower growth.
func grow[T any](items []T, more int) []T {
	if cap(items)-len(items) >= more {
		return items
	}
	return append(make([]T, 0, max(2*cap(items), len(items)+more)), items...)
}

func (b *block) usedBytes() int64 { return int64(len(b.data) + 2*entryBytes*len(b.entries)) }

func (b *block) heldBytes() int64 { return int64(cap(b.data) + 2*entryBytes*cap(b.entries)) }

func (b *block) reset() { b.data, b.entries = b.data[:0], b.entries[:0] }

func (b *block) key(e entry) []byte {
	key, _, _ := cutRecord(b.data[e.start:])
	return key
}

// take returns the records in the order of their entries, and leaves the block empty.
func (b *block) take() []byte {
	sorted := slices.Grow([]byte(nil), len(b.data))
	for _, e := range b.entries {
		_, _, size := cutRecord(b.data[e.start:])
		sorted = append(sorted, b.data[e.start:e.start+size]...)
	}
	b.reset()
	return sorted
}

// sort is a stable radix sort of entries whose keys agree up to depth, where their prefixes begin.
func (b *block) sort(entries []entry, depth int) {
	const fewEntries = 32
	if len(entries) <= fewEntries {
		b.insertionSort(entries)
		return
	}
	for {
		var differing prefix
		for _, e := range entries {
			differing |= e.prefix ^ entries[0].prefix
		}
		if differing != 0 {
			b.distribute(entries, depth, uint(max(bits.Len64(uint64(differing))-8, 0)))
			return
		}
		if !entries[0].prefix.partial() {
			return
		}
		depth += prefixBytes
		for i, e := range entries {
			entries[i].prefix = prefixOf(b.key(e)[depth:])
		}
	}
}

// distribute orders entries by the eight bits of their prefixes above shift, then sorts those that agree.
func (b *block) distribute(entries []entry, depth int, shift uint) {
	if len(b.spare) < len(entries) {
		b.spare = make([]entry, cap(b.entries))
	}
	var next [256]int32
	for _, e := range entries {
		next[byte(e.prefix>>shift)]++
	}
	var start int32
	for digit, count := range &next {
		next[digit], start = start, start+count
	}
	for _, e := range entries {
		digit := byte(e.prefix >> shift)
		b.spare[next[digit]] = e
		next[digit]++
	}
	copy(entries, b.spare)
	start = 0
	for _, end := range &next {
		if end-start > 1 {
			b.sort(entries[start:end], depth)
		}
		start = end
	}
}

func (b *block) insertionSort(entries []entry) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0; at-- {
			before := entries[at-1]
			if before.prefix < e.prefix ||
				before.prefix == e.prefix && (!e.prefix.partial() || bytes.Compare(b.key(before), b.key(e)) <= 0) {
				break
			}
			entries[at] = before
		}
		entries[at] = e
	}
}
