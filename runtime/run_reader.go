package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/transform"
)

// meteredReader adds the bytes that it reads, and its warnings, to the run's.
type meteredReader struct {
	connect.Reader
	run     *run
	source  *model.Vertex
	counted int64
}

func (m *meteredReader) Read(maxRows int) (connect.Chunk, error) {
	chunk, err := m.Reader.Read(maxRows)
	done, _ := m.Progress()
	m.run.bytesRead.Add(done - m.counted)
	m.counted = done
	return chunk, err
}

func (m *meteredReader) Close() error {
	for _, warning := range transform.ReadWarnings(m.run, m.Reader) {
		m.run.warn(m.source.Node, "%s", warning)
	}
	return m.Reader.Close()
}
