package transform

import (
	"encoding/binary"
	"iter"
	"slices"
	"sync"

	"mapwright/model"
	"mapwright/runtime/internal/ahead"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func sorterKind() kind {
	return kind{
		reorders: true, dropsRows: true,
		partition: func(s *Step) Partition {
			return Partition{Mode: ByRange, Keys: []value.Key{rowstore.SortKey(s.shape(isInput), s.Keys)}}
		},
		demand: func(s *Step) {
			if settingsOf[*model.Sorter](s).Distinct {
				s.wantAllInputs()
			}
		},
		build: func(s *Step) (Operator, error) {
			return newSorter(s, s.shape(isInput), settingsOf[*model.Sorter](s).Distinct), nil
		},
	}
}

type sorter struct {
	budget  *rowstore.Budget
	shape   value.Shape
	records *rowstore.Sorter
	order   value.Key
	// others is the ports outside the order, which tell duplicates from ties. Only distinct uses it.
	others       value.Key
	distinct     bool
	key, payload []byte
	seen         seenKeys
	// builders remember how much room a batch needs.
	builders sync.Pool
}

// arrivalBytes is the size of a row's number in the input, which distinct needs to restore the order of ties.
const arrivalBytes = 8

func newSorter(s *Step, shape value.Shape, distinct bool) *sorter {
	var others []model.Key
	for pin := range s.Pins {
		if distinct && !slices.ContainsFunc(s.Keys, func(key model.Key) bool { return key.Pin == pin }) {
			others = append(others, model.Key{Pin: pin})
		}
	}
	return &sorter{
		budget: s.env.Budget, shape: shape, records: rowstore.NewSorter(s.env.Budget),
		order: rowstore.SortKey(shape, s.Keys), others: rowstore.SortKey(shape, others), distinct: distinct,
		seen:     newSeenKeys(s.env.Budget),
		builders: sync.Pool{New: func() any { return value.NewBuilder(shape) }},
	}
}

// spareRecords have room from earlier use.
var spareRecords = sync.Pool{New: func() any { return &rowstore.Records{} }}

func emptyRecords() *rowstore.Records {
	records := spareRecords.Get().(*rowstore.Records)
	records.Reset()
	return records
}

func (s *sorter) Push(batch *value.Batch, out Output) error { return s.Prepare(batch)(out) }

// Prepare encodes the rows.
func (s *sorter) Prepare(batch *value.Batch) func(Output) error {
	encoded := emptyRecords()
	var key, payload []byte
	for _, row := range batch.Selection {
		key, payload = s.order.Append(key[:0], batch.Columns, row), payload[:0]
		if s.distinct {
			payload = binary.AppendUvarint(payload, uint64(len(key)))
			key = s.others.Append(key, batch.Columns, row)
		}
		payload = s.shape.AppendRow(payload, batch.Columns, row, batch.Hidden[row])
		encoded.Add(key, payload)
	}
	return func(Output) error {
		defer spareRecords.Put(encoded)
		for key, payload := range encoded.All() {
			if s.distinct {
				if s.seen.isDuplicate(key) {
					continue
				}
				s.payload = append(binary.BigEndian.AppendUint64(s.payload[:0], uint64(s.records.Len())), payload...)
				payload = s.payload
			}
			s.records.Add(key, payload)
		}
		return s.budget.Err()
	}
}

func (s *sorter) Flush(out Output) error {
	duplicates := s.records.Len() + s.seen.reset()
	defer func() { out.Count(RowCounts{Filtered: int64(duplicates)}) }()
	for encoded := range s.encodedBatches() {
		duplicates -= encoded.Len()
		if err := StartOn(out, func(out Output) error { return out.Emit(0, s.decode(encoded)) }); err != nil {
			return err
		}
	}
	return s.budget.Err()
}

// drain gives the sorted rows to another part of the same operator.
func (s *sorter) drain(take func(*value.Batch) error) (err error) {
	var decoding ahead.Queue[*value.Batch]
	for encoded := range s.encodedBatches() {
		decoding.Start(func() *value.Batch { return s.decode(encoded) })
		if decoding.Len() < ahead.Depth() {
			continue
		}
		if err := take(decoding.Next()); err != nil {
			return err
		}
	}
	for err = s.budget.Err(); err == nil && decoding.Len() > 0; {
		err = take(decoding.Next())
	}
	return err
}

// encodedBatches yields the rows in order. It ends early if the budget has an error.
func (s *sorter) encodedBatches() iter.Seq[*rowstore.Records] {
	return func(yield func(*rowstore.Records) bool) {
		sorted := s.records.Sorted()
		if s.distinct {
			sorted = s.withoutDuplicates()
		}
		encoded, batchRows := emptyRecords(), s.shape.BatchRows()
		for _, row := range sorted {
			encoded.Add(nil, row)
			if encoded.Len() < batchRows && encoded.Bytes() < value.BatchBytes {
				continue
			}
			if s.budget.Err() != nil || !yield(encoded) {
				return
			}
			encoded = emptyRecords()
		}
		if encoded.Len() > 0 && s.budget.Err() == nil {
			yield(encoded)
		}
	}
}

func (s *sorter) decode(encoded *rowstore.Records) *value.Batch {
	defer spareRecords.Put(encoded)
	rows := s.builders.Get().(*value.Builder)
	defer s.builders.Put(rows)
	for _, row := range encoded.All() {
		rows.AppendEncoded(row)
	}
	return rows.Take()
}

// withoutDuplicates keeps the first of the rows that are equal in every port. Finding them has sorted ties by
// their other ports, so those that are kept are sorted again, by the order and their arrival.
func (s *sorter) withoutDuplicates() iter.Seq2[[]byte, []byte] {
	kept := rowstore.NewSorter(s.budget)
	var previous []byte
	for key, payload := range s.records.Sorted() {
		if kept.Len() > 0 && slices.Equal(key, previous) {
			continue
		}
		previous = append(previous[:0], key...)
		orderBytes, size := binary.Uvarint(payload[arrivalBytes:])
		arrival, row := payload[:arrivalBytes], payload[arrivalBytes+size:]
		s.key = append(append(s.key[:0], key[:orderBytes]...), arrival...)
		kept.Add(s.key, row)
	}
	return kept.Sorted()
}
