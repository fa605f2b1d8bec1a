package transform

import (
	"iter"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

func normalizerKind() kind {
	return kind{
		reshapes: true, countsPassed: true,
		partition: partitionNormalizer,
		demand: func(s *Step) {
			for index, pin := range s.Pins {
				if first, count := occurrences(s, index); pin.Out && pin.Part == model.OccurrenceValue {
					for input := range count {
						s.Want(first+input, s.Demand[index])
					}
				}
			}
		},
		build: func(s *Step) (Operator, error) {
			n := &normalizer{
				step:      s,
				rows:      value.NewBuilder(s.shape(func(pin model.Pin) bool { return pin.Out })),
				passes:    1,
				key:       s.Counter,
				givesKeys: partitionNormalizer(s).Mode == Numbered,
			}
			for _, port := range s.Ports {
				n.passes = max(n.passes, port.Occurs)
			}
			return n, nil
		},
	}
}

// partitionNormalizer numbers the rows only if their keys are used.
func partitionNormalizer(s *Step) Partition {
	for index, pin := range s.Pins {
		if pin.Out && pin.Part == model.InputRowNumber && s.evaluatesPin(index) {
			return Partition{Mode: Numbered}
		}
	}
	return Partition{Mode: Stateless}
}

// occurrences locates the input pins behind one of a repeated port's outputs, which stand just before those.
func occurrences(s *Step, output int) (first, count int) {
	pin := s.Pins[output]
	count = s.Ports[pin.Port.Index].Occurs
	return output - pin.Part - count, count
}

type normalizer struct {
	step   *Step
	rows   *value.Builder
	passes int
	// key has the number of the next input row.
	key       *Counter
	givesKeys bool
	// origins has the row of the batch that each of the rows in the making comes from.
	origins []int
}

func (n *normalizer) Push(batch *value.Batch, out Output) error {
	// A batch may give any number of rows, so only so many are made before its turn.
	const batchesAhead = 8
	out.Count(RowCounts{Passed: int64(len(batch.Selection))})
	made := 0
	// Keys are given out only once it is known that there are enough.
	if !n.givesKeys {
		var err error
		if made, err = n.emitSome(batch, 0, batchesAhead, out); err != nil {
			return err
		}
	}
	return inTurn(out, func(out Output) error {
		nextKey, err := expr.AddInts(n.key.Next, int64(len(batch.Selection)))
		if err != nil {
			return errOutOfNumbers
		}
		_, err = n.emitSome(batch, made, math.MaxInt, out)
		n.key.Next = nextKey
		return err
	})
}

// emitSome goes on with the rows that a batch gives, for up to so many batches, and returns how far it has come.
func (n *normalizer) emitSome(batch *value.Batch, made, batches int, out Output) (int, error) {
	for all := len(batch.Selection) * n.passes; made < all && batches > 0; batches-- {
		count := min(all-made, n.rows.Room(batch.WidestText()))
		n.add(batch, made, count)
		made += count
		if err := emitFrom(n.rows, out); err != nil {
			return made, err
		}
	}
	return made, nil
}

// passesFrom yields the place in the batch's selection and the occurrence for each row in the making.
func (n *normalizer) passesFrom(made, count int) iter.Seq2[int, int] {
	return func(yield func(place, pass int) bool) {
		for place, pass := made/n.passes, made%n.passes; count > 0 && yield(place, pass); count-- {
			pass++
			if pass == n.passes {
				place, pass = place+1, 0
			}
		}
	}
}

// add makes count more of the rows that a batch gives, a column at a time.
// A port that occurs less often than another is NULL in the extra rows.
func (n *normalizer) add(batch *value.Batch, made, count int) {
	n.origins = n.origins[:0]
	for place := range n.passesFrom(made, count) {
		n.origins = append(n.origins, batch.Selection[place])
	}
	start := n.rows.AddFrom(batch, n.origins)
	for pin, column := range n.rows.Columns() {
		if column == nil {
			continue
		}
		first, occurs := occurrences(n.step, pin)
		if occurs == 0 {
			column.CopyRows(start, batch.Columns[pin], n.origins)
			continue
		}
		row, part := start, n.step.Pins[pin].Part
		for place, pass := range n.passesFrom(made, count) {
			switch {
			case part == model.InputRowNumber:
				column.SetInt(row, n.key.Next+int64(place))
			case pass >= occurs:
				column.SetNull(row)
			case part == model.OccurrenceNumber:
				column.SetInt(row, int64(pass+1))
			default:
				column.Copy(row, batch.Columns[first+pass], batch.Selection[place])
			}
			row++
		}
	}
}

func (*normalizer) Flush(Output) error { return nil }
