package rowstore

import "slices"

// spool is a stream of records, in parts of a file that other spools may share. Each part has whole records.
type spool struct {
	file *tempFile
	// partBytes is how much is gathered for one part.
	partBytes int
	pending   []byte
	parts     []extent
	count     int
	bytes     int64
}

func (s *spool) add(key, payload []byte) {
	s.pending, s.count = appendRecord(s.pending, key, payload), s.count+1
	if len(s.pending) >= s.partBytes {
		s.flush()
	}
}

func (s *spool) flush() {
	if len(s.pending) == 0 {
		return
	}
	s.parts, s.bytes = append(s.parts, s.file.write(s.pending)), s.bytes+int64(len(s.pending))
	s.pending = s.pending[:0]
	// Many spools are written at once, and must not each keep the room of a long record.
	if cap(s.pending) > 2*s.partBytes {
		s.pending = nil
	}
}

// finish ends the writing.
func (s *spool) finish() {
	s.flush()
	s.pending = nil
}

func (s *spool) reader() spoolReader { return spoolReader{file: s.file, parts: s.parts} }

// spoolReader goes through records: first those in window, then those in some parts of a file.
type spoolReader struct {
	window []byte
	file   *tempFile
	parts  []extent
	buffer []byte
}

// next returns a record that is valid until the next call.
func (r *spoolReader) next() (key, payload []byte, ok bool) {
	if len(r.window) == 0 && !r.fill() {
		return nil, nil, false
	}
	key, payload, size := cutRecord(r.window)
	r.window = r.window[size:]
	return key, payload, true
}

func (r *spoolReader) fill() bool {
	if len(r.parts) == 0 {
		return false
	}
	part := r.parts[0]
	r.parts, r.buffer = r.parts[1:], slices.Grow(r.buffer[:0], int(part.size()))[:part.size()]
	if !r.file.read(r.buffer, part.start) {
		r.parts = nil
		return false
	}
	r.window = r.buffer
	return true
}
