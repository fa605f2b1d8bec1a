package preview

import (
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// recording is all the batches that a node emitted, in order.
type recording struct {
	emissions []emission
	bytes     int
}

type emission struct {
	output int
	batch  *value.Batch
}

// with returns the recording with one more batch, or nil once it is too large to keep.
func (r *recording) with(output int, batch *value.Batch) *recording {
	if r == nil {
		return nil
	}
	r.bytes += batch.Footprint()
	if r.bytes > maxRecordedBytes {
		return nil
	}
	r.emissions = append(r.emissions, emission{output, new(*batch)})
	return r
}

// replayer is the operator of such a runner.
type replayer struct {
	left []emission
	// used is the rows of the first batch that have been repeated already.
	used int
}

// Push emits as many recorded rows as the stream's batch has.
func (r *replayer) Push(batch *value.Batch, out transform.Output) error {
	var parts []*value.Batch
	for wanted := batch.Rows(); wanted > 0; {
		next := r.left[0].batch
		rows := min(wanted, next.Rows()-r.used)
		parts = append(parts, next.Slice(r.used, r.used+rows))
		wanted, r.used = wanted-rows, r.used+rows
		if r.used == next.Rows() {
			r.left, r.used = r.left[1:], 0
		}
	}
	whole := joined(parts)
	whole.Number = batch.Number
	return out.Emit(0, whole)
}

// Flush emits what no batch has asked for, which for the start of a stream is everything.
func (r *replayer) Flush(out transform.Output) error {
	for _, e := range r.left {
		if err := out.Emit(e.output, e.batch); err != nil {
			return err
		}
	}
	return nil
}

// joined returns the rows of some batches of one node as a single batch.
func joined(parts []*value.Batch) *value.Batch {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := &value.Batch{Columns: make([]*value.Column, len(parts[0].Columns))}
	for _, part := range parts {
		start := whole.Rows()
		whole.Hidden = append(whole.Hidden, part.Hidden...)
		for pin, from := range part.Columns {
			if from == nil {
				continue
			}
			if whole.Columns[pin] == nil {
				whole.Columns[pin] = value.NewColumn(from.Base(), 0)
			}
			whole.Columns[pin].Resize(whole.Rows())
			for _, row := range part.Selection.Union(part.Failed) {
				whole.Columns[pin].Copy(start+row, from, row)
			}
		}
		for _, row := range part.Selection {
			whole.Selection = append(whole.Selection, start+row)
		}
		for _, row := range part.Failed {
			whole.Failed = append(whole.Failed, start+row)
		}
	}
	return whole
}
