package transform

import (
	"errors"
	"fmt"
	"io"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

func sourceKind() kind {
	return kind{
		partition: inOrder("it reads its files in turn"),
		check:     checkFile,
		demand:    wantCheckedColumns,
		build:     func(s *Step) (Operator, error) { return &source{step: s}, nil },
	}
}

// wantCheckedColumns has every column converted where it matters which lines fail: DataStage converts them all, and
// a reject link should not get other rows when a later node starts to use a port.
func wantCheckedColumns(s *Step) {
	isDataStage := s.env.Mapping.Conversions == model.DataStageConversions
	for pin, port := range s.Ports {
		if (isDataStage || s.HasRejectLink()) && port.Type.Base != model.String && !s.readsSubstituteData() {
			s.Want(pin, Needed)
		}
	}
}

// Fields returns those that a source reads, once its demands are settled.
func (s *Step) Fields() []connect.Field {
	fields := make([]connect.Field, len(s.Ports))
	for pin := range fields {
		fields[pin] = s.field(pin)
	}
	return fields
}

type source struct {
	step *Step
}

func (*source) Push(*value.Batch, Output) error { return errors.New("a source has no input") }

// Flush parses the file on a goroutine of its own, a little ahead of the nodes that it feeds.
func (s *source) Flush(out Output) error {
	const ahead = 2
	chunks, abandoned := make(chan connect.Chunk, ahead), make(chan struct{})
	defer close(abandoned)
	var counts RowCounts
	var readErr error
	go func() {
		defer close(chunks)
		readErr = CatchPanic(func() (err error) {
			counts, err = s.read(s.step.Fields(), chunks, abandoned)
			return err
		})
	}()
	for {
		select {
		case <-s.step.env.Context.Done():
			return s.step.env.Context.Err()
		case chunk, more := <-chunks:
			if !more {
				out.Count(counts)
				return readErr
			}
			if err := StartOn(out, func(out Output) error { return s.pass(chunk, out) }); err != nil {
				return err
			}
		}
	}
}

func (s *source) read(
	fields []connect.Field, chunks chan<- connect.Chunk, abandoned <-chan struct{},
) (counts RowCounts, err error) {
	reader, err := s.step.env.Storage.Read(s.step.Vertex, fields)
	if err != nil {
		return counts, err
	}
	defer func() {
		counts.Skipped, counts.Warnings = reader.Skipped(), ReadWarnings(s.step.env.Storage, reader)
		err = errors.Join(err, reader.Close())
	}()
	left := s.step.RowLimit
	if left == 0 {
		left = math.MaxInt
	}
	for left > 0 {
		chunk, err := reader.Read(min(left, value.BatchRows))
		if errors.Is(err, io.EOF) {
			return counts, nil
		}
		if err != nil {
			return counts, err
		}
		left -= chunk.Batch.Rows()
		select {
		case chunks <- chunk:
		case <-abandoned:
			return counts, nil
		}
	}
	_, beyond := reader.Read(1)
	return RowCounts{Partial: !errors.Is(beyond, io.EOF)}, nil
}

// ReadWarnings words the warnings of a source's reader.
func ReadWarnings(storage Storage, reader connect.Reader) (warnings []error) {
	for _, warning := range connect.WarningsOf(reader) {
		if place := ErrorAt(storage, warning.Origin); place.Line > 0 {
			warnings = append(warnings, fmt.Errorf("%w; the first is %s", warning.Err, place.Where()))
		} else {
			warnings = append(warnings, fmt.Errorf("%s: %w", place.File, warning.Err))
		}
	}
	return warnings
}

// pass reports a chunk's faults, one for each lost row, and emits the other rows.
func (s *source) pass(chunk connect.Chunk, out Output) error {
	var lost value.Selection
	for _, fault := range s.step.withNullFaults(chunk) {
		if len(lost) > 0 && lost[len(lost)-1] == fault.Row {
			continue
		}
		f := failure{row: fault.Row, pin: noPin, value: fault.Value, err: fault.Err}
		if _, isAmbiguous := errors.AsType[connect.AmbiguityError](fault.Err); isAmbiguous {
			f.err = abortBecause(fault.Err)
		}
		if fault.Field != connect.WholeRow {
			f.pin, f.place = fault.Field, model.PortID{Index: fault.Field}.At(model.FieldType)
		}
		failed := s.step.rowError(f, nil, chunk.Batch, fault.Row)
		failed.Fields = fault.Record
		if !failed.Harmless {
			lost = append(lost, fault.Row)
		}
		if err := out.Fail(failed); err != nil {
			return err
		}
	}
	batch := without(chunk.Batch, lost)
	for pin, column := range batch.Columns {
		s.step.countTruncated(pin, column, batch.Selection, out)
	}
	return out.Emit(0, batch)
}
