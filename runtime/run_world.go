package runtime

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Read implements [transform.World].
func (r *run) Read(source *model.Vertex, fields []connect.Field) (connect.Reader, error) {
	if found := r.sources[source]; found.database != nil {
		return r.snapshotOf(source).Read(found.database.Source, found.reading(source, fields))
	}
	if source.File().Path == "" {
		return r.open(source, fields, false)
	}
	found := r.sources[source]
	reader, err := connect.OpenStoredFiles(found.paths, r.stored[source], found.first, *source.File(), fields)
	if err != nil {
		return nil, err
	}
	return &meteredReader{Reader: reader, run: r, source: source}, nil
}

// Write implements [transform.World].
func (r *run) Write(target *model.Vertex, name string, fields []connect.Field, columns []int) (connect.Writer, error) {
	out, err := r.claimOutput(target, name, fields)
	if err != nil {
		return nil, err
	}
	path, file, newWriter := out.path, out.last().file, connect.NewWriter
	if out.staged == nil {
		err = r.stage(out)
	} else if !connect.KeepsOtherContent(file) {
		newWriter = connect.NewPartWriter
	}
	if err != nil {
		return nil, err
	}
	content := out.staged.Content
	if connect.KeepsOtherContent(file) {
		content = out.staged.Restart
	}
	existing, err := content()
	if err != nil {
		return nil, err
	}
	create := func(fields []connect.Field, columns []int) (connect.Writer, error) {
		return newWriter(connect.Output{
			To: out.staged, File: file, Fields: fields, Columns: columns, Existing: existing, Scratch: &r.scratch,
		})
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

// stage starts an output for its first part.
func (r *run) stage(out *output) (err error) {
	first := out.parts[0]
	if !first.file.Append && slices.Contains(r.spare, first.target.ID) {
		if info, err := os.Stat(out.path); err == nil {
			return &ExistsError{out.path, r.readerOf(info)}
		}
	}
	keeps := first.file.Append || connect.KeepsOtherContent(first.file)
	staging := commit.Staging{KeepsContent: keeps}
	copies := keeps && r.needsRealContent(out)
	if copies {
		staging.Readers = commit.ReadersOf([]string{out.usualPath}, out.path)
	}
	out.staged, err = r.committer.StageWith(out.path, staging)
	if err != nil || !copies {
		return err
	}
	original, err := os.Open(out.usualPath)
	if err != nil {
		return err
	}
	_, err = io.Copy(out.staged, original)
	return errors.Join(err, original.Close())
}

// needsRealContent reports whether a trial's new file must start as a copy of the real one, since a later step reads it.
func (r *run) needsRealContent(out *output) bool {
	if out.path == out.usualPath || !isMissing(out.path) || isMissing(out.usualPath) {
		return false
	}
	return slices.ContainsFunc(r.plan.graph.Order, func(v *model.Vertex) bool {
		isLater := v.Kind() == model.SourceKind && v.Runs && r.plan.loadOrders[v] > out.parts[0].target.LoadOrder()
		return isLater && r.placeOf(v).includes(out.usual)
	})
}

type countingWriter struct {
	connect.Writer
	FileReport
}

func (w *countingWriter) Write(batch *value.Batch, rows value.Selection) error {
	return w.Prepare(batch, rows)()
}

func (w *countingWriter) Close() error {
	if err := w.Writer.Close(); err != nil {
		return fmt.Errorf("%s: %w", w.Path, err)
	}
	return nil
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

func (r *run) failed(s *station, failure *transform.RowError) error {
	if StopsRun(r.mapping, failure) {
		return failure
	}
	if err := checkRejectCount(s); err != nil {
		return err
	}
	return r.rejects.add(failure)
}

func (r *run) halted(_ *station, err error) error { return err }

// ExistsError is a file that a target was told to spare.
type ExistsError struct {
	Path string
	// Reader is a source that reads the file, as one that feeds only lookups may, or nil.
	Reader *model.Node
}

func (e *ExistsError) Error() string { return e.Path + " exists already" }
