package preview

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Read implements [transform.Storage]. Reading a pipe or a device would take its data from the run, or never end.
func (p *preview) Read(source *model.Vertex, fields []connect.Field) (connect.Reader, error) {
	if p.sampleOf(source) != nil {
		reader, err := p.readSample(p.plan.Env.Context, source, fields, false)
		// In a run, an earlier load step creates the table.
		if errors.Is(err, database.ErrNoTable) && p.Sources[source].WrittenEarlier {
			return connect.OpenRows(nil, job.SampleRows, model.File{}, fields)
		}
		return reader, err
	}
	if settings, _ := source.Settings.(*model.Source); len(settings.Rows) == 0 {
		for _, path := range p.Sources[source].Paths {
			if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
				return nil, fmt.Errorf("%s is not a regular file, so only a run reads it", path)
			}
		}
	}
	return p.Open(source, fields, true)
}

// Write implements [transform.Storage].
func (p *preview) Write(target *model.Vertex, name string, fields []connect.Field, columns []int) (connect.Writer, error) {
	if d := target.Database(); d != nil {
		return p.addFile(target, d.Subject(), columns), nil
	}
	if target.File().NeedsData() {
		return p.addFile(target, cmp.Or(name, target.Name), columns), nil
	}
	path, _, err := p.Destination(target, name)
	// Claiming looks at the path, so one on the network is left for the run.
	if err == nil && job.VetLocal(path) == nil {
		_, err = p.ClaimOutput(target, name, fields)
	}
	if err != nil {
		return nil, err
	}
	return p.addFile(target, job.ShortPath(p.OutDir(), path), columns), nil
}

func (p *preview) addFile(target *model.Vertex, name string, columns []int) connect.Writer {
	table := p.recorders[target].addFile(name, columns)
	p.nodes[target.ID].Files = append(p.nodes[target.ID].Files, table.Table)
	return table
}

func (p *preview) Emitted(s *engine.Station, output int, batch *value.Batch) {
	if recorder := p.recorders[s.Vertex]; recorder != nil {
		recorder.add(s.InletInHand(), output, batch)
		recorder.recording = recorder.recording.with(output, batch)
		p.onEmitted()
	}
}

func (p *preview) Failed(s *engine.Station, failure *transform.RowError) error {
	p.recorders[s.Vertex].fail(s.InletInHand(), failure)
	if node := p.nodes[s.ID]; node.Fatal == nil && s.Runs && plan.StopsRun(p.Mapping, failure) {
		node.Fatal = failure
	}
	if failure.Aborts() && !failure.Harmless {
		return failure
	}
	return nil
}

func (p *preview) Halted(s *engine.Station, err error) error {
	p.nodes[s.ID].Err = err
	return nil
}
