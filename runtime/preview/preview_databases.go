package preview

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/job"
)

// samples has what a preview has read from databases, by [database.Sample] Key. It never changes once it is stored.
type samples map[[sha256.Size]byte]*database.Sample

// locateSource finds the files or the database of a source, as far as the options allow. A limit of 0 reads every row.
func (p *preview) locateSource(v *model.Vertex, protect bool, options Options, limit int) {
	p.Locate(v, protect, func(path string) error {
		switch {
		case v.Database() != nil && !options.AllowDatabases:
			return job.ErrDatabase
		case options.AllowNetwork:
			return nil
		}
		return job.VetLocal(path)
	})
	source := p.Sources[v].Database
	if settings, _ := v.Settings.(*model.Source); source == nil || p.Sources[v].Err != nil || job.ReadsSamples(settings, true) {
		return
	}
	if path := source.At.Path(); path != "" {
		p.ProtectDatabase(path, v)
	}
	// One more row tells whether there are any beyond the limit.
	if limit > 0 {
		source.Limit = limit + 1
	}
	source.Sample = database.NewSample(source.At, source.Source)
	if options.Cache == nil {
		return
	}
	if kept := options.Cache.samples.Load(); kept != nil && (*kept)[source.Sample.Key] != nil {
		source.Sample = (*kept)[source.Sample.Key]
	}
}

// keepSamples has the cache hold this preview's samples, and no others. They stay even if the preview is cancelled.
func (p *preview) keepSamples(cache *Cache) {
	kept := samples{}
	for _, found := range p.Sources {
		if source := found.Database; source != nil && source.Sample != nil {
			if kept[source.Sample.Key] == nil {
				kept[source.Sample.Key] = source.Sample
			}
			source.Sample = kept[source.Sample.Key]
		}
	}
	if cache != nil {
		cache.samples.Store(&kept)
	}
}

// sampleOf returns nil unless the preview reads a node's database.
func (p *preview) sampleOf(v *model.Vertex) *database.Sample {
	if source := p.Sources[v].Database; source != nil {
		return source.Sample
	}
	return nil
}

func (p *preview) readSample(ctx context.Context, v *model.Vertex, fields []connect.Field, asText bool) (connect.Reader, error) {
	reading := p.Sources[v].Reading(v, fields)
	reading.AsText = asText
	return p.sampleOf(v).Read(ctx, reading)
}

// missingRows explains that a source lacks rows in a preview, if an earlier load step writes them.
// A file that is not there yet then gives no rows, since a run will find it.
func (p *preview) missingRows(source *model.Vertex) string {
	found := p.Sources[source]
	for _, target := range p.EarlierWriters(p.plan, source) {
		written := source.File().Path
		if found.Database != nil {
			table, _ := p.TableOf(target)
			if !found.Database.Mentions(table) {
				continue
			}
			written, found.WrittenEarlier = target.Database().Subject(), true
			p.Sources[source] = found
			if path := found.Database.At.Path(); path != "" && job.VetLocal(path) == nil && job.IsMissing(path) {
				p.AddSource(source, nil, nil)
			}
		} else if found.Err != nil && !errors.Is(found.Err, job.ErrNetworkPath) {
			p.AddSource(source, nil, nil)
		}
		return fmt.Sprintf("in a run, %s reads %s after %s has written it; the preview writes nothing, so it lacks those rows",
			source.Name, written, target.Name)
	}
	return ""
}
