package runtime

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
)

// samples has what a preview has read from databases, by [database.Sample] Key. It never changes once it is stored.
type samples map[[sha256.Size]byte]*database.Sample

// locateSource finds the files or the database of a source, as far as the options allow. A limit of 0 reads every row.
func (p *preview) locateSource(v *model.Vertex, protect bool, options PreviewOptions, limit int) {
	p.locate(v, protect, func(path string) error {
		switch {
		case v.Database() != nil && !options.AllowDatabases:
			return ErrDatabase
		case options.AllowNetwork:
			return nil
		}
		return vetLocal(path)
	})
	source := p.sources[v].database
	if settings, _ := v.Settings.(*model.Source); source == nil || p.sources[v].err != nil || readsSamples(settings, true) {
		return
	}
	if path := source.at.Path(); path != "" {
		p.protectDatabase(path, v)
	}
	// One more row tells whether there are any beyond the limit.
	if limit > 0 {
		source.Limit = limit + 1
	}
	source.sample = database.NewSample(source.at, source.Source)
	if options.Cache == nil {
		return
	}
	if kept := options.Cache.samples.Load(); kept != nil && (*kept)[source.sample.Key] != nil {
		source.sample = (*kept)[source.sample.Key]
	}
}

// keepSamples has the cache hold this preview's samples, and no others. They stay even if the preview is cancelled.
func (p *preview) keepSamples(cache *PreviewCache) {
	kept := samples{}
	for _, found := range p.sources {
		if source := found.database; source != nil && source.sample != nil {
			if kept[source.sample.Key] == nil {
				kept[source.sample.Key] = source.sample
			}
			source.sample = kept[source.sample.Key]
		}
	}
	if cache != nil {
		cache.samples.Store(&kept)
	}
}

// sampleOf returns nil unless the preview reads a node's database.
func (p *preview) sampleOf(v *model.Vertex) *database.Sample {
	if source := p.sources[v].database; source != nil {
		return source.sample
	}
	return nil
}

func (p *preview) readSample(ctx context.Context, v *model.Vertex, fields []connect.Field, asText bool) (connect.Reader, error) {
	reading := p.sources[v].reading(v, fields)
	reading.AsText = asText
	return p.sampleOf(v).Read(ctx, reading)
}

// missingRows explains that a source lacks rows in a preview, if an earlier load step writes them.
// A file that is not there yet then gives no rows, since a run will find it.
func (p *preview) missingRows(source *model.Vertex) string {
	found := p.sources[source]
	for _, target := range p.earlierWriters(p.plan, source) {
		written := source.File().Path
		if found.database != nil {
			table, _ := p.tableOf(target)
			if !found.database.Mentions(table) {
				continue
			}
			written, found.writtenEarlier = target.Database().Subject(), true
			p.sources[source] = found
			if path := found.database.at.Path(); path != "" && vetLocal(path) == nil && isMissing(path) {
				p.addSource(source, nil, nil)
			}
		} else if found.err != nil && !errors.Is(found.err, ErrNetworkPath) {
			p.addSource(source, nil, nil)
		}
		return fmt.Sprintf("in a run, %s reads %s after %s has written it; the preview writes nothing, so it lacks those rows",
			source.Name, written, target.Name)
	}
	return ""
}
