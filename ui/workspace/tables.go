package workspace

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/catalog"
)

// knownTable is what was read about a target's table when the user asked. The preview never opens such a table.
type knownTable struct {
	at model.Database
	catalog.TableSketch
}

// LearnTable keeps the columns and the key of a target's table, to check the target against them.
func (w *Workspace) LearnTable(target *model.Node, sketch catalog.TableSketch) {
	if target.Kind().Stream == model.Ends && len(sketch.Ports) > 0 {
		w.tables[target.ID], w.checked = knownTable{*target.Database(), sketch}, nil
		w.OnChange()
	}
}

// ForgetTables is for when the tables may have changed.
func (w *Workspace) ForgetTables() {
	if len(w.tables) > 0 {
		w.tables, w.checked = map[model.NodeID]knownTable{}, nil
		w.OnChange()
	}
}

func (w *Workspace) tableProblems() (problems []model.Problem) {
	for _, v := range w.graph.Vertices {
		table, known := w.tables[v.ID]
		if now := v.Database(); known && now != nil &&
			now.Path == table.at.Path && now.Connection == table.at.Connection && now.Table == table.at.Table {
			problems = slices.Concat(problems, table.missingColumns(v), table.otherKey(v))
		}
	}
	return problems
}

func (t knownTable) missingColumns(target *model.Vertex) []model.Problem {
	var ports []model.PortID
	var names []string
	for i, port := range target.Ports {
		if target.Stores(i) && !slices.ContainsFunc(t.Ports, sameColumnAs(port)) {
			ports, names = append(ports, model.PortID{Index: i}), append(names, port.Name)
		}
	}
	if ports == nil {
		return nil
	}
	problem := target.ProblemAt(model.At(model.FieldTable),
		fmt.Sprintf("the table has no column for %s, so a run would stop", quotedList(names, "or")))
	problem.Cures = []model.Cure{{Label: "remove what the table lacks", Edit: model.RemovePorts(target.ID, ports)}}
	return []model.Problem{problem}
}

// otherKey warns if the target's key omits a column of the table's own key.
func (t knownTable) otherKey(target *model.Vertex) []model.Problem {
	key := target.Database().Key
	keyPorts := slices.DeleteFunc(slices.Clone(target.Ports), func(port model.Port) bool {
		return !slices.ContainsFunc(key, func(name string) bool { return syntax.SameName(name, port.Name) })
	})
	isOmitted := func(column model.Port) bool {
		return slices.Contains(t.Key, column.Name) && !slices.ContainsFunc(keyPorts, sameColumnAs(column))
	}
	if len(key) == 0 || !slices.ContainsFunc(t.Ports, isOmitted) {
		return nil
	}
	problem := target.ProblemAt(model.At(model.FieldKey), "the table's own key is "+quotedList(t.Key, "and")+
		". With a different key, one row may change several rows of the table")
	problem.Severity = model.Warning
	return []model.Problem{problem}
}

func sameColumnAs(port model.Port) func(model.Port) bool {
	return func(other model.Port) bool { return syntax.SameName(port.ColumnName(), other.ColumnName()) }
}

func quotedList(names []string, conjunction string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return english.WordSeries(quoted, conjunction)
}
