package runtime

import (
	"fmt"
	"sync"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
)

// Report says what a run did.
type Report struct {
	// Nodes has the nodes that ran, each after those that feed it.
	Nodes []NodeReport `json:"nodes"`
	Files []FileReport `json:"files"`
	// Tables has an entry for each target that has a database.
	Tables []TableReport `json:"tables,omitempty"`
	// Commands has an entry for each target that wrote to a command.
	Commands []CommandReport `json:"commands,omitempty"`
	// Statements has an entry for each statement of before and after SQL.
	Statements []StatementReport `json:"statements,omitempty"`
	// Rejects is the file of the rows that were left out, or nil if there were none.
	Rejects *FileReport `json:"rejects,omitzero"`
	// Variables has the last values of the parameters that the mapping sets.
	Variables []Variable `json:"variables,omitempty"`
	// Parameters has, by name, the values that the run started with.
	Parameters map[string]string `json:"-"`
	// TrialState is the state file that a trial wrote in place of the real one.
	TrialState string `json:"trial_state,omitzero"`
	// Spark is set if the run was on Spark.
	Spark *SparkPlan `json:"spark,omitzero"`
	// Spilled is the bytes that were written to temporary files.
	Spilled int64 `json:"spilled"`
	// Recovered lists the files that were put in place to finish the work of a run that was killed.
	Recovered []string `json:"recovered,omitempty"`
	// Warnings has the mapping's problems that are not errors, and then the RunWarnings.
	Warnings []model.Problem `json:"-"`
	// RunWarnings has only those that the run itself raised, which [Check] cannot know.
	RunWarnings []model.Problem `json:"-"`
}

// NodeReport is one node's part in a run.
type NodeReport struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Counts
}

func (r *Report) addRunWarnings(problems []model.Problem) {
	r.RunWarnings, r.Warnings = problems, append(r.Warnings, problems...)
}

// Line is one sentence of a report.
type Line struct {
	Text string
	// NeedsAttention is set if data was left out or changed.
	NeedsAttention bool
}

// LineStyle says how a report's lines write their paths and counts.
type LineStyle struct {
	Path  func(path string) string
	Count func(count int64, noun string) string
}

// Lines says in words all that the nodes' counts and the warnings do not. Those that need attention come first.
func (r *Report) Lines(style LineStyle) (lines []Line) {
	add := func(needsAttention bool, format string, arguments ...any) {
		lines = append(lines, Line{fmt.Sprintf(format, arguments...), needsAttention})
	}
	if r.Rejects != nil {
		add(true, "Rejected %s to %s", style.Count(r.Rejects.Rows, "row"), style.Path(r.Rejects.Path))
	}
	for _, node := range r.Nodes {
		if node.Cut > 0 {
			add(true, "%s cut %s to fit %s", node.Name, style.Count(node.Cut, "value"),
				english.PluralWord(int(min(node.Cut, 2)), "its port", "their ports"))
		}
	}
	for _, node := range r.Nodes {
		if node.Skipped > 0 {
			add(false, "%s skipped %s", node.Name, style.Count(node.Skipped, "blank line"))
		}
	}
	if r.Spark != nil {
		add(false, "Spark ran %s in %s", style.Count(int64(len(r.Spark.Stages)), "stage"),
			style.Count(int64(r.Spark.Jobs), "job"))
		for _, sentence := range r.Spark.InOrder {
			add(false, "%s", sentence)
		}
	}
	for _, variable := range r.Variables {
		add(false, "$$%s is now %s", variable.Name, variable.Value)
	}
	if r.TrialState != "" {
		add(false, "This was a trial: its state is in %s, and the real state is unchanged", style.Path(r.TrialState))
	}
	for _, table := range r.Tables {
		table.Database = style.Path(table.Database)
		add(false, "%s (%s)", table, table.Node)
	}
	for _, s := range r.Statements {
		add(false, "%s: %s changed (%s, %s SQL)", s.Statement, style.Count(s.Changed, "row"), s.Node, s.Setting)
	}
	for _, command := range r.Commands {
		add(false, "Gave %s to the command of %s", style.Count(command.Rows, "row"), command.Node)
	}
	for _, file := range r.Files {
		add(false, "Wrote %s to %s", style.Count(file.Rows, "row"), style.Path(file.Path))
	}
	return lines
}

// warnings collects what a run meets. A source adds to it from a goroutine of its own.
type warnings struct {
	mu       sync.Mutex
	problems []model.Problem
}

// add takes a nil node for a warning about the whole run.
func (w *warnings) add(node *model.Node, warning error) {
	problem := model.Problem{Message: warning.Error()}
	if node != nil {
		problem = node.ProblemAt(model.Place{}, warning.Error())
	}
	problem.Severity = model.Warning
	w.mu.Lock()
	defer w.mu.Unlock()
	w.problems = append(w.problems, problem)
}
