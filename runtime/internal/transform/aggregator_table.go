package transform

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"sync"
	"unsafe"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/prefetch"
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

// spareKeys have room from earlier use.
var spareKeys = sync.Pool{New: func() any { return &hashedKeys{} }}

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

// A large table is mostly waiting for memory. So a key's slot is asked for slotsAhead keys before its turn,
// and the group that the slot most likely leads to groupsAhead keys before.
const slotsAhead, groupsAhead = 24, 12

// prefetchAhead is called before the search for each of some hashes in turn.
func (t *groupTable) prefetchAhead(hashes []uint32, next int, withLast bool) {
	if t.count <= cachedGroups {
		return
	}
	if next+slotsAhead < len(hashes) {
		prefetch.Item(&t.slots[int(hashes[next+slotsAhead])&(len(t.slots)-1)])
	}
	if next+groupsAhead < len(hashes) {
		hash := hashes[next+groupsAhead]
		if group := groupIn(t.slots[t.nextWith(int(hash), hash)]); group != noGroup {
			t.prefetch(group, withLast)
		}
	}
}

func (t *groupTable) prefetch(group int, withLast bool) {
	page, at := t.locate(group)
	prefetch.Item(&page.heads[at])
	for i := range t.folds {
		// Two states fill a line.
		if i == 0 || (at*t.folds+i)%2 == 0 {
			prefetch.Item(&page.states[at*t.folds+i])
		}
	}
	for i := 0; withLast && i < t.kept; i++ {
		prefetch.Item(&page.last[at*t.kept+i])
	}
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
