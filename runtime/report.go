package runtime

import (
	"fmt"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/transform"
)

// Report says what a run did.
type Report struct {
	// Nodes has the nodes that ran, each after those that feed it.
	Nodes []NodeReport `json:"nodes"`
	Files []FileReport `json:"files"`
	// Tables has an entry for each target that has a database.
	Tables []TableReport `json:"tables,omitempty"`
	// Rejects is the file of the rows that were left out, or nil if there were none.
	Rejects *FileReport `json:"rejects,omitzero"`
	// Variables has the last values of the parameters that the mapping sets.
	Variables []Variable `json:"variables,omitempty"`
	// TrialState is the state file that a trial wrote in place of the real one.
	TrialState string `json:"trial_state,omitzero"`
	// Spilled is the bytes that were written to temporary files.
	Spilled int64 `json:"spilled"`
	// Recovered lists the files that were put in place to finish the job of a run that was killed.
	Recovered []string `json:"recovered,omitempty"`
	// Warnings has the mapping's problems that are not errors, and what the run met on its way.
	Warnings []model.Problem `json:"-"`
}

// NodeReport is one node's part in a run.
type NodeReport struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Counts
}

// FileReport is a file that a run wrote.
type FileReport struct {
	Path string `json:"path"`
	Node string `json:"node,omitzero"`
	// Rows is the rows that this run wrote.
	Rows int64 `json:"rows"`
}

// TableReport is what one target did to its table.
type TableReport struct {
	Node string `json:"node"`
	// Database is a SQLite file's path, or "the connection NAME".
	Database string `json:"database"`
	Table    string `json:"table"`
	database.Counts
}

// String is a line such as "Table orders in shop.db: emptied of 3, 5 inserted".
func (t TableReport) String() string {
	var deeds []string
	note := func(applies bool, format string, args ...any) {
		if applies {
			deeds = append(deeds, fmt.Sprintf(format, args...))
		}
	}
	note(t.Created, "created")
	note(t.Emptied > 0, "emptied of %d", t.Emptied)
	note(t.Inserted > 0, "%d inserted", t.Inserted)
	note(t.Updated > 0, "%d updated", t.Updated)
	note(t.Deleted > 0, "%d deleted", t.Deleted)
	note(t.Unmatched > 0, "%d not found", t.Unmatched)
	note(t.Skipped > 0, "%d skipped by the table", t.Skipped)
	note(deeds == nil, "no change")
	return fmt.Sprintf("Table %s in %s: %s", t.Table, t.Database, strings.Join(deeds, ", "))
}

// warn may be called from any goroutine.
func (r *run) warn(node *model.Node, format string, args ...any) {
	problem := node.ProblemAt(model.At(model.FieldDatabase), fmt.Sprintf(format, args...))
	problem.Severity = model.Warning
	r.warningsLock.Lock()
	defer r.warningsLock.Unlock()
	r.report.Warnings = append(r.report.Warnings, problem)
}

// warnOfStandIns is given the mapping as it is written.
func (r *run) warnOfStandIns(written *model.Mapping) {
	for _, v := range r.plan.Graph.Order {
		if note := job.StandIn(written.Node(v.ID), v.Node, false); note != "" && v.Runs {
			r.warn(v.Node, "%s", note)
		}
	}
}

func (r *run) reportTables(committed []commit.Transaction) {
	for _, s := range r.stores {
		for _, t := range s.tables {
			r.report.Tables = append(r.report.Tables, TableReport{t.target.Name, s.at.String(), t.Table, t.Counts})
			if t.Unmatched > 0 {
				r.warn(t.target.Node, "updates or deletes that found no row with their key in table %s, and changed nothing: %d; the first is from %s",
					t.Table, t.Unmatched, transform.ErrorAt(r, t.FirstUnmatched).Where())
			}
			if t.Skipped > 0 {
				r.warn(t.target.Node, "rows that table %s skipped, by a trigger, a rule, row security or "+
					"ON CONFLICT IGNORE: %d; the first is from %s",
					t.Table, t.Skipped, transform.ErrorAt(r, t.FirstSkipped).Where())
			}
			if t.Rounded > 0 {
				r.warn(t.target.Node, "times that table %s rounded, since it keeps fewer digits of a second: %d", t.Table, t.Rounded)
			}
		}
		if len(committed) > 1 && committed[1] == s.transaction {
			r.warn(s.targets[0].Node, "%s was committed after %s, and not with it: a failure between the two would have left only the first new",
				s.at, committed[0])
		}
	}
}
