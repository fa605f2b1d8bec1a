package inspector

import (
	"cmp"
	"slices"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
)

func usesDatabase(n *model.Node) bool { return n.Database() != nil }

// dataPage is the first page of a source or a target, whose rows are in a file or in a database.
func dataPage(label string, file, table func(*nodePanel, *nodeForm)) page {
	return page{"Data", func(p *nodePanel, f *nodeForm) {
		list := form.NewSelect(label, []string{"A file", "A database"}, func(index int) { p.switchStorage(index == 1) })
		f.Follow(func(n *model.Node) { list.Display(slices.Index([]bool{false, true}, usesDatabase(n))) })
		f.Row(label, list)
		f.When(func(n *model.Node) bool { return !usesDatabase(n) }, func(f *nodeForm) { file(p, f) })
		f.When(usesDatabase, func(f *nodeForm) { table(p, f) })
	}}
}

// storage is the settings that a node had when it last had a file, and a database.
type storage struct {
	file     *model.File
	database *model.Database
}

// switchStorage brings back the settings that the other side had. A new target gets a name for its table or file,
// so that it can run as soon as it knows where.
func (p *nodePanel) switchStorage(toDatabase bool) {
	m, node, kept := p.workspace.Mapping(), p.current(), p.setAside[p.id]
	if toDatabase == usesDatabase(node) {
		return
	}
	file, db := &model.File{}, &model.Database{Path: sqliteFileOf(m)}
	if node.Kind() == model.TargetKind {
		file.Path, db.Table = m.PathForTarget(node.Name), syntax.Fold(node.Name)
	}
	edit := model.ChangeNode(p.id, func(n *model.Node) {
		n.SetDatabase(nil)
		*n.File() = *cmp.Or(kept.file, file)
	})
	if toDatabase {
		restored := *cmp.Or(kept.database, db)
		restored.Key = slices.Clone(restored.Key)
		edit = model.InTurn(model.WriteOneFile(p.id), model.ChangeNode(p.id, func(n *model.Node) { n.SetDatabase(&restored) }))
		p.setAside[p.id] = storage{file: node.File()}
	} else {
		p.setAside[p.id] = storage{database: node.Database()}
	}
	p.workspace.Apply(edit)
}

// sqliteFileOf returns the SQLite file that a mapping uses already, which is the likeliest for its next table too.
func sqliteFileOf(m *model.Mapping) string {
	for _, node := range m.Nodes {
		if d := node.Database(); d != nil && d.Path != "" {
			return d.Path
		}
	}
	return ""
}
