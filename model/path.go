package model

import (
	"path/filepath"
	"slices"
	"strings"
)

// Relocate adjusts the paths of a mapping whose file moves between two absolute folders.
// Sources go on reading the same files, while targets with relative paths move with the mapping.
func Relocate(from, to string) Edit {
	return func(m *Mapping) error {
		for _, node := range m.Nodes {
			move := func(pathOf func(*Node) *string, isRead bool) {
				stored := pathOf(node)
				if from == to || stored == nil || *stored == "" {
					return
				}
				path := *stored
				if isRead && startsInFolder(path) {
					path = filepath.Join(from, path)
				}
				if path = PathFrom(to, path); path != *stored {
					*pathOf(m.copyForEdit(node.ID)) = path
				}
			}
			move((*Node).Path, node.Kind().Stream == Originates)
			if node.File() != nil {
				move(func(n *Node) *string { return &n.File().Copybook }, true)
			}
			if use, ok := node.Settings.(*Mapplet); ok && from != to && use.Path != "" {
				m.copyForEdit(node.ID).Settings.(*Mapplet).Path = movedPart(use.Path, from, to)
			}
		}
		for i, path := range m.FunctionFiles {
			m.FunctionFiles[i] = movedPart(path, from, to)
		}
		if m.Files != nil {
			m.Files = m.Files.In(to)
		}
		return nil
	}
}

// movedPart is [PartPath] for a path that a mapping had in another folder.
func movedPart(path, from, to string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(from, path)
	}
	return PartPath(to, path)
}

// PartPath returns the path of a mapplet or of shared functions as a mapping in dir stores it. It is relative even if
// it leads out of dir, since those files are kept and moved together with the mappings.
func PartPath(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(path) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// PathFrom returns path as a mapping in dir stores it: relative if it is inside dir, so that the two can move together.
func PathFrom(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(path) && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// startsInFolder reports whether a path is relative, whatever the parameters' values.
func startsInFolder(path string) bool {
	mention := parameterInPath().FindStringIndex(path)
	return path != "" && !filepath.IsAbs(path) && (mention == nil || mention[0] > 0)
}

func withSeparator(dir string) string {
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
}

// freePath numbers a file's name if a node reads or writes that file. Letter case does not count, as on Windows and
// macOS.
func (m *Mapping) freePath(path string) string {
	if path == "" || !m.usesFile(path) {
		return path
	}
	// A hyphen, since a digit or an underscore would lengthen the name of a parameter at the stem's end.
	_, extension := File{Path: path}.stemAndExtension()
	stem := strings.TrimSuffix(path, extension) + "-"
	return freeName(stem, func(free string) bool { return free == stem || m.usesFile(free+extension) }) + extension
}

func (m *Mapping) usesFile(path string) bool {
	return slices.ContainsFunc(m.Nodes, func(n *Node) bool {
		return n.Path() != nil && strings.EqualFold(filepath.Clean(*n.Path()), filepath.Clean(path))
	})
}
