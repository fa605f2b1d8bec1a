package runtime

import (
	"cmp"
	"fmt"
	"path/filepath"

	"mapwright/model"
)

func (f *files) hasOutDir() bool {
	return f.options.OutDir != "" && realPath(f.options.OutDir) != realPath(f.options.inDir())
}

// pathOfTarget returns a target's file or SQLite file as the mapping has it, or nothing for a server.
func (f *files) pathOfTarget(target *model.Node) string {
	path := target.File().Path
	if d := target.Database(); d != nil {
		path = d.Path
	}
	path, _ = f.expand(path) // The target reports a parameter that has no value.
	return path
}

// refuseEscapes finds a relative path that leads out of OutDir, and back to the file that a real run writes.
func (f *files) refuseEscapes(p *plan) error {
	if !f.hasOutDir() {
		return nil
	}
	for _, target := range p.targets() {
		path := f.pathOfTarget(target.Node)
		if path != "" && !filepath.IsAbs(path) && realPath(filepath.Join(f.options.OutDir, path)) == f.placeAt(path).path {
			return blame(target.Node, fmt.Errorf("its path %q leads out of %s to the real file, which a trial must not write: "+
				"choose a folder that is deeper, or %s", path, f.options.OutDir, redirectAdvice(target.Node)))
		}
	}
	return nil
}

// settleTrial decides whether the run is a trial, which leaves the real state alone. If OutDir is set and it is none,
// it returns the target that writes outside that folder. Written is the mapping without the options' files.
func (f *files) settleTrial(p *plan, written *model.Mapping) (outside *model.Vertex) {
	if !f.hasOutDir() {
		return nil
	}
	for _, target := range p.targets() {
		if f.writesOutside(target.Node, written.Node(target.ID)) {
			return target
		}
	}
	f.isTrial = true
	return nil
}

// writesOutside reports whether a target writes to a server, or to an absolute path that is not under OutDir.
func (f *files) writesOutside(target, written *model.Node) bool {
	if cmp.Or(target.Database(), &model.Database{}).Connection != "" {
		return true
	}
	path := f.pathOfTarget(target)
	if !filepath.IsAbs(path) {
		return false
	}
	if inside, err := filepath.Rel(realPath(f.options.OutDir), realPath(path)); err == nil && filepath.IsLocal(inside) {
		return false
	}
	// The options' own paths have been made absolute. One that was relative belongs to the trial, unless it is the real file.
	for _, given := range f.options.Targets {
		if !filepath.IsAbs(given) && realPath(given) == realPath(path) {
			return realPath(path) == f.placeAt(f.pathOfTarget(written)).path
		}
	}
	return true
}
