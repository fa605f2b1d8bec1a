package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// The most that a captured test holds, since it is part of the mapping's file and runs after each edit.
const maxTestCells, maxTestBytes = 250_000, 8 << 20

// ErrTestTooLarge is why rows are not made into a test.
var ErrTestTooLarge = fmt.Errorf("a test holds at most %s cells and %d MiB of text", humanize.Comma(maxTestCells), maxTestBytes>>20)

// testSize is the room that is left for a test's rows.
type testSize struct{ cells, bytes int }

func (s *testSize) grow(rows ...model.Row)  { s.add(rows, 1) }
func (s *testSize) spend(rows ...model.Row) { s.add(rows, -1) }

func (s *testSize) add(rows []model.Row, sign int) {
	for _, row := range rows {
		s.cells += sign * len(row)
		for _, cell := range row {
			if cell != nil {
				s.bytes += sign * len(*cell)
			}
		}
	}
}

func (s *testSize) check() error {
	if s.cells < 0 || s.bytes < 0 {
		return ErrTestTooLarge
	}
	return nil
}

// CaptureTest returns a test, without a name, of the rows and parameters that a preview with these options reads.
// It expects what those inputs give when [RunTest] runs them, so it passes.
//
// It fails where a run on those rows would, and with [ErrTestTooLarge].
func CaptureTest(ctx context.Context, m *model.Mapping, options PreviewOptions) (test model.Test, err error) {
	p, err := planPreview(m, options.Options)
	if err != nil {
		return test, err
	}
	if _, _, err := p.plan.vet(); err != nil {
		return test, err
	}
	p.plan.settleDemand(false)
	c := &capture{p, testSize{maxTestCells, maxTestBytes}}
	// With the present time, a filter such as DUE <= SYSDATE keeps the rows that the preview shows.
	test = model.Test{Clock: c.plan.clock(), Parameters: c.parameterTexts()}
	if test.Sources, err = c.readSources(ctx, options); err != nil {
		return test, err
	}
	t, err := newTestRun(c.mapping, test)
	if err != nil {
		return test, err
	}
	t.room = c.room
	if err = cmp.Or(t.execute(ctx), t.room.check()); errors.Is(err, ErrTestTooLarge) {
		return test, fmt.Errorf("%w, and the targets get more: preview fewer rows", ErrTestTooLarge)
	}
	test.Expect, test.Operations = t.got(), t.gotOperations()
	return test, err
}

// capture reads sources as a preview does, but keeps their fields as text.
// A test then converts them itself, so it cuts, and fails on, the same ones.
type capture struct {
	*preview
	room testSize
}

// parameterTexts includes the variables from the state file, which the test holds from then on.
func (c *capture) parameterTexts() map[string]string {
	texts := map[string]string{}
	for i, parameter := range c.parameters {
		if !parameter.IsNull(0) {
			texts[c.mapping.Parameters[i].Name] = string(parameter.AppendText(nil, 0))
		}
	}
	if len(texts) == 0 {
		return nil
	}
	return texts
}

func (c *capture) readSources(ctx context.Context, options PreviewOptions) (map[string][]model.Row, error) {
	sources, whole := map[string][]model.Row{}, c.plan.readWhole()
	for _, v := range c.plan.graph.Order {
		if v.Kind() != model.SourceKind || !v.Runs {
			continue
		}
		limit, advice := options.rowLimit(whole[v]), "preview fewer rows, or give it sample rows"
		if whole[v] {
			advice = "a master or a reference is read whole, so give it sample rows"
		}
		c.locateSource(v, false, options, limit)
		rows, err := c.readSource(ctx, v, cmp.Or(limit, math.MaxInt))
		if errors.Is(err, ErrTestTooLarge) {
			return nil, fmt.Errorf("%w, and %s takes it past that: %s", err, v.Name, advice)
		}
		if err != nil {
			return nil, blame(v.Node, err)
		}
		sources[v.Name] = rows
	}
	return sources, nil
}

func (c *capture) openAsText(ctx context.Context, source *model.Vertex) (connect.Reader, error) {
	fields := make([]connect.Field, len(source.Ports))
	for i, port := range source.Ports {
		fields[i] = connect.FieldOf(port)
		fields[i].Optional = c.plan.steps[source].MayLack(i)
		fields[i].PowerCenter = c.mapping.Conversions == model.PowerCenterConversions
	}
	if c.sampleOf(source) != nil {
		return c.readSample(ctx, source, fields, true)
	}
	for i := range fields {
		fields[i].Meant, fields[i].Type, fields[i].ImpliedScale = fields[i].Type.Base, model.Type{}, 0
	}
	return c.Read(source, fields)
}

func (c *capture) readSource(ctx context.Context, source *model.Vertex, limit int) (rows []model.Row, err error) {
	reader, err := c.openAsText(ctx, source)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	for rows = []model.Row{}; len(rows) < limit; {
		chunk, err := reader.Read(min(limit-len(rows), value.BatchRows))
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		added, err := c.rowsOf(source, chunk)
		c.room.spend(added...)
		if err := cmp.Or(err, c.room.check(), ctx.Err()); err != nil {
			return nil, err
		}
		rows = append(rows, added...)
	}
	return rows, nil
}

func (c *capture) rowsOf(source *model.Vertex, chunk connect.Chunk) ([]model.Row, error) {
	rows, null := make([]model.Row, chunk.Batch.Rows()), source.File().Null
	for row := range rows {
		rows[row] = make(model.Row, len(source.Ports))
		inFile := chunk.Batch.Hidden[row].File != sampleRows
		for pin, column := range chunk.Batch.Columns {
			if column.IsNull(row) {
				continue
			}
			// Around a file's text for NULL, spaces count only in a string.
			if text := string(column.Text(row)); !inFile || null == "" || source.Ports[pin].Type.Base == model.String || strings.TrimSpace(text) != null {
				rows[row][pin] = &text
			}
		}
	}
	// Any field is a string, so these are the lines that do not split into the ports.
	for _, fault := range chunk.Faults {
		if origin := chunk.Batch.Hidden[fault.Row].Origin; c.mapping.OnError == model.StopOnError {
			failure := transform.ErrorAt(c, origin)
			failure.Node, failure.Err = source.Node, fault.Err
			return nil, failure
		}
		rows[fault.Row] = slices.Insert(rows[fault.Row], 0, &fault.Record)
	}
	return rows, nil
}
