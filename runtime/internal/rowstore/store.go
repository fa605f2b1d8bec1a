package rowstore

import (
	"slices"

	"mapwright/runtime/internal/value"
)

// Store is a list of rows, numbered from 0 in the order of arrival.
type Store struct {
	shape  value.Shape
	memory account
	file   tempFile
	// pages has the spilled ones first.
	pages []page
	// loaded is the spilled page that was last asked for.
	loaded page
	// tail collects the rows after the last page, the first of which has the number tailStart.
	tail      *value.Builder
	tailStart int
}

// page is the rows from start up to end. Its batch is nil once they are in the file.
type page struct {
	start, end int
	batch      *value.Batch
	spilled    extent
}

// NewStore returns an empty store for rows of a shape.
func NewStore(budget *Budget, shape value.Shape) *Store {
	s := &Store{shape: shape, file: tempFile{budget: budget}, tail: value.NewBuilder(shape)}
	s.memory = account{budget: budget, spill: s.spill}
	return s
}

// Len returns the number that the next row will get.
func (s *Store) Len() int { return s.tailStart + s.tail.Len() }

// Append copies in some rows of a batch.
func (s *Store) Append(batch *value.Batch, rows value.Selection) {
	for _, row := range rows {
		s.AppendRow(batch.Columns, row, batch.Hidden[row])
	}
}

// AppendRow copies in one row.
func (s *Store) AppendRow(columns []*value.Column, row int, hidden value.Hidden) {
	s.tail.Append(columns, row, hidden)
	if s.tail.Full() {
		s.seal()
	}
}

func (s *Store) seal() {
	full := page{start: s.tailStart, end: s.Len(), batch: s.tail.Take()}
	s.pages, s.tailStart = append(s.pages, full), full.end
	s.memory.add(int64(full.batch.Footprint()))
}

func (s *Store) spill() {
	first := len(s.pages)
	for first > 0 && s.pages[first-1].batch != nil {
		first--
	}
	var encoded []byte
	for i := first; i < len(s.pages); i++ {
		p := &s.pages[i]
		encoded = value.AppendBatch(encoded[:0], p.batch)
		p.batch, p.spilled = nil, s.file.write(encoded)
	}
	s.memory.set(0)
}

// At locates a row. The columns are valid until the store next changes.
func (s *Store) At(number int) (columns []*value.Column, row int, hidden value.Hidden) {
	row = number - s.tailStart
	if row >= 0 {
		return s.tail.Columns(), row, s.tail.Hidden(row)
	}
	p := s.pages[s.pageOf(number)]
	batch := s.load(p)
	return batch.Columns, number - p.start, batch.Hidden[number-p.start]
}

// load returns a page's rows, which are NULL if they cannot be read.
func (s *Store) load(p page) *value.Batch {
	if p.batch != nil {
		return p.batch
	}
	if s.loaded.batch != nil && s.loaded.start == p.start {
		return s.loaded.batch
	}
	if encoded := make([]byte, p.spilled.size()); s.file.read(encoded, p.spilled.start) {
		p.batch = value.ReadBatch(encoded)
	} else {
		rows := p.end - p.start
		p.batch = &value.Batch{Columns: s.shape.NewColumns(rows), Hidden: make([]value.Hidden, rows)}
	}
	s.setLoaded(p)
	return p.batch
}

func (s *Store) setLoaded(p page) {
	if s.loaded.batch != nil {
		s.memory.budget.Release(int64(s.loaded.batch.Footprint()))
	}
	s.loaded = p
	if p.batch != nil {
		s.memory.budget.Charge(int64(p.batch.Footprint()))
	}
}

// pageOf returns the index of the page that holds a row, or the number of pages if the tail does.
func (s *Store) pageOf(number int) int {
	index, _ := slices.BinarySearchFunc(s.pages, number, func(p page, number int) int { return p.end - 1 - number })
	return index
}

// Truncate drops the rows from a number on.
func (s *Store) Truncate(number int) {
	if number >= s.tailStart {
		s.tail.Truncate(number - s.tailStart)
		return
	}
	index := s.pageOf(number)
	start, reopened := s.pages[index].start, s.load(s.pages[index])
	s.forget(s.pages[index:])
	s.pages = s.pages[:index]
	s.reclaim()
	s.tail.Truncate(0)
	s.tailStart = start
	s.Append(reopened, value.All(number-start))
}

// Release lets go of the rows before a number, which must not be asked for again.
func (s *Store) Release(number int) {
	index := s.pageOf(number)
	s.forget(s.pages[:index])
	s.pages = s.pages[index:]
	s.reclaim()
}

func (s *Store) forget(pages []page) {
	for _, p := range pages {
		if p.batch != nil {
			s.memory.add(-int64(p.batch.Footprint()))
		} else if p.start == s.loaded.start {
			s.setLoaded(page{})
		}
	}
	clear(pages)
}

func (s *Store) reclaim() {
	if len(s.pages) == 0 || s.pages[0].batch != nil {
		s.file.discard()
	}
}

// Drain hands over all the rows in order of arrival, and leaves the store empty.
func (s *Store) Drain(emit func(*value.Batch) error) error {
	defer s.Clear()
	if err := s.DrainBefore(s.tailStart, emit); err != nil || s.tail.Len() == 0 {
		return err
	}
	return emit(s.tail.Take())
}

// DrainBefore hands over and releases the full batches that have only rows before a number.
func (s *Store) DrainBefore(number int, emit func(*value.Batch) error) error {
	for len(s.pages) > 0 && s.pages[0].end <= number {
		batch := s.load(s.pages[0])
		if err := s.memory.budget.Err(); err != nil {
			return err
		}
		s.Release(s.pages[0].end)
		if err := emit(batch); err != nil {
			return err
		}
	}
	return nil
}

// Clear drops all the rows, and numbers the next one 0.
func (s *Store) Clear() {
	s.Release(s.tailStart)
	s.tailStart = 0
	if s.tail.Len() > 0 {
		s.tail = value.NewBuilder(s.shape)
	}
}
