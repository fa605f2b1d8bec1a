package runtime

import (
	"mapwright/model"
	"mapwright/runtime/connect"
	"mapwright/runtime/transform"
	"mapwright/runtime/value"
)

// meteredReader adds the bytes that it reads to the run's, and warns of ragged rows.
type meteredReader struct {
	connect.Reader
	run             *run
	source          *model.Vertex
	counted, ragged int64
	firstRagged     value.Origin
}

func (m *meteredReader) Read(maxRows int) (connect.Chunk, error) {
	chunk, err := m.Reader.Read(maxRows)
	done, _ := m.Progress()
	m.run.bytesRead.Add(done - m.counted)
	m.counted = done
	if m.ragged == 0 && len(chunk.Ragged) > 0 {
		m.firstRagged = chunk.Batch.Hidden[chunk.Ragged[0]].Origin
	}
	m.ragged += int64(len(chunk.Ragged))
	return chunk, err
}

func (m *meteredReader) Close() error {
	if m.ragged > 0 {
		m.run.warn(m.source.Node, "rows that have too few or too many fields, and were read all the same: %d; the first is %s",
			m.ragged, transform.ErrorAt(m.run, m.firstRagged).Where())
	}
	return m.Reader.Close()
}
