package transform

import (
	"cmp"
	"errors"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

func sequenceKind() kind {
	return kind{
		partition: inMode(Numbered),
		build: func(s *Step) (Operator, error) {
			return &sequence{Sequence: settingsOf[*model.Sequence](s), counter: s.Counter}, nil
		},
	}
}

// Counter is where a sequence or a normalizer's key stands. The operators that number a sequence's streams share it.
type Counter struct{ Next, Step int64 }

// skipIn passes over so many numbers of a sequence. If those run out it stops at the last, which gives the error.
func (c *Counter) skipIn(sequence *model.Sequence, count int64) {
	if sequence.Cycle && sequence.End != nil {
		if before := c.numbersUpTo(*sequence.End); uint64(count) > before {
			c.Next = sequence.CycleStart()
			count = int64((uint64(count)-before-1)%max(c.numbersUpTo(*sequence.End), 1) + 1)
		}
	}
	last := int64(math.MaxInt64)
	if c.Step < 0 {
		last = math.MinInt64
	}
	c.Next += c.Step * int64(min(uint64(count), c.numbersUpTo(last)-1))
}

// numbersUpTo counts those from the next on that are not past an end. It is at most [math.MaxInt64].
func (c *Counter) numbersUpTo(end int64) uint64 {
	distance, step := uint64(end-c.Next), uint64(c.Step)
	switch {
	case cmp.Compare(c.Next, end) == cmp.Compare(c.Step, 0):
		return 0
	case c.Step < 0:
		distance, step = -distance, -step
	}
	return min(distance/step, math.MaxInt64-1) + 1
}

var errOutOfNumbers = errors.New("the next number does not fit in bigint")

// The sequence's pins.
const nextValue, currentValue = 0, 1

type sequence struct {
	*model.Sequence
	counter *Counter
}

func (s *sequence) Push(batch *value.Batch, out Output) error {
	result := *batch
	result.Columns = value.Shape{model.Bigint, model.Bigint}.NewColumns(batch.Rows())
	for _, row := range batch.Selection {
		if s.IsPastEnd(s.counter.Next) {
			if !s.Cycle {
				return model.Errorf("the sequence has no number left, because it ends at %d: %v to allow more "+
					"numbers, or make the sequence cycle", *s.End, model.Set(model.FieldEnd, ""))
			}
			s.counter.Next = s.CycleStart()
		}
		following, err := expr.AddInts(s.counter.Next, s.counter.Step)
		if err != nil {
			return errOutOfNumbers
		}
		result.Columns[nextValue].SetInt(row, s.counter.Next)
		result.Columns[currentValue].SetInt(row, following)
		s.counter.Next = following
	}
	return out.Emit(0, &result)
}

func (*sequence) Flush(Output) error { return nil }
