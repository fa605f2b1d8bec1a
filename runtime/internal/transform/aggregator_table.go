package transform

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"runtime"
	"unsafe"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// groupTable finds a group's accumulator by its key. Groups are numbered from 0 as they come, and lie in pages,
// so that the table grows without moving them and gives the collector few objects to visit.
type groupTable struct {
	// kept and folds are the lengths of an accumulator's lists.
	kept, folds int
	pages       []groupPage
	count       int
	// A slot has the upper half of a key's hash, then its group's number plus one. At most half are taken.
	slots []uint64
	// likely is the groups that are expected.
	likely []int
}

const (
	pageGroups = 512
	// cachedGroups is about as many as stay in the processor's cache.
	cachedGroups = 4096
	// maxGroups is as many as a slot can number, and a hash can place.
	maxGroups = 1 << 30
	noGroup   = -1
)

type groupPage struct {
	heads  []groupHead
	last   []value.Scalar
	states []expr.State
	// longKeys has the keys that do not fit in their heads.
	longKeys []byte
}

// groupHead fills one line of the cache, so that a group is known and counted in one visit to memory.
type groupHead struct {
	groupCount
	keyBytes int
	// key is the key itself, or else where in longKeys it starts.
	key [24]byte
}

func newGroupTable(kept, folds int) *groupTable {
	const firstSlots = 64
	return &groupTable{kept: kept, folds: folds, slots: make([]uint64, firstSlots)}
}

func (t *groupTable) locate(group int) (page *groupPage, at int) {
	return &t.pages[uint(group)/pageGroups], int(uint(group) % pageGroups)
}

func (t *groupTable) key(group int) []byte {
	page, at := t.locate(group)
	head := &page.heads[at]
	if head.keyBytes <= len(head.key) {
		return head.key[:head.keyBytes]
	}
	return page.longKeys[binary.LittleEndian.Uint64(head.key[:]):][:head.keyBytes]
}

func (t *groupTable) accumulator(group int) accumulator {
	page, at := t.locate(group)
	return accumulator{&page.heads[at].groupCount, page.last[at*t.kept:][:t.kept], page.states[at*t.folds:][:t.folds]}
}

// hashedKeys are the keys of some rows, with their hashes.
type hashedKeys struct {
	value.Keys
	hashes []uint32
}

// keySeed serves all tables, since nothing that a run gives depends on a hash.
var keySeed = maphash.MakeSeed()

func (k *hashedKeys) set(key value.Key, columns []*value.Column, rows value.Selection) {
	k.Set(key, columns, rows)
	k.hashes = k.hashes[:0]
	for _, each := range k.List {
		k.hashes = append(k.hashes, uint32(maphash.Bytes(keySeed, each)))
	}
}

// find returns a key's group. For one that is new it returns noGroup, and the slot to give to add.
func (t *groupTable) find(key []byte, hash uint32) (group, slot int) {
	for slot = t.nextWith(int(hash), hash); t.slots[slot] != 0; slot = t.nextWith(slot+1, hash) {
		group = groupIn(t.slots[slot])
		if bytes.Equal(t.key(group), key) {
			return group, slot
		}
	}
	return noGroup, slot
}

func groupIn(slot uint64) int { return int(uint32(slot)) - 1 }

// prefetchHashes brings into the cache what a few hashes most likely lead to. A large table is mostly waiting for
// memory, so each step is taken for all of them before the next, which lets the waits overlap.
// Go has no way to prefetch, but loads that nothing waits for do the same.
func (t *groupTable) prefetchHashes(hashes []uint32, withLast bool) {
	if t.count <= cachedGroups {
		return
	}
	var sum uint64
	for _, hash := range hashes {
		sum += t.slots[int(hash)&(len(t.slots)-1)]
	}
	runtime.KeepAlive(sum)
	t.likely = t.likely[:0]
	for _, hash := range hashes {
		t.likely = append(t.likely, max(groupIn(t.slots[t.nextWith(int(hash), hash)]), 0))
	}
	t.prefetch(t.likely, withLast)
}

func (t *groupTable) prefetch(groups []int, withLast bool) {
	var sum int64
	for _, group := range groups {
		page, at := t.locate(group)
		sum += page.heads[at].size
		for i := range t.folds {
			sum += page.states[at*t.folds+i].Count
		}
		for i := 0; withLast && i < t.kept; i++ {
			sum += page.last[at*t.kept+i].Int()
		}
	}
	runtime.KeepAlive(sum)
}

// nextWith returns the first slot from at on that has the hash or is empty.
func (t *groupTable) nextWith(at int, hash uint32) int {
	for ; ; at++ {
		at &= len(t.slots) - 1
		if t.slots[at] == 0 || uint32(t.slots[at]>>32) == hash {
			return at
		}
	}
}

// bytesFor returns the memory that a group takes, but for its long strings.
func (t *groupTable) bytesFor(key []byte) int {
	const slotBytes = 48 // with room for the slots to grow
	bytes := slotBytes + int(unsafe.Sizeof(groupHead{})) + t.kept*int(unsafe.Sizeof(value.Scalar{})) +
		t.folds*int(unsafe.Sizeof(expr.State{}))
	if len(key) > len(groupHead{}.key) {
		bytes += 2 * len(key)
	}
	return bytes
}

func (t *groupTable) add(at int, key []byte, hash uint32) (group int) {
	if t.count%pageGroups == 0 {
		t.pages = append(t.pages, groupPage{
			heads: make([]groupHead, pageGroups),
			last:  make([]value.Scalar, pageGroups*t.kept), states: make([]expr.State, pageGroups*t.folds),
		})
		rowstore.Touch(t.pages[len(t.pages)-1].states)
	}
	page := &t.pages[len(t.pages)-1]
	head := &page.heads[t.count%pageGroups]
	head.keyBytes = len(key)
	if copy(head.key[:], key) < len(key) {
		binary.LittleEndian.PutUint64(head.key[:], uint64(len(page.longKeys)))
		page.longKeys = append(page.longKeys, key...)
	}
	t.count++
	t.slots[at] = uint64(hash)<<32 | uint64(t.count)
	if 2*t.count > len(t.slots) {
		t.grow()
	}
	return t.count - 1
}

func (t *groupTable) grow() {
	old := t.slots
	t.slots = make([]uint64, 2*len(old))
	rowstore.Touch(t.slots)
	for _, slot := range old {
		at := int(slot>>32) & (len(t.slots) - 1)
		for slot != 0 && t.slots[at] != 0 {
			at = (at + 1) & (len(t.slots) - 1)
		}
		t.slots[at] |= slot
	}
}

// inOrder lists the groups by their keys.
func (t *groupTable) inOrder(budget *rowstore.Budget) []int {
	sorter, groups := rowstore.NewSorter(budget), make([]int, 0, t.count)
	var number []byte
	for group := range t.count {
		number = binary.LittleEndian.AppendUint32(number[:0], uint32(group))
		sorter.Add(t.key(group), number)
	}
	for _, number := range sorter.Sorted() {
		groups = append(groups, int(binary.LittleEndian.Uint32(number)))
	}
	return groups
}
