package job

import (
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
)

// Place is where a source or target keeps its rows in a run without [Options.OutDir].
// It is zero if that cannot be computed, which the node then reports.
type Place struct {
	// Path is the real path of a file or a SQLite file, and relative the same from the mapping's folder.
	Path, relative string
	// pattern is set for a source whose path is one.
	pattern string
	server  *database.Location
}

// IsPattern reports whether the place is a pattern that may match several files.
func (p Place) IsPattern() bool { return p.pattern != "" }

// PlaceOf returns the place of a source or target.
func (p *Paths) PlaceOf(v *model.Vertex) Place {
	found, known := p.places[v]
	if !known {
		found = p.withOutDir("").findPlace(v)
		p.places[v] = found
	}
	return found
}

func (p *Paths) findPlace(v *model.Vertex) Place {
	if v.Database() != nil {
		at, err := p.Database(v)
		switch {
		case err != nil:
			return Place{}
		case at.Path() == "":
			return Place{server: &at}
		}
		return Place{Path: RealPath(at.Path())}
	}
	path, err := p.expand(v.File().Path)
	if err != nil || path == "" || v.File().Indirect {
		return Place{}
	}
	found := p.placeAt(path)
	if v.Kind() == model.SourceKind && strings.ContainsAny(path, "*?[") {
		found.pattern = filepath.Clean(path)
	}
	return found
}

// placeAt takes a path as a mapping has it.
func (p *Paths) placeAt(path string) Place {
	if filepath.IsAbs(path) {
		relative, _ := filepath.Rel(RealPath(p.InDir()), RealPath(path))
		return Place{Path: RealPath(path), relative: relative}
	}
	return Place{Path: RealPath(filepath.Join(p.InDir(), path)), relative: filepath.Clean(path)}
}

func (p Place) folder() Place {
	folder := Place{Path: filepath.Dir(p.Path), relative: filepath.Dir(p.relative)}
	if p.pattern != "" {
		folder.pattern = filepath.Dir(p.pattern)
	}
	return folder
}

// Includes reports whether a source's place has that of a target in it.
func (p Place) Includes(written Place) bool {
	switch {
	case p.server != nil || written.server != nil:
		return p.server != nil && written.server != nil && p.server.Same(*written.server)
	case p.Path == written.Path || p.pattern == "":
		return p.Path == written.Path && p.Path != ""
	}
	name := written.relative
	if filepath.IsAbs(p.pattern) {
		name = written.Path
	}
	matched, _ := filepath.Match(connect.SystemPattern(p.pattern), name)
	return matched
}

// mayWrite reports whether a target may write a source's file or database.
func (p *Paths) mayWrite(target, source *model.Vertex) bool {
	read, written := p.PlaceOf(source), p.PlaceOf(target)
	if (target.Database() == nil) != (source.Database() == nil) {
		return false
	}
	if ComputesNames(target) && read.Path != "" && written.Path != "" {
		read, written = read.folder(), written.folder()
	}
	return read.Includes(written)
}

// writersBefore lists the targets before a load order that may write a source's file or database.
func (p *Paths) writersBefore(g *model.Graph, order int, source *model.Vertex) (writers []*model.Vertex) {
	for _, v := range g.Order {
		if source.Runs && v.LoadOrder() < order && p.mayWrite(v, source) {
			writers = append(writers, v)
		}
	}
	return writers
}
