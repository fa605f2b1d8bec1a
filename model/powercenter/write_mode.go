package powercenter

import (
	"cmp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// operations is a set of what rows may be marked for, in the order of the DD_ constants.
type operations uint8

const (
	inserts operations = 1 << iota
	updates
	deletes
	rejects
	anyOperation = inserts | updates | deletes | rejects
)

var operationsByValue = map[string]operations{
	"DD_INSERT": inserts, "DD_UPDATE": updates, "DD_DELETE": deletes, "DD_REJECT": rejects,
	"0": inserts, "1": updates, "2": deletes, "3": rejects,
}

// writer is what a session lets a table's writer do.
type writer struct {
	allowed operations
	// onUpdate is what it does with a row that is marked for update.
	onUpdate model.WriteMode
}

func writerOf(s *settings) writer {
	w := writer{onUpdate: model.WriteUpdate}
	mayInsert, mayUpdate := !s.no("Insert"), !s.no("Update as Update")
	if s.yes("Update as Insert") {
		w.onUpdate, mayUpdate = model.WriteInsert, mayInsert
	}
	if s.yes("Update else Insert") {
		w.onUpdate, mayUpdate = model.WriteUpsert, mayInsert
	}
	if mayInsert {
		w.allowed |= inserts
	}
	if mayUpdate {
		w.allowed |= updates
	}
	if !s.no("Delete") {
		w.allowed |= deletes
	}
	return w
}

func (i *instance) updateStrategy() {
	ports := i.plainPorts()
	strategy := &model.UpdateStrategy{
		Condition: i.expression(i.settings.text("Update Strategy Expression")), DropRejected: i.settings.no("Forward Rejected Rows"),
	}
	if i.treatRowsAs == dataDriven {
		i.node(strategy, ports)
		return
	}
	describe(i.node(&model.Expression{}, ports), "An update strategy that the session ignores: "+strategy.Condition)
	i.note(i.name, "it marks no rows, as the session treats them all as %s", i.treatRowsAs)
}

// chooseWriteMode has a table written as the session's writer would.
func (i *instance) chooseWriteMode(target *model.Node) {
	w, database := writerOf(i.settings), target.Database()
	switch i.treatRowsAs {
	case "update":
		database.Write = w.onUpdate
		i.reportRefused(updates &^ w.allowed)
	case "delete":
		i.reportRefused(deletes &^ w.allowed)
	case dataDriven:
		i.afterLinks = append(i.afterLinks, func(graph *model.Graph) { i.obeyStrategies(w, graph, graph.Vertex(target.ID)) })
	default:
		i.reportRefused(inserts &^ w.allowed)
	}
	switch truncates := i.settings.yes("Truncate target table option"); {
	case truncates && database.Write == model.WriteInsert:
		database.Write = model.WriteTruncate
	case truncates:
		i.needsWork(i.name, "the session empties its table before it updates, and here it does not")
	}
}

func (i *instance) reportRefused(refused operations) {
	for bit, operation := range []string{"insert", "update", "delete"} {
		if refused&(1<<bit) != 0 {
			i.needsWork(i.name, "the session does not let it %s rows, and here it does: filter those out", operation)
		}
	}
}

func (i *instance) obeyStrategies(w writer, graph *model.Graph, target *model.Vertex) {
	var marks operations
	for _, strategy := range nearestStrategies(target) {
		marks |= marksOf(strategy)
	}
	i.reportRefused(cmp.Or(marks, inserts) &^ w.allowed)
	if marks&w.allowed&updates == 0 || w.onUpdate == model.WriteUpdate || w.onUpdate == model.WriteUpsert && upsertInstead(graph, target) {
		return
	}
	i.needsWork(i.name, "the session may insert the rows that are marked DD_UPDATE, and here they only update: "+
		"to insert those that are new, take away the update strategy and set write to upsert")
}

// upsertInstead takes away an update strategy whose rows are all updates, since its marks would override the target's mode.
// It reports whether that could be done with no effect on other rows.
func upsertInstead(graph *model.Graph, target *model.Vertex) bool {
	database, strategies := target.Database(), nearestStrategies(target)
	v := strategies[0]
	feedsOthers := slices.ContainsFunc(graph.Wires, func(w model.Wire) bool { return w.From.Vertex == v && w.To.Vertex != target })
	if len(strategies) > 1 || feedsOthers || nearestStrategies(v) != nil || database.Write == model.WriteTruncate || database.Key == nil {
		return false
	}
	switch strategy, _ := v.Settings.(*model.UpdateStrategy); {
	case marksOf(v) == updates:
		v.Settings = &model.Expression{}
	case marksOf(v) == updates|rejects && strategy.DropRejected:
		v.Settings = &model.Filter{Condition: bracketed(strategy.Condition) + " != DD_REJECT"}
	default:
		return false
	}
	database.Write = model.WriteUpsert
	describe(v.Node, "It marked its rows DD_UPDATE, and the session had Update else Insert. "+target.Name+" upserts them instead.")
	return true
}

// nearestStrategies returns the update strategies in front of a node that have no other between them and it.
func nearestStrategies(start *model.Vertex) []*model.Vertex {
	var found []*model.Vertex
	seen := map[*model.Vertex]bool{}
	for queue := slices.Clone(start.Upstream); len(queue) > 0; queue = queue[1:] {
		v := queue[0].Vertex
		switch {
		case seen[v]:
		case v.Kind() == model.UpdateStrategyKind:
			found = append(found, v)
		default:
			queue = append(queue, v.Upstream...)
		}
		seen[v] = true
	}
	return found
}

func marksOf(strategy *model.Vertex) operations {
	if condition := strategy.Formula(model.At(model.FieldCondition)); condition != nil {
		return resultsOf(condition.Tree)
	}
	return inserts
}

// resultsOf returns the marks that an expression can give. A branch that is left out gives an insert.
func resultsOf(e syntax.Expr) operations {
	switch e := e.(type) {
	case *syntax.Group:
		return resultsOf(e.Inner)
	case *syntax.Number:
		return cmp.Or(operationsByValue[e.Text], anyOperation)
	case *syntax.Name:
		return cmp.Or(operationsByValue[strings.ToUpper(e.Word.Text)], anyOperation)
	case *syntax.Call:
		branches := e.Arguments
		if syntax.SameName(e.Function.Text, "DECODE") && len(branches) > 0 {
			branches = branches[1:]
		} else if !syntax.SameName(e.Function.Text, "IIF") {
			return anyOperation
		}
		// What is left is pairs of a test and a result, and then perhaps the result for all else.
		var results operations
		for branch := range slices.Chunk(branches, 2) {
			results |= resultsOf(branch[len(branch)-1])
		}
		if len(branches)%2 == 0 {
			results |= inserts
		}
		return results
	}
	return anyOperation
}
