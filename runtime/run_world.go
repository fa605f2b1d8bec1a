package runtime

import (
	"fmt"
	"io"
	"os"
	"slices"

	"mapwright/model"
	"mapwright/runtime/connect"
	"mapwright/runtime/transform"
	"mapwright/runtime/value"
)

// Read implements [transform.World].
func (r *run) Read(source *model.Vertex, fields []connect.Field) (connect.Reader, error) {
	if found := r.sources[source]; found.database != nil {
		return r.snapshotOf(source).Read(found.database.Source, found.reading(source, fields))
	}
	reader, err := r.open(source, fields, false)
	if err != nil || source.File().Path == "" {
		return reader, err
	}
	return &meteredReader{Reader: reader, run: r, source: source}, nil
}

// Write implements [transform.World].
func (r *run) Write(target *model.Vertex, name string, fields []connect.Field, columns []int) (connect.Writer, error) {
	path, file, err := r.destination(target, name)
	if err != nil {
		return nil, err
	}
	stage := r.committer.Create
	if file.Append {
		stage = r.committer.Append
	}
	staged, err := stage(path, target.Name)
	if err != nil {
		return nil, err
	}
	if !file.Append && slices.Contains(r.spare, target.ID) {
		if info, err := os.Stat(path); err == nil {
			return nil, &ExistsError{path, r.readerOf(info)}
		}
	}
	old, size := staged.Existing()
	existing := io.NewSectionReader(old, 0, size)
	create := func(fields []connect.Field, columns []int) (connect.Writer, error) {
		return connect.NewWriter(connect.Output{To: staged, File: file, Fields: fields, Columns: columns, Existing: existing, Scratch: &r.scratch})
	}
	var writer connect.Writer
	if file.ForTable && transform.GetsMarks(target) {
		r.warn(target.Node, "a file stands in for its table, so no row was updated or deleted: the last column says what each row is marked for")
		writer, err = connect.WithOperations(fields, columns, create)
	} else {
		writer, err = create(fields, columns)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	counting := &countingWriter{writer, FileReport{Path: path, Node: target.Name}}
	r.writers = append(r.writers, counting)
	return counting, nil
}

type countingWriter struct {
	connect.Writer
	FileReport
}

func (w *countingWriter) Write(batch *value.Batch, rows value.Selection) error {
	return w.Prepare(batch, rows)()
}

func (w *countingWriter) Prepare(batch *value.Batch, rows value.Selection) func() error {
	write := connect.Prepare(w.Writer, batch, rows)
	return func() error {
		w.Rows += int64(len(rows))
		return write()
	}
}

func (r *run) emitted(s *station, _ int, batch *value.Batch) {
	switch s.Kind().Stream {
	case model.Originates:
		r.progress.RowsRead += int64(batch.Rows())
	case model.Ends:
		r.progress.RowsWritten += int64(len(batch.Selection))
	default:
		return
	}
	if r.onProgress != nil {
		r.progress.BytesRead = r.bytesRead.Load()
		r.onProgress(r.progress)
	}
}

func (r *run) failed(_ *station, failure *transform.RowError) error {
	if StopsRun(r.mapping, failure) {
		return failure
	}
	return r.rejects.add(failure)
}

func (r *run) halted(_ *station, err error) error { return err }
