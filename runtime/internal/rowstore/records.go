package rowstore

import "iter"

// Records is a short list of keys with payloads, which can be made or read on any goroutine.
type Records struct {
	data  []byte
	count int
}

// Len returns the number of records.
func (r *Records) Len() int { return r.count }

// Bytes returns the size of the records.
func (r *Records) Bytes() int { return len(r.data) }

// Add copies in a record.
func (r *Records) Add(key, payload []byte) {
	r.data, r.count = appendRecord(r.data, key, payload), r.count+1
}

// Reset empties the list, and keeps its room.
func (r *Records) Reset() { r.data, r.count = r.data[:0], 0 }

// All yields each key and payload in order.
func (r *Records) All() iter.Seq2[[]byte, []byte] {
	return func(yield func(key, payload []byte) bool) {
		for rest := r.data; len(rest) > 0; {
			key, payload, size := cutRecord(rest)
			rest = rest[size:]
			if !yield(key, payload) {
				return
			}
		}
	}
}
