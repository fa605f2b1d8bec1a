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
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Read implements [transform.Storage].
func (r *run) Read(source *model.Vertex, fields []connect.Field) (connect.Reader, error) {
	if found := r.Sources[source]; found.Database != nil {
		return r.snapshotOf(source).Read(found.Database.Source, found.Reading(source, fields))
	}
	if source.File().Path == "" {
		return r.Open(source, fields, false)
	}
	found := r.Sources[source]
	reader, err := connect.OpenStoredFiles(found.Paths, r.stored[source], found.First, *source.File(), fields)
	if err != nil {
		return nil, err
	}
	return &meteredReader{Reader: reader, run: r, source: source}, nil
}

// Write implements [transform.Storage].
func (r *run) Write(target *model.Vertex, name string, fields []connect.Field, columns []int) (connect.Writer, error) {
	out, err := r.ClaimOutput(target, name, fields)
	if err != nil {
		return nil, err
	}
	path, file, newWriter := out.Path, out.Last().File, connect.NewWriter
	if out.Staged == nil {
		err = r.stage(out)
	} else if !connect.KeepsOtherContent(file) {
		newWriter = connect.NewPartWriter
	}
	if err != nil {
		return nil, err
	}
	content := out.Staged.Content
	if connect.KeepsOtherContent(file) {
		content = out.Staged.Restart
	}
	existing, err := content()
	if err != nil {
		return nil, err
	}
	create := func(fields []connect.Field, columns []int) (connect.Writer, error) {
		return newWriter(connect.Output{
			To: out.Staged, File: file, Fields: fields, Columns: columns, Existing: existing, Scratch: &r.scratch,
		})
	}
	var writer connect.Writer
	if file.ForTable && transform.ReceivesMarkedRows(target) {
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
func (r *run) stage(out *job.Output) (err error) {
	first := out.Parts[0]
	if !first.File.Append && slices.Contains(r.spare, first.Target.ID) {
		if info, err := os.Stat(out.Path); err == nil {
			return &ExistsError{out.Path, r.ReaderOf(info)}
		}
	}
	keeps := first.File.Append || connect.KeepsOtherContent(first.File)
	staging := commit.Staging{KeepsContent: keeps}
	copies := keeps && r.needsRealContent(out)
	if copies {
		staging.Readers = commit.ReadersOf([]string{out.UsualPath}, out.Path)
	}
	out.Staged, err = r.committer.StageWith(out.Path, staging)
	if err != nil || !copies {
		return err
	}
	original, err := os.Open(out.UsualPath)
	if err != nil {
		return err
	}
	_, err = io.Copy(out.Staged, original)
	return errors.Join(err, original.Close())
}

// needsRealContent reports whether a trial's new file must start as a copy of the real one, since a later step reads it.
func (r *run) needsRealContent(out *job.Output) bool {
	if out.Path == out.UsualPath || !job.IsMissing(out.Path) || job.IsMissing(out.UsualPath) {
		return false
	}
	return slices.ContainsFunc(r.plan.Graph.Order, func(v *model.Vertex) bool {
		isLater := v.Kind() == model.SourceKind && v.Runs && r.plan.LoadOrders[v] > out.Parts[0].Target.LoadOrder()
		return isLater && r.PlaceOf(v).Includes(out.Usual)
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

func (r *run) Emitted(s *engine.Station, _ int, batch *value.Batch) {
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

func (r *run) Failed(s *engine.Station, failure *transform.RowError) error {
	if StopsRun(r.Mapping, failure) {
		return failure
	}
	if err := engine.CheckRejectCount(s); err != nil {
		return err
	}
	return r.rejects.add(failure)
}

func (r *run) Halted(_ *engine.Station, err error) error { return err }

// ExistsError is a file that a target was told to spare.
type ExistsError struct {
	Path string
	// Reader is a source that reads the file, as one that feeds only lookups may, or nil.
	Reader *model.Node
}

func (e *ExistsError) Error() string { return e.Path + " exists already" }
