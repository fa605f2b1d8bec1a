package storage

import (
	"context"
	"os"
	"slices"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
)

// Inputs reads the sources' files.
type Inputs struct {
	job     *job.Job
	storage *Storage
	// postponed has the sources whose files an earlier load step may write. Their own step locates them.
	postponed []*model.Vertex
	// written has the outputs of the earlier load steps, by the real path at which a source looks for them.
	written map[string]*job.Output
	// stored has, for the sources of this load step, where the bytes of their files are.
	stored map[*model.Vertex][]string

	bytesRead  atomic.Int64
	bytesTotal int64
}

// Bytes returns how much of the files has been read, and the size of all that have been located.
func (in *Inputs) Bytes() (read, total int64) { return in.bytesRead.Load(), in.bytesTotal }

// SetAllRead is for a run whose files other machines have read.
func (in *Inputs) SetAllRead() { in.bytesRead.Store(in.bytesTotal) }

func (in *Inputs) addSizes(paths []string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			in.bytesTotal += info.Size()
		}
	}
}

func (in *Inputs) locate(ctx context.Context) error {
	copied := in.job.Plan.CopiedToTargets()
	for _, v := range readSources(in.job.Plan) {
		if v.HasCommand() {
			if err := in.storage.commands.locate(ctx, v, copied[v]); err != nil {
				return plan.AtNode(v.Node, err)
			}
			in.addSizes(in.storage.commands.stored(v))
			continue
		}
		if v.Database() == nil && in.job.EarlierWriters(v) != nil {
			in.postponed = append(in.postponed, v)
			// A value in the data must not replace the file that the source names.
			if place := in.job.Paths.PlaceOf(v); !place.IsPattern() && !job.IsMissing(place.Path) {
				in.job.Sources.Protect(v, []string{place.Path}, false)
			}
			continue
		}
		input := in.job.Sources.Locate(v, copied[v], job.AnyPath)
		if input.Err != nil {
			return plan.AtNode(v.Node, input.Err)
		}
		in.addSizes(input.Files)
	}
	return nil
}

func (in *Inputs) beginStep(order int) error {
	in.written, in.stored = map[string]*job.Output{}, map[*model.Vertex][]string{}
	for out := range in.job.Outputs.All() {
		in.written[out.Place.Path] = out
	}
	for _, v := range readSources(in.job.Plan) {
		if in.job.Plan.LoadOrders[v] != order || v.Database() != nil {
			continue
		}
		if err := in.prepare(v); err != nil {
			return plan.AtNode(v.Node, err)
		}
	}
	return nil
}

// prepare finds where the bytes of a source's files are. That is a staging file if an earlier step wrote them.
func (in *Inputs) prepare(source *model.Vertex) (err error) {
	isPostponed := slices.Contains(in.postponed, source)
	if isPostponed {
		if err := in.locatePostponed(source); err != nil {
			return err
		}
	}
	stored := in.storage.commands.stored(source)
	for i := 0; i < len(stored) && len(in.written) > 0; i++ {
		if out := in.written[job.RealPath(stored[i])]; out != nil {
			if stored[i], err = in.storage.Outputs.staged[out].StoredAt(); err != nil {
				return err
			}
		}
	}
	if isPostponed {
		in.addSizes(stored)
	}
	in.stored[source] = stored
	return nil
}

// locatePostponed also finds the files that earlier steps have written, which are not in place yet.
func (in *Inputs) locatePostponed(source *model.Vertex) error {
	isCopied, place := in.job.Plan.CopiedToTargets()[source], in.job.Paths.PlaceOf(source)
	files, _, err := in.job.Paths.SourceFiles(source.Node, job.AnyPath)
	files = slices.DeleteFunc(files, func(path string) bool { return in.written[job.RealPath(path)] != nil })
	in.job.Sources.Protect(source, files, isCopied)
	for _, out := range in.written {
		if !place.Includes(out.Place) {
			continue
		}
		files = append(files, out.UsualPath)
		if isCopied && place.Path != out.Place.Path {
			out.MatchedBy = source
		}
	}
	if len(files) == 0 {
		return err
	}
	slices.Sort(files)
	in.job.Sources.SetFiles(source, files, nil)
	return nil
}

// mayRead reports whether a source of this load step may be reading a staged file that a target adds to.
func (in *Inputs) mayRead(target *model.Vertex) bool {
	if !job.ComputesNames(target) && in.written[in.job.Paths.PlaceOf(target).Path] == nil {
		return false
	}
	for source, stored := range in.stored {
		if !slices.Equal(stored, in.job.Sources.Input(source).Files) {
			return true
		}
	}
	return false
}

func (in *Inputs) read(source *model.Vertex, fields []connect.Field) (connect.Reader, error) {
	if job.ReadsSamples(source, false) {
		return job.OpenSamples(source, fields)
	}
	input := in.job.Sources.Input(source)
	reader, err := formats.Files{Paths: input.Files, First: input.Origin, Stored: in.stored[source]}.
		Open(input.Settings, fields)
	if err != nil {
		return nil, err
	}
	return &countingReader{Reader: reader, inputs: in, source: source}, nil
}

// countingReader adds the bytes that it reads, and its warnings, to the run's.
type countingReader struct {
	connect.Reader
	inputs  *Inputs
	source  *model.Vertex
	counted int64
}

func (r *countingReader) Read(maxRows int) (connect.Chunk, error) {
	chunk, err := r.Reader.Read(maxRows)
	done, _ := r.Progress()
	r.inputs.bytesRead.Add(done - r.counted)
	r.counted = done
	return chunk, err
}

func (r *countingReader) Close() error {
	for _, warning := range transform.ReadWarnings(r.inputs.storage, r.Reader) {
		r.inputs.storage.warn(r.source.Node, warning)
	}
	return r.Reader.Close()
}
