package rowstore

import (
	"iter"
	"runtime"
	"slices"

	"mapwright/runtime/internal/ahead"
)

const (
	blockBits     = 22
	maxBlockBytes = 1 << blockBits
	// A merge reads each run of a file through a buffer of about these sizes.
	minReadBytes, maxReadBytes = 32 << 10, 256 << 10
	// minFanIn is how many runs are merged at once however small the limit, so that passes stay few.
	minFanIn = 8
)

// Sorter orders records by the bytes of their keys.
//
// Records gather in a block. A full block is sorted into a run, which needs no index and can be written
// out as it is. At the end the runs are merged, wherever they are.
type Sorter struct {
	// LastFirst has equal keys come in the reverse order of [Sorter.Add], in an index too. It is set before the first.
	LastFirst bool

	budget     *Budget
	memory     account
	blockBytes int64
	// The records are in spilled, held, sorting and block, in order of arrival. HeldBytes counts those in sorting too.
	file      *tempFile
	spilled   []extent
	held      [][]byte
	heldBytes int64
	sorting   ahead.Queue[sortedBlock]
	block     block
	count     int
	// runBytes is the size of all the runs, and largest is at least that of any record.
	runBytes int64
	largest  int
}

// NewSorter returns an empty sorter.
func NewSorter(budget *Budget) *Sorter {
	s := &Sorter{
		budget:     budget,
		file:       &tempFile{budget: budget},
		blockBytes: min(max(budget.share(16), minSpill), maxBlockBytes),
	}
	s.memory = account{budget: budget, spill: s.spill}
	return s
}

// Len returns the number of records.
func (s *Sorter) Len() int { return s.count }

// Add copies in a record. It must not be called while this sorter's records are being read.
func (s *Sorter) Add(key, payload []byte) {
	s.block.add(key, payload)
	s.count++
	s.largest = max(s.largest, maxHeaderBytes+len(key)+len(payload))
	switch used := s.block.usedBytes(); {
	case used >= maxBlockBytes: // Only a large budget has room for several blocks.
		s.startSorting()
	case used >= s.blockBytes:
		s.seal()
	}
	if bytes := s.heldBytes + s.block.heldBytes(); bytes != s.memory.bytes {
		s.memory.set(bytes)
	}
}

// sortedBlock is a run, and the empty block that it was made of.
type sortedBlock struct {
	run   []byte
	block block
	// charged is the memory that was counted for both.
	charged int64
}

// startSorting has the block turned into a run on another core.
func (s *Sorter) startSorting() {
	full, charged := s.block, s.block.heldBytes()+int64(len(s.block.data))
	s.block, s.heldBytes, s.runBytes = block{}, s.heldBytes+charged, s.runBytes+int64(len(full.data))
	if s.sorting.Len() >= min(runtime.GOMAXPROCS(0), int(s.budget.share(16)/maxBlockBytes)) {
		s.block = s.takeSorted()
	}
	inOrderOfTies(s, full.entries)
	s.sorting.Start(func() sortedBlock {
		full.sort(full.entries, 0)
		run := full.take()
		return sortedBlock{run, full, charged}
	})
}

func (s *Sorter) takeSorted() block {
	done := s.sorting.Next()
	s.held, s.heldBytes = append(s.held, done.run), s.heldBytes-done.charged+int64(cap(done.run))
	return done.block
}

// seal turns the block into a run, after those that are being sorted.
func (s *Sorter) seal() {
	for s.sorting.Len() > 0 {
		s.takeSorted()
	}
	if len(s.block.entries) == 0 || s.budget.Err() != nil {
		s.block.reset()
		return
	}
	s.sortBlock()
	run := s.block.take()
	s.held = append(s.held, run)
	s.heldBytes += int64(cap(run))
	s.runBytes += int64(len(run))
}

func (s *Sorter) sortBlock() {
	inOrderOfTies(s, s.block.entries)
	s.block.sort(s.block.entries, 0)
}

// inOrderOfTies changes a list from the order of arrival to that in which equal keys are to come.
func inOrderOfTies[T any](s *Sorter, list []T) []T {
	if s.LastFirst {
		slices.Reverse(list)
	}
	return list
}

// Seal sorts the newest records now, on the caller's goroutine, and lets go of their buffers.
func (s *Sorter) Seal() {
	s.seal()
	s.block = block{}
	s.memory.set(s.heldBytes)
}

// Absorb moves in the records of a sorter that has spilled none, as if they were added next.
func (s *Sorter) Absorb(other *Sorter) {
	s.Seal()
	other.Seal()
	s.held, s.heldBytes = append(s.held, other.held...), s.heldBytes+other.heldBytes
	s.count, s.runBytes, s.largest = s.count+other.count, s.runBytes+other.runBytes, max(s.largest, other.largest)
	other.Reset()
	s.memory.set(s.heldBytes)
}

func (s *Sorter) spill() {
	s.seal()
	for _, run := range s.held {
		s.spilled = append(s.spilled, s.file.write(run))
	}
	s.held, s.heldBytes, s.block = nil, 0, block{}
	s.memory.set(0)
}

// takeRuns returns all the runs, in the order that equal keys are to have, and leaves the sorter empty.
func (s *Sorter) takeRuns() (runs [][]byte) {
	defer s.Reset()
	for _, spilled := range s.spilled {
		run := make([]byte, spilled.size())
		if !s.file.read(run, spilled.start) {
			return nil
		}
		runs = append(runs, run)
	}
	return inOrderOfTies(s, append(runs, s.held...))
}

// Sorted yields each key and payload, valid until the next. Equal keys come in the order of [Sorter.Add].
// However the loop ends, the sorter is then empty and may be used again.
func (s *Sorter) Sorted() iter.Seq2[[]byte, []byte] {
	// Unlike a method value, a literal is inlined, which keeps the caller's loop off the heap.
	return func(yield func(key, payload []byte) bool) { s.drain(yield) }
}

func (s *Sorter) drain(yield func(key, payload []byte) bool) {
	defer s.Reset()
	if len(s.held)+len(s.spilled)+s.sorting.Len() == 0 {
		s.drainBlock(yield)
		return
	}
	s.Seal()
	if s.heldBytes >= minSpill && !s.budget.canReserve(s.heldBytes) {
		s.spill()
	}
	defer s.budget.Release(s.memory.pin())
	fanIn := int(max(s.budget.share(8)/int64(max(minReadBytes, s.largest)), minFanIn))
	for len(s.spilled) > fanIn && s.budget.Err() == nil {
		s.mergePass(fanIn)
	}
	if s.budget.Err() == nil {
		s.merge(s.spilled, s.held, yield)
	}
}

func (s *Sorter) drainBlock(yield func(key, payload []byte) bool) {
	defer s.budget.Release(s.memory.pin())
	s.sortBlock()
	for i, e := range s.block.entries {
		if i%checkEvery == 0 && s.budget.Err() != nil {
			return
		}
		if key, payload, _ := cutRecord(s.block.data[e.start:]); !yield(key, payload) {
			return
		}
	}
}

// mergePass replaces the spilled runs with fewer in a new file. Only neighbours are merged, to keep the sort stable.
func (s *Sorter) mergePass(fanIn int) {
	file := &tempFile{budget: s.budget}
	var merged []extent
	var pending []byte
	for group := range slices.Chunk(s.spilled, fanIn) {
		start := file.size
		s.merge(group, nil, func(key, payload []byte) bool {
			pending = file.writeIfFull(appendRecord(pending, key, payload))
			return true
		})
		merged, pending = append(merged, extent{start, file.write(pending).end}), pending[:0]
	}
	s.file.discard()
	s.file, s.spilled = file, merged
}

func (s *Sorter) merge(spilled []extent, held [][]byte, yield func(key, payload []byte) bool) {
	readBytes := min(max(s.budget.share(8)/int64(max(len(spilled), 1)), minReadBytes), maxReadBytes)
	readBytes = max(readBytes, int64(s.largest))
	var buffers int64
	for _, run := range spilled {
		buffers += min(readBytes, run.size())
	}
	s.budget.Charge(buffers)
	defer s.budget.Release(buffers)
	runs := make([]reader, 0, len(spilled)+len(held))
	for _, run := range spilled {
		runs = append(runs, reader{file: s.file, unread: run, buffer: make([]byte, min(readBytes, run.size()))})
	}
	for _, run := range held {
		runs = append(runs, reader{window: run})
	}
	merge(s.budget, inOrderOfTies(s, runs), yield)
}

// Reset empties the sorter. It keeps a small block's buffers, so that sorting small groups allocates nothing.
func (s *Sorter) Reset() {
	s.sorting.Abandon()
	s.block.reset()
	if s.block.heldBytes() >= minSpill {
		s.block = block{}
	}
	s.file.discard()
	s.spilled, s.held = nil, nil
	s.heldBytes, s.runBytes, s.count, s.largest = 0, 0, 0, 0
	s.memory.set(0)
}
