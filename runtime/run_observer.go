package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/storage"
	"mapwright/runtime/internal/value"
)

// Progress is how far a run has come.
type Progress struct {
	RowsRead, RowsWritten int64
	BytesRead, BytesTotal int64
	// IsOnSpark is set while Spark works. No rows are counted then, and the bytes stand for its tasks.
	IsOnSpark bool
}

// runObserver is the [engine.Observer] of a run. It reports progress, and sends failed rows to the rejects file.
type runObserver struct {
	graph    *model.Graph
	inputs   *storage.Inputs
	rejects  *storage.Rejects
	progress Progress
	// show and written may be nil.
	show    func(Progress)
	written func(target *model.Vertex, batch *value.Batch)
}

func (o *runObserver) Emitted(node engine.Node, output int, batch *value.Batch) {
	if node.Vertex().IsRejectOutput(output) {
		return
	}
	switch node.Vertex().Kind().Stream {
	case model.Originates:
		o.progress.RowsRead += int64(batch.Rows())
	case model.Ends:
		o.progress.RowsWritten += int64(len(batch.Selection))
		if o.written != nil {
			o.written(node.Vertex(), batch)
		}
	default:
		return
	}
	if o.show != nil {
		o.progress.BytesRead, o.progress.BytesTotal = o.inputs.Bytes()
		o.show(o.progress)
	}
}

func (o *runObserver) Failed(node engine.Node, failure *RowError) error {
	if isRejected, err := node.IsRejected(failure); !isRejected {
		return err
	}
	return o.rejects.Add(storage.RejectRecord(o.graph, failure))
}

func (*runObserver) Stopped(_ engine.Node, err error) error { return err }
