package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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

// locateAfterWrites is [files.locate] at the start of a source's load step. It also finds the files that earlier steps
// have written, which are not in place yet.
func (r *run) locateAfterWrites(source *model.Vertex) error {
	carried, read := r.plan.carried()[source], r.placeOf(source)
	paths, _, err := r.pathsOf(source.Node, anyPath)
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.written[realPath(path)] != nil })
	r.protect(source, paths, carried)
	for _, out := range r.written {
		if !read.includes(out.usual) {
			continue
		}
		paths = append(paths, out.usualPath)
		if carried && read.path != out.usual.path {
			out.matchedBy = source
		}
	}
	if len(paths) == 0 {
		return err
	}
	slices.Sort(paths)
	r.addSource(source, paths, nil)
	return nil
}

// storedPaths returns where the bytes of a source's files are, which is a staging file if an earlier step wrote them.
func (r *run) storedPaths(source *model.Vertex) (stored []string, err error) {
	stored = slices.Clone(r.sources[source].paths)
	for i := 0; i < len(stored) && len(r.written) > 0 && err == nil; i++ {
		if out := r.written[realPath(stored[i])]; out != nil {
			stored[i], err = out.staged.StoredAt()
		}
	}
	return stored, err
}

// warnOfBypassedWrites finds the targets that the options have moved away from a later step's source.
func (r *run) warnOfBypassedWrites(written *model.Mapping) {
	if len(r.options.Targets) == 0 {
		return
	}
	asWritten := &plan{graph: model.Resolve(written)}
	asWritten.loadOrders = asWritten.graph.LoadOrders()
	for _, v := range asWritten.graph.Order {
		if v.Kind() != model.SourceKind {
			continue
		}
		for _, target := range r.earlierWriters(asWritten, v) {
			if !r.mayWrite(r.plan.graph.Vertex(target.ID), r.plan.graph.Vertex(v.ID)) {
				r.warn(v.Node, "it does not see the rows of %s, which was given another file: give both nodes the same one", target.Name)
			}
		}
	}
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

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
