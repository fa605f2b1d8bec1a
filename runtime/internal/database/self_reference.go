package database

import (
	"slices"
	"strings"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// SelfReferences lists the table's foreign keys to itself, if the target writes all of their columns.
func (l *Load) SelfReferences() []connect.SelfReference {
	var found []connect.SelfReference
	for _, r := range l.transaction.foreignKeys {
		if r.Child != r.Parent || !slices.Contains(l.layout.Related, r.Child) {
			continue
		}
		child, parent := l.layout.portsOf(r.Columns), l.layout.portsOf(r.ParentColumns)
		if child != nil && parent != nil {
			found = append(found, connect.SelfReference{Child: child, Parent: parent})
		}
	}
	return found
}

// portsOf returns nil unless all of the columns are stored.
func (l *Layout) portsOf(columns []string) []int {
	var ports []int
	for _, name := range columns {
		i := slices.IndexFunc(l.Stored, func(b BoundColumn) bool { return strings.EqualFold(b.Name, name) })
		if i < 0 {
			return nil
		}
		ports = append(ports, l.Stored[i].Port)
	}
	return ports
}

// ApplyJoined is [Load.Apply] for a whole batch in which some rows refer to each other in a cycle.
// Joined marks each row whose foreign keys can be checked only once the next row is written too.
func (l *Load) ApplyJoined(batch *value.Batch, joined []bool, marked bool) (connect.WriteResult, error) {
	return l.write(batch, batch.Selection, joined, marked)
}

// splitPoint returns where to split several changes in two. It splits a cycle only if there is no other place.
func splitPoint(changes []RowChange) int {
	half := len(changes) / 2
	for distance := range half + 1 {
		for _, at := range []int{half - distance, half + distance} {
			if at > 0 && at < len(changes) && !changes[at-1].Joined {
				return at
			}
		}
	}
	return half
}
