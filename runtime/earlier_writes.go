package runtime

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/database"
)

// place is where a source or target keeps its rows in a run without [Options.OutDir].
// It is zero if that cannot be worked out, which the node then reports.
type place struct {
	// path is the real path of a file or a SQLite file, and relative the same from the mapping's folder.
	path, relative string
	// pattern is set for a source whose path is one.
	pattern string
	server  *database.Location
}

func (f *files) placeOf(v *model.Vertex) place {
	found, known := f.places[v]
	if !known {
		found = f.withoutOutDir().findPlace(v)
		f.places[v] = found
	}
	return found
}

func (f *files) findPlace(v *model.Vertex) place {
	if v.Database() != nil {
		at, err := f.locateDatabase(v)
		switch {
		case err != nil:
			return place{}
		case at.Path() == "":
			return place{server: &at}
		}
		return place{path: realPath(at.Path())}
	}
	path, err := f.expand(v.File().Path)
	if err != nil || path == "" || v.File().Indirect {
		return place{}
	}
	found := f.placeAt(path)
	if v.Kind() == model.SourceKind && strings.ContainsAny(path, "*?[") {
		found.pattern = filepath.Clean(path)
	}
	return found
}

// placeAt takes a path as a mapping has it.
func (f *files) placeAt(path string) place {
	if filepath.IsAbs(path) {
		relative, _ := filepath.Rel(realPath(f.options.inDir()), realPath(path))
		return place{path: realPath(path), relative: relative}
	}
	return place{path: realPath(filepath.Join(f.options.inDir(), path)), relative: filepath.Clean(path)}
}

func (p place) folder() place {
	folder := place{path: filepath.Dir(p.path), relative: filepath.Dir(p.relative)}
	if p.pattern != "" {
		folder.pattern = filepath.Dir(p.pattern)
	}
	return folder
}

// includes reports whether a source's place has that of a target in it.
func (p place) includes(written place) bool {
	switch {
	case p.server != nil || written.server != nil:
		return p.server != nil && written.server != nil && p.server.Same(*written.server)
	case p.path == written.path || p.pattern == "":
		return p.path == written.path && p.path != ""
	}
	name := written.relative
	if filepath.IsAbs(p.pattern) {
		name = written.path
	}
	matched, _ := filepath.Match(p.pattern, name)
	return matched
}

// mayWrite reports whether a target may write a source's file or database.
func (f *files) mayWrite(target, source *model.Vertex) bool {
	read, written := f.placeOf(source), f.placeOf(target)
	if (target.Database() == nil) != (source.Database() == nil) {
		return false
	}
	if namesFiles(target) && read.path != "" && written.path != "" {
		read, written = read.folder(), written.folder()
	}
	return read.includes(written)
}

// earlierWriters lists the targets of earlier load steps that may write a source's file or database.
func (f *files) earlierWriters(p *plan, source *model.Vertex) (writers []*model.Vertex) {
	for _, v := range p.graph.Order {
		if source.Runs && v.LoadOrder() < p.loadOrders[source] && f.mayWrite(v, source) {
			writers = append(writers, v)
		}
	}
	return writers
}

// protectFromData keeps computed names off the one file that a later step's source names, if that is there already.
func (f *files) protectFromData(source *model.Vertex) {
	if read := f.placeOf(source); read.pattern == "" && vetLocal(read.path) == nil && !isMissing(read.path) {
		f.references[read.path] = source
	}
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
