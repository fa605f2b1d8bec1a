package stages

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
)

// Explanation says in words how a mapping runs on Spark.
type Explanation struct {
	Stages []StageExplanation `json:"stages"`
	// InOrder has a sentence for each node that runs in one partition because it needs all its rows.
	InOrder []string `json:"in_order,omitempty"`
	// Jobs counts Spark's jobs.
	Jobs int `json:"jobs"`
}

// StageExplanation is one stage.
type StageExplanation struct {
	Number     int `json:"number"`
	Partitions int `json:"partitions"`
	// Nodes are the names of the nodes that it runs.
	Nodes []string `json:"nodes"`
	// Steps says where its rows come from, what it must find out first, and where its rows go.
	Steps []string `json:"steps"`
}

// Title is a stage's heading.
func (s StageExplanation) Title() string {
	title := fmt.Sprintf("Stage %d, in %s", s.Number, english.Plural(s.Partitions, "partition", ""))
	if len(s.Nodes) == 0 {
		return title
	}
	return title + ": " + strings.Join(s.Nodes, ", ")
}

// String has a line for each title, step and sentence.
func (e Explanation) String() string {
	var text strings.Builder
	for _, stage := range e.Stages {
		fmt.Fprintln(&text, stage.Title())
		for _, step := range stage.Steps {
			fmt.Fprintln(&text, "  "+step)
		}
	}
	for _, sentence := range e.InOrder {
		fmt.Fprintln(&text, sentence)
	}
	fmt.Fprintf(&text, "Spark runs this as %s\n", english.Plural(e.Jobs, "job", ""))
	return text.String()
}

// Explain describes the stages.
func (p *Plan) Explain() Explanation {
	e := Explanation{Jobs: len(p.Jobs)}
	for _, stage := range p.Stages {
		explained := StageExplanation{Number: stage.Number, Partitions: stage.Partitions, Steps: p.stepsOf(stage)}
		for _, v := range stage.Nodes {
			explained.Nodes = append(explained.Nodes, v.Name)
		}
		e.Stages = append(e.Stages, explained)
	}
	sentence := "%s runs in one partition, because %s"
	if p.Stages[0].Source == nil {
		sentence = "%s has the whole mapping run in one partition, because %s"
	}
	for _, reason := range p.InOrder {
		e.InOrder = append(e.InOrder, fmt.Sprintf(sentence, reason.Node.Name, reason.Text))
	}
	return e
}

func (p *Plan) stepsOf(stage *Stage) (steps []string) {
	if stage.measure != nil {
		steps = append(steps, "First counts the lines in each part of the files")
	}
	for _, job := range p.Jobs {
		if job.Stage != stage {
			continue
		}
		for _, count := range job.Counts {
			steps = append(steps, fmt.Sprintf("First counts the rows that %s numbers", count.Node.Name))
		}
	}
	for _, e := range p.Exchanges {
		if e.From == stage {
			steps = append(steps, p.describe(e))
		}
	}
	for _, v := range stage.Nodes {
		if v.Kind().Stream == model.Ends {
			steps = append(steps, fmt.Sprintf("Writes a part of %s in each partition", v.Name))
		}
	}
	return steps
}

func (p *Plan) describe(e *Exchange) string {
	var rows string
	switch {
	case e.Node == nil:
		rows = "the rows of " + e.Stream.String()
	case len(e.Node.Inlets) > 1:
		rows = fmt.Sprintf("the rows for %s.%s", e.Node.Name, e.Node.Inputs[e.Inlet])
	default:
		rows = "the rows for " + e.Node.Name
	}
	switch e.Route {
	case Broadcast:
		return fmt.Sprintf("Sends the reference of %s to every partition that searches it", e.Node.Name)
	case Result:
		return fmt.Sprintf("Sends %s to this machine, which writes them", rows)
	case ByHash:
		return fmt.Sprintf("Sends %s to stage %d, by %s", rows, e.To.Number, p.keyNames(e))
	case ByRange:
		return fmt.Sprintf("Samples %s, and sends them to stage %d by ranges of %s", rows, e.To.Number, p.keyNames(e))
	case Restore:
		return fmt.Sprintf("Sends %s to stage %d, which puts them back in order", rows, e.To.Number)
	default:
		return fmt.Sprintf("Sends %s to stage %d", rows, e.To.Number)
	}
}

func (p *Plan) keyNames(e *Exchange) string {
	var names []string
	for _, part := range p.Steps[e.Node].Partition().Keys[e.Inlet] {
		names = append(names, e.Node.Pins[part.Column].Name)
	}
	return strings.Join(names, ", ")
}
