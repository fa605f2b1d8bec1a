package rowstore

import (
	"encoding/binary"
	"slices"
	"sync"
)

// A result is a record. Its payload is the key's matches, each as a record with no key. But matches of more than
// maxInlineBytes are written once for all the searches of their key, and the result's key then lists their extents.
// So the results do not grow with the number of pairs that a join makes.
const maxInlineBytes = 1 << 10

// partitionSearch is the search of one partition, on any goroutine.
type partitionSearch struct {
	cursor  *Cursor
	results *spool
	// written has the list of extents for each key whose matches are in the file.
	written *Map
	inline  []byte
}

// search writes the results of one partition. It uses a budget that is its own meanwhile.
func (p *Partitions) search(partition int, budget *Budget) {
	if p.keys[partition].count == 0 {
		return
	}
	sorter := NewSorter(budget)
	for records := p.records[partition].reader(); records.fill(); {
		for key, payload := range (&Records{data: records.window}).All() {
			sorter.Add(key, payload)
		}
	}
	index := sorter.Index()
	defer index.Close()
	s := partitionSearch{cursor: index.Cursor(), results: &p.results[partition], written: NewMap(budget)}
	defer s.written.Close()
	var keys [][]byte
	for parts := p.keys[partition].reader(); parts.fill(); {
		keys = keys[:0]
		for key := range (&Records{data: parts.window}).All() {
			keys = append(keys, key)
		}
		for few := range slices.Chunk(keys, PrefetchedKeys) {
			s.cursor.Expect(few)
			for i, key := range few {
				s.cursor.SeekExpected(i)
				s.addResult(key)
			}
		}
	}
	s.results.finish()
}

// addResult takes the matches of the key that the cursor is at.
func (s *partitionSearch) addResult(key []byte) {
	s.inline = s.inline[:0]
	for match, ok := s.cursor.Next(); ok; match, ok = s.cursor.Next() {
		if s.inline = appendRecord(s.inline, nil, match); len(s.inline) > maxInlineBytes {
			s.results.add(s.writeMatches(key), nil)
			return
		}
	}
	s.results.add(nil, s.inline)
}

// writeMatches returns the extents of all the key's matches, the first of which are in inline.
func (s *partitionSearch) writeMatches(key []byte) (extents []byte) {
	if extents, ok := s.written.Get(key); ok {
		return extents
	}
	matches := spool{file: s.results.file, partBytes: maxPartBytes, pending: s.inline}
	for match, ok := s.cursor.Next(); ok; match, ok = s.cursor.Next() {
		matches.add(nil, match)
	}
	matches.finish()
	for _, part := range matches.parts {
		extents = binary.AppendUvarint(binary.AppendUvarint(extents, uint64(part.start)), uint64(part.end))
	}
	s.written.Put(key, extents)
	return extents
}

// Answer has the matches for each key of one request to [Partitions]. It belongs to any one goroutine.
type Answer struct {
	// Data is what came with the request.
	Data    []byte
	results []byte
	// done is the size of the results that have been taken.
	done    int
	matches spoolReader
}

var spareAnswers = sync.Pool{New: func() any { return &Answer{} }}

func newAnswer(file *tempFile, data []byte) *Answer {
	a := spareAnswers.Get().(*Answer)
	a.Data, a.results, a.done, a.matches.file = append(a.Data[:0], data...), a.results[:0], 0, file
	return a
}

// NextKey starts on the matches of the request's next key.
func (a *Answer) NextKey() {
	extents, inline, size := cutRecord(a.results[a.done:])
	a.done, a.matches.window, a.matches.parts = a.done+size, inline, nil
	for len(extents) > 0 {
		start, first := binary.Uvarint(extents)
		end, second := binary.Uvarint(extents[first:])
		a.matches.parts, extents = append(a.matches.parts, extent{int64(start), int64(end)}), extents[first+second:]
	}
}

// Next returns the key's next payload in the order in which they were added. It is valid until the next call.
func (a *Answer) Next() (payload []byte, ok bool) {
	_, payload, ok = a.matches.next()
	return payload, ok
}

// Release lets a later answer use this one's memory.
func (a *Answer) Release() { spareAnswers.Put(a) }
