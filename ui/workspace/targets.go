package workspace

import (
	"path/filepath"

	"mapwright/model"
)

// destination is where a target writes.
type destination struct {
	node model.NodeID
	path string
}

func destinationOf(dir string, target *model.Node) destination {
	path := target.File().Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return destination{target.ID, path}
}

// NewTargets lists the targets that point somewhere other than they did when the mapping was opened or last run.
// A file that exists there may be unrelated, because an example or a default name can match it by chance.
func (w *Workspace) NewTargets() []model.NodeID {
	var targets []model.NodeID
	for _, node := range w.Mapping().Nodes {
		if node.Kind().Stream == model.Ends && !w.owned[destinationOf(w.Dir(), node)] {
			targets = append(targets, node.ID)
		}
	}
	return targets
}

// OwnTargets lets the targets among the nodes replace their files from now on. Their paths start in dir.
func (w *Workspace) OwnTargets(dir string, nodes ...*model.Node) {
	for _, node := range nodes {
		if node.Kind().Stream == model.Ends {
			w.owned[destinationOf(dir, node)] = true
		}
	}
}
