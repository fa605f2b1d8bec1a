package runtime

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"mapwright/model"
)

// earlierWriter returns a target of an earlier load step that may write a source's file or database, or nil.
func (f *files) earlierWriter(p *plan, source *model.Vertex) *model.Vertex {
	for _, target := range p.targets() {
		if source.Runs && target.LoadOrder() < p.loadOrders[source] && f.withoutOutDir().mayWrite(target, source) {
			return target
		}
	}
	return nil
}

// mayWrite is false if either node's place cannot be worked out, which that node then reports.
func (f *files) mayWrite(target, source *model.Vertex) bool {
	if (target.Database() == nil) != (source.Database() == nil) {
		return false
	}
	if source.Database() != nil {
		written, targetErr := f.locateDatabase(target)
		read, sourceErr := f.locateDatabase(source)
		return targetErr == nil && sourceErr == nil && vetLocal(written.Path()) == nil && vetLocal(read.Path()) == nil && read.Same(written)
	}
	path, _, targetErr := f.destination(target, "")
	pattern, sourceErr := f.expand(source.File().Path)
	if targetErr != nil || sourceErr != nil || pattern == "" || source.File().Indirect {
		return false
	}
	if namesFiles(target) {
		return f.matches(filepath.Dir(pattern), filepath.Dir(path))
	}
	return f.matches(pattern, path)
}

// matches reports whether a source's path or pattern names a file, which need not exist.
func (f *files) matches(pattern, path string) bool {
	literal := pattern
	full, err := filepath.Abs(path)
	if !filepath.IsAbs(pattern) && err == nil {
		// The mapping's folder is no pattern, whatever characters its name has.
		literal = filepath.Join(f.options.inDir(), pattern)
		dir, _ := filepath.Abs(f.options.inDir())
		full, err = filepath.Rel(dir, full)
	}
	matched, _ := filepath.Match(filepath.Clean(pattern), full)
	return err == nil && matched || realPath(literal) == realPath(path)
}

// locateAfterWrites is [files.locate] at the start of a source's load step. It also finds the files that earlier steps
// have written, which are not in place yet.
func (r *run) locateAfterWrites(source *model.Vertex, carried bool) error {
	pattern, err := r.expand(source.File().Path)
	if err != nil {
		return err
	}
	paths, _, err := r.pathsOf(source.Node, anyPath)
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.written[realPath(path)] != nil })
	r.protect(source, paths, carried)
	for _, out := range r.outputs {
		if r.matches(pattern, out.usualPath) {
			paths = append(paths, out.usualPath)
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

// missingRows explains that a source lacks rows in a preview, if an earlier load step writes them.
// A file that is not there yet then gives no rows, since a run will find it.
func (p *preview) missingRows(source *model.Vertex) string {
	found, usual := p.sources[source], p.withoutOutDir()
	for _, target := range p.plan.targets() {
		if !source.Runs || target.LoadOrder() >= p.plan.loadOrders[source] || !usual.mayWrite(target, source) {
			continue
		}
		written := source.File().Path
		if found.database != nil {
			table, _ := p.tableOf(target)
			if !found.database.Mentions(table) {
				continue
			}
			written = target.Database().Subject()
		} else if found.err != nil && !errors.Is(found.err, ErrNetworkPath) {
			p.addSource(source, nil, nil)
		}
		return fmt.Sprintf("in a run, %s reads %s after %s has written it; the preview writes nothing, so it lacks those rows",
			source.Name, written, target.Name)
	}
	return ""
}
