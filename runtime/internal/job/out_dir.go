package job

import (
	"cmp"
	"fmt"
	"path/filepath"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
)

func (f *Files) hasOutDir() bool {
	return f.Options.OutDir != "" && RealPath(f.Options.OutDir) != RealPath(f.Options.inDir())
}

// pathOfTarget returns a target's file or SQLite file as the mapping has it, or nothing for a server.
func (f *Files) pathOfTarget(target *model.Node) string {
	path := target.File().Path
	if d := target.Database(); d != nil {
		path = d.Path
	}
	path, _ = f.expand(path) // The target reports a parameter that has no value.
	return path
}

// RefuseEscapes finds a relative path that leads out of OutDir, and back to the file that a real run writes.
func (f *Files) RefuseEscapes(p *plan.Plan) error {
	if !f.hasOutDir() {
		return nil
	}
	for _, target := range p.Targets() {
		path := f.pathOfTarget(target.Node)
		if path != "" && !filepath.IsAbs(path) && RealPath(filepath.Join(f.Options.OutDir, path)) == f.placeAt(path).Path {
			return plan.Blame(target.Node, fmt.Errorf("its path %q leads out of %s to the real file, which a trial must not write: "+
				"choose a folder that is deeper, or %s", path, f.Options.OutDir, redirectAdvice(target.Node)))
		}
	}
	return nil
}

// SettleTrial decides whether the run is a trial, which leaves the real state alone. If OutDir is set and it is none,
// it returns the target that writes outside that folder. Written is the mapping without the options' files.
func (f *Files) SettleTrial(p *plan.Plan, written *model.Mapping) (outside *model.Vertex) {
	if !f.hasOutDir() {
		return nil
	}
	for _, target := range p.Targets() {
		if f.writesOutside(target.Node, written.Node(target.ID)) {
			return target
		}
	}
	f.IsTrial = true
	return nil
}

// writesOutside reports whether a target writes to a server, or to an absolute path that is not under OutDir.
func (f *Files) writesOutside(target, written *model.Node) bool {
	if cmp.Or(target.Database(), &model.Database{}).Connection != "" {
		return true
	}
	path := f.pathOfTarget(target)
	if !filepath.IsAbs(path) {
		return false
	}
	if inside, err := filepath.Rel(RealPath(f.Options.OutDir), RealPath(path)); err == nil && filepath.IsLocal(inside) {
		return false
	}
	// The options' own paths have been made absolute. One that was relative belongs to the trial, unless it is the real file.
	for _, given := range f.Options.Targets {
		if !filepath.IsAbs(given) && RealPath(given) == RealPath(path) {
			return RealPath(path) == f.placeAt(f.pathOfTarget(written)).Path
		}
	}
	return true
}
