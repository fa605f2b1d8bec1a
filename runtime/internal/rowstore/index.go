package rowstore

import "bytes"

// Index finds records by key. It never changes, so any number of goroutines may each use a [Cursor] on it.
type Index struct {
	budget   *Budget
	reserved int64
	// One of these has the records.
	hashed *hashedRecords
	filed  *filedRecords
}

// FitsIndex reports whether [Sorter.Index] would keep the records so far in memory.
func (s *Sorter) FitsIndex() bool {
	bytes := hashedBytes(s.runBytes+int64(len(s.block.data)), s.count)
	return bytes < minSpill || s.budget.canReserve(bytes)
}

// Index moves the records into an index, which is in memory if the budget has room, and leaves the sorter empty.
func (s *Sorter) Index() *Index {
	s.Seal()
	index := &Index{budget: s.budget, reserved: hashedBytes(s.runBytes, s.count)}
	if s.FitsIndex() {
		s.budget.Charge(index.reserved - s.memory.pin())
		index.hashed = hashRecords(s)
		return index
	}
	index.filed = fileRecords(s)
	index.reserved = index.filed.bytes()
	s.budget.Charge(index.reserved)
	return index
}

// Close gives back the index's memory and its file. Its cursors must not be used again.
func (x *Index) Close() {
	if x.filed != nil {
		x.filed.file.discard()
	}
	x.budget.Release(x.reserved)
	*x = Index{budget: x.budget}
}

// Cursor reads the records of one key after another. It belongs to one goroutine.
type Cursor struct {
	index *Index
	reader
	// sought is the key whose records are being read. Until the first is returned, it waits in the reader.
	sought      []byte
	found, more bool
	// starts has where in memory to look for each of the expected keys. Only is the room for a lone one.
	expected [][]byte
	starts   []placement
	only     [1][]byte
	// slot is where in memory to go on looking for the key's tag.
	slot int
	tag  uint64
	// buffered is the part of the file that the buffer starts with.
	buffered extent
}

// Cursor returns a cursor that has no records until it seeks.
func (x *Index) Cursor() *Cursor {
	c := &Cursor{index: x}
	if x.filed != nil {
		c.file, c.buffer = &x.filed.file, make([]byte, max(minReadBytes, x.filed.largest))
	}
	return c
}

// Expect names up to [PrefetchedKeys] keys for [Cursor.SeekExpected], which is several times quicker than
// [Cursor.Seek] in an index too large for the cache. They must not change meanwhile.
func (c *Cursor) Expect(keys [][]byte) {
	c.expected = keys
	if c.index.hashed != nil {
		c.starts = c.index.hashed.locate(c.starts[:0], keys)
	}
}

// SeekExpected starts on the records of one of the expected keys.
func (c *Cursor) SeekExpected(index int) {
	c.sought, c.more = c.expected[index], false
	if c.index.hashed != nil {
		c.slot, c.tag = c.starts[index].home, c.starts[index].slot
		c.found = c.index.hashed.nextRun(c, c.sought)
		return
	}
	c.found = c.index.filed.seek(c, c.sought)
	c.more = c.found
}

// Seek starts on the records of a key, which the caller may then change.
func (c *Cursor) Seek(key []byte) {
	c.only[0] = append(c.only[0][:0], key...)
	c.Expect(c.only[:])
	c.SeekExpected(0)
}

// Next returns the key's next payload in the order of [Sorter.Add]. It is valid until the cursor's next call.
func (c *Cursor) Next() (payload []byte, ok bool) {
	if c.found {
		c.found = false
		return c.payload, true
	}
	if !c.more {
		return nil, false
	}
	if c.next() && bytes.Equal(c.key, c.sought) {
		return c.payload, true
	}
	c.more = false
	if c.index.hashed != nil && c.index.hashed.nextRun(c, c.sought) {
		return c.payload, true
	}
	return nil, false
}
