package rowstore

import (
	"encoding/binary"
	"math"
	"slices"

	"mapwright/runtime/internal/value"
)

// lengthBytes is the size of the length before each batch in a queue's file.
const lengthBytes = 8

// Queue holds whole batches, first in, first out. Of a batch that spilled, only the rows that are
// selected or failed come back with their values.
type Queue struct {
	memory account
	// The oldest batches are in the file, from offset on. The others are in held, from head on.
	file    tempFile
	spilled int
	offset  int64
	encoded []byte
	held    []queued
	head    int
	// rest is what [PopTogether] left of a batch. It comes before all the others.
	rest *value.Batch
}

// queued has a batch either as it is, or packed as in a file.
type queued struct {
	batch  *value.Batch
	packed []byte
	bytes  int64
}

// NewQueue returns an empty queue.
func NewQueue(budget *Budget) *Queue {
	q := &Queue{file: tempFile{budget: budget}}
	q.memory = account{budget: budget, spill: q.spill}
	return q
}

// Len returns the number of batches.
func (q *Queue) Len() int {
	batches := q.spilled + len(q.held) - q.head
	if q.rest != nil {
		batches++
	}
	return batches
}

// Push adds a batch, which it shares and does not copy.
func (q *Queue) Push(batch *value.Batch) {
	q.push(queued{batch: batch, bytes: int64(batch.Footprint())})
}

// PushPacked adds a batch that will wait long. It takes much less memory, and comes back like one that spilled.
func (q *Queue) PushPacked(batch *value.Batch) {
	q.encoded = value.AppendBatch(q.encoded[:0], batch)
	packed := slices.Clone(q.encoded)
	q.push(queued{packed: packed, bytes: int64(cap(packed))})
}

func (q *Queue) push(entry queued) {
	if q.head > len(q.held)/2 {
		q.held, q.head = slices.Delete(q.held, 0, q.head), 0
	}
	q.held = append(q.held, entry)
	q.memory.add(entry.bytes)
}

// Pop removes the oldest batch. It returns nil if there is none, or if [Budget.Err] says why it was lost.
func (q *Queue) Pop() *value.Batch {
	if rest := q.rest; rest != nil {
		q.rest = nil
		return rest
	}
	if q.spilled > 0 {
		batch := q.load()
		q.spilled--
		if q.spilled == 0 {
			q.file.discard()
			q.offset, q.encoded = 0, nil
		}
		return batch
	}
	if q.head == len(q.held) {
		return nil
	}
	oldest := q.held[q.head]
	q.held[q.head] = queued{}
	q.head++
	q.memory.add(-oldest.bytes)
	if oldest.batch == nil {
		return value.ReadBatch(oldest.packed)
	}
	return oldest.batch
}

func (q *Queue) spill() {
	pending := q.encoded[:0]
	for _, waiting := range q.held[q.head:] {
		start := len(pending)
		pending = append(binary.LittleEndian.AppendUint64(pending, 0), waiting.packed...)
		if waiting.batch != nil {
			pending = value.AppendBatch(pending, waiting.batch)
		}
		binary.LittleEndian.PutUint64(pending[start:], uint64(len(pending)-start-lengthBytes))
		pending = q.file.writeIfFull(pending)
		q.spilled++
	}
	q.file.write(pending)
	q.held, q.head, q.encoded = nil, 0, pending
	q.memory.set(0)
}

func (q *Queue) load() *value.Batch {
	if !q.read(lengthBytes) || !q.read(int(binary.LittleEndian.Uint64(q.encoded))) {
		return nil
	}
	return value.ReadBatch(q.encoded)
}

func (q *Queue) read(bytes int) bool {
	q.encoded = slices.Grow(q.encoded[:0], bytes)[:bytes]
	q.offset += int64(bytes)
	return q.file.read(q.encoded, q.offset-int64(bytes))
}

// PopTogether removes the same rows of a stream from each of its branches' queues, none of which may be empty.
// A branch may have cut a batch into parts, so it takes as many rows as the shortest of the oldest batches has.
// It returns nil if [Budget.Err] says why a batch was lost.
func PopTogether(queues []*Queue) []*value.Batch {
	batches, rows := make([]*value.Batch, len(queues)), math.MaxInt
	for i, queue := range queues {
		batches[i] = queue.Pop()
		if batches[i] == nil {
			return nil
		}
		rows = min(rows, batches[i].Rows())
	}
	for i, batch := range batches {
		if batch.Rows() > rows {
			batches[i], queues[i].rest = batch.Slice(0, rows), batch.Slice(rows, batch.Rows())
		}
	}
	return batches
}
