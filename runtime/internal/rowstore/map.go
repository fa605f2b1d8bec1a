package rowstore

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"slices"
)

const (
	// mapEntryBytes is about what an entry in memory takes besides its key and its payload.
	mapEntryBytes = 96
	// A record in a map's file starts with the link to the one before it in its chain, and the sizes of its two parts.
	mapHeaderBytes = 8 + 4 + 4
	// mapReadAhead is how much is read of a record before its size is known.
	mapReadAhead = 512
	// The chains take an eighth of the budget, within these numbers of them.
	minChains, maxChains = 1 << 10, 1 << 26
)

// Map has one payload for each key, which may be replaced at any time.
//
// The latest entries are in memory. When they spill, each is put in front of one of many chains in a file, so a search
// finds a key's latest payload first.
type Map struct {
	memory account
	recent map[string][]byte
	file   tempFile
	seed   maphash.Seed
	// chains is nil until the first spill.
	chains  []chainLink
	scratch []byte
}

// chainLink leads to a record in the file. Its low bits are the record's offset. Each record from there on sets one of
// its high bits, chosen by the key, so most searches for a missing key read nothing. 0 ends a chain.
type chainLink uint64

const linkOffsetBits = 44

func (l chainLink) offset() int64 { return int64(l & (1<<linkOffsetBits - 1)) }

// NewMap returns an empty map.
func NewMap(budget *Budget) *Map {
	m := &Map{recent: map[string][]byte{}, file: tempFile{budget: budget}, seed: maphash.MakeSeed()}
	m.memory = account{budget: budget, spill: m.spill}
	return m
}

// Put copies in a key's payload.
func (m *Map) Put(key, payload []byte) {
	old, known := m.recent[string(key)]
	grown := len(payload) - len(old)
	if !known {
		grown += len(key) + mapEntryBytes
	}
	m.recent[string(key)] = slices.Clone(payload)
	m.memory.add(int64(grown))
}

// Get returns a key's payload, which is valid until the next call.
func (m *Map) Get(key []byte) (payload []byte, ok bool) {
	if payload, ok = m.recent[string(key)]; ok || m.chains == nil {
		return payload, ok
	}
	chain, bit := m.chainOf(maphash.Bytes(m.seed, key))
	for link := *chain; link&bit != 0; {
		var found []byte
		if link, found, payload = m.read(link.offset()); payload != nil && bytes.Equal(found, key) {
			return payload, true
		}
	}
	return nil, false
}

func (m *Map) chainOf(hash uint64) (chain *chainLink, bit chainLink) {
	const half = 32
	return &m.chains[uint64(uint32(hash))%uint64(len(m.chains))], 1 << (linkOffsetBits + hash>>half%(64-linkOffsetBits))
}

// read returns a record. Its payload is nil if the file has failed.
func (m *Map) read(offset int64) (next chainLink, key, payload []byte) {
	first := int(min(mapReadAhead, m.file.size-offset))
	m.scratch = slices.Grow(m.scratch[:0], first)[:first]
	if !m.file.read(m.scratch, offset) {
		return 0, nil, nil
	}
	keyEnd := mapHeaderBytes + int(binary.LittleEndian.Uint32(m.scratch[8:]))
	end := keyEnd + int(binary.LittleEndian.Uint32(m.scratch[12:]))
	if end > first {
		m.scratch = slices.Grow(m.scratch, end-first)[:end]
		if !m.file.read(m.scratch[first:], offset+int64(first)) {
			return 0, nil, nil
		}
	}
	return chainLink(binary.LittleEndian.Uint64(m.scratch)), m.scratch[mapHeaderBytes:keyEnd], m.scratch[keyEnd:end]
}

func (m *Map) spill() {
	// The account is emptied first, since the reservation below may make buffers spill.
	entries, budget := m.recent, m.memory.budget
	m.recent = map[string][]byte{}
	m.memory.set(0)
	if m.chains == nil {
		m.chains = make([]chainLink, min(max(budget.share(8)/8, minChains), maxChains))
		budget.Charge(m.chainBytes())
	}
	var buffer []byte
	for key, payload := range entries {
		chain, bit := m.chainOf(maphash.String(m.seed, key))
		offset := m.file.size + int64(len(buffer))
		buffer = binary.LittleEndian.AppendUint64(buffer, uint64(*chain))
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(len(key)))
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(len(payload)))
		buffer = m.file.writeIfFull(append(append(buffer, key...), payload...))
		*chain = (*chain - chainLink(chain.offset())) | bit | chainLink(offset)
	}
	m.file.write(buffer)
}

func (m *Map) chainBytes() int64 { return int64(len(m.chains)) * 8 }

// Close gives back the map's memory and its file. It must not be used again.
func (m *Map) Close() {
	m.memory.set(0)
	m.memory.budget.Release(m.chainBytes())
	m.file.discard()
	m.recent, m.chains = nil, nil
}
