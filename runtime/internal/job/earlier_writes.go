package job

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/plan"
)

// Place is where a source or target keeps its rows in a run without [Options.OutDir].
// It is zero if that cannot be worked out, which the node then reports.
type Place struct {
	// Path is the real path of a file or a SQLite file, and relative the same from the mapping's folder.
	Path, relative string
	// pattern is set for a source whose path is one.
	pattern string
	server  *database.Location
}

func (f *Files) PlaceOf(v *model.Vertex) Place {
	found, known := f.Places[v]
	if !known {
		found = f.withoutOutDir().findPlace(v)
		f.Places[v] = found
	}
	return found
}

func (f *Files) findPlace(v *model.Vertex) Place {
	if v.Database() != nil {
		at, err := f.LocateDatabase(v)
		switch {
		case err != nil:
			return Place{}
		case at.Path() == "":
			return Place{server: &at}
		}
		return Place{Path: RealPath(at.Path())}
	}
	path, err := f.expand(v.File().Path)
	if err != nil || path == "" || v.File().Indirect {
		return Place{}
	}
	found := f.placeAt(path)
	if v.Kind() == model.SourceKind && strings.ContainsAny(path, "*?[") {
		found.pattern = filepath.Clean(path)
	}
	return found
}

// placeAt takes a path as a mapping has it.
func (f *Files) placeAt(path string) Place {
	if filepath.IsAbs(path) {
		relative, _ := filepath.Rel(RealPath(f.Options.inDir()), RealPath(path))
		return Place{Path: RealPath(path), relative: relative}
	}
	return Place{Path: RealPath(filepath.Join(f.Options.inDir(), path)), relative: filepath.Clean(path)}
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
	matched, _ := filepath.Match(p.pattern, name)
	return matched
}

// MayWrite reports whether a target may write a source's file or database.
func (f *Files) MayWrite(target, source *model.Vertex) bool {
	read, written := f.PlaceOf(source), f.PlaceOf(target)
	if (target.Database() == nil) != (source.Database() == nil) {
		return false
	}
	if NamesFiles(target) && read.Path != "" && written.Path != "" {
		read, written = read.folder(), written.folder()
	}
	return read.Includes(written)
}

// EarlierWriters lists the targets of earlier load steps that may write a source's file or database.
func (f *Files) EarlierWriters(p *plan.Plan, source *model.Vertex) (writers []*model.Vertex) {
	for _, v := range p.Graph.Order {
		if source.Runs && v.LoadOrder() < p.LoadOrders[source] && f.MayWrite(v, source) {
			writers = append(writers, v)
		}
	}
	return writers
}

// ProtectFromData keeps computed names off the one file that a later step's source names, if that is there already.
func (f *Files) ProtectFromData(source *model.Vertex) {
	if read := f.PlaceOf(source); read.pattern == "" && VetLocal(read.Path) == nil && !IsMissing(read.Path) {
		f.references[read.Path] = source
	}
}

func IsMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
