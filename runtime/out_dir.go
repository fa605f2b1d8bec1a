package runtime

import (
	"path/filepath"

	"mapwright/model"
)

// settleTrial decides whether the run is a trial, which leaves the real state alone. If OutDir is set and it is none,
// it returns the target that writes outside that folder.
func (f *files) settleTrial(p *plan) (outside *model.Vertex) {
	if f.options.OutDir == "" || realPath(f.options.OutDir) == realPath(f.options.inDir()) {
		return nil
	}
	for _, target := range p.targets() {
		if f.writesOutside(target) {
			return target
		}
	}
	f.isTrial = true
	return nil
}

// writesOutside reports whether a target writes to a server, or to an absolute path that is not under OutDir.
func (f *files) writesOutside(target *model.Vertex) bool {
	path := target.File().Path
	if d := target.Database(); d != nil && d.Connection != "" {
		return true
	} else if d != nil {
		path = d.Path
	}
	path, _ = f.expand(path) // The target reports a parameter that has no value.
	if !filepath.IsAbs(path) {
		return false
	}
	// The options' own paths have been made absolute, however they were given.
	for _, given := range f.options.Targets {
		if !filepath.IsAbs(given) && realPath(given) == realPath(path) {
			return false
		}
	}
	inside, err := filepath.Rel(realPath(f.options.OutDir), realPath(path))
	return err != nil || !filepath.IsLocal(inside)
}
