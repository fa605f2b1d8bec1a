package transform

import (
	"sync"

	"mapwright/runtime/internal/value"
)

// A joiner whose masters do not fit in memory puts them in partitions. It then holds its details until the last,
// and joins them all when it is flushed. The rows and their order are those of a join in memory.

// heldDetails is a batch of details on its way into the partitions.
type heldDetails struct {
	keys   value.Keys
	packed []byte
}

var spareHeldDetails = sync.Pool{New: func() any { return &heldDetails{} }}

func (j *joiner) prepareHold(batch *value.Batch) func(Output) error {
	held := spareHeldDetails.Get().(*heldDetails)
	held.keys.Set(j.keys[mainInput], batch.Columns, batch.Selection)
	held.packed = value.AppendBatch(held.packed[:0], j.carriedPart(batch))
	return func(Output) error {
		defer spareHeldDetails.Put(held)
		j.partitions.Request(held.keys.List, held.packed)
		return nil
	}
}

// joinHeld joins the batches on all cores, and then ends the join.
func (j *joiner) joinHeld(out Output) error {
	for answer := range j.partitions.Answers() {
		err := StartOn(out, func(out Output) error {
			p := j.probes.Get().(*probe)
			p.start(value.ReadBatch(answer.Data), answer)
			return j.passAhead(p, out, func(out Output) error {
				defer answer.Release()
				return j.finishProbe(p)(out)
			})
		})
		if err != nil {
			return err
		}
	}
	return StartOn(out, func(out Output) error {
		return inTurn(out, func(out Output) error {
			j.partitions.Close()
			return j.finishMasters(out)
		})
	})
}
