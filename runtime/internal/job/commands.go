package job

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/shell"
)

// CommandPolicy is what a run does about shell commands.
type CommandPolicy uint8

// The policies. With RefuseCommands, a job that has commands does not start.
const (
	RefuseCommands CommandPolicy = iota
	RunCommands
	SkipCommands
)

// Command is a line of the shell that a run would run.
type Command struct {
	// Owner names the task or the node.
	Owner string
	// Line is as it is written, with the names of its variables.
	Line string
}

// CommandsError is why a job with commands did not start.
type CommandsError struct{ Commands []Command }

func (e *CommandsError) Error() string {
	var text strings.Builder
	text.WriteString("nothing was run, since the job has shell commands:\n")
	for _, command := range e.Commands {
		fmt.Fprintf(&text, "  %s: %s\n", command.Owner, command.Line)
	}
	return text.String() + "Read them, and then add --commands run to run them, or --commands skip to leave them out"
}

// commandPolicy is that of the options, but a dry run skips commands whatever they say.
func (o Options) commandPolicy() CommandPolicy {
	if o.Session != nil && o.Session.Sandbox != "" {
		return SkipCommands
	}
	return o.Commands
}

// SkippedFolder is among the outputs. It takes the rows of each target whose command is skipped.
const SkippedFolder = "commands"

// skipTargetCommands gives those targets files, so that no rows are lost.
func (o Options) skipTargetCommands(m *model.Mapping) error {
	for _, node := range m.Nodes {
		if o.commandPolicy() != SkipCommands || node.Kind() != model.TargetKind || !node.HasCommand() {
			continue
		}
		path := SkippedFolder + "/" + skippedName().ReplaceAllString(node.Name, "_") + ".out"
		skip := model.ChangeNode(node.ID, func(n *model.Node) { n.File().Command, n.File().Path = "", path })
		if err := skip(m); err != nil {
			return err
		}
	}
	return nil
}

// skippedName finds the characters of a node's name that a path would take for a parameter.
var skippedName = lazyregexp.New(`[$#]`)

// SkippedCommandNote says where a target's rows are, if its command was skipped. It is nil for any other node.
func (j *Job) SkippedCommandNote(v *model.Vertex) error {
	if !j.Original.Node(v.ID).HasCommand() || !strings.HasPrefix(v.File().Path, SkippedFolder+"/") {
		return nil
	}
	return fmt.Errorf("its command was skipped, so its rows are in %s", v.File().Path)
}

// commandNotRunError is for a source whose command is not run. It cannot give no rows instead, which would empty the
// targets.
func commandNotRunError(source *model.Node) error {
	return fmt.Errorf("%s %w: %w; give it sample rows for a preview, or %s", source.Name, ErrNeedsData,
		ErrCommandNotRun, redirectAdvice(source))
}

// WithCommands lists the sources and targets that take part in a run, and have a command.
func (j *Job) WithCommands() []*model.Vertex {
	return slices.DeleteFunc(slices.Clone(j.Plan.Graph.Order), func(v *model.Vertex) bool {
		return !v.Runs || !v.HasCommand()
	})
}

// Commands lists the commands of those.
func (j *Job) Commands() []Command {
	var commands []Command
	for _, v := range j.WithCommands() {
		commands = append(commands, Command{v.Name, v.File().Command})
	}
	return commands
}

// CheckCommands refuses a run that needs a command that the options do not allow.
func (j *Job) CheckCommands() error {
	switch nodes := j.WithCommands(); {
	case len(nodes) == 0 || j.Options.commandPolicy() == RunCommands:
		return nil
	case j.Options.commandPolicy() == SkipCommands: // The targets have files by now.
		return plan.AtNode(nodes[0].Node, commandNotRunError(nodes[0].Node))
	}
	return &CommandsError{j.Commands()}
}

// Parameter gives a command the value of a parameter, as a path would have it.
func (j *Job) Parameter(name string) (value string, isKnown bool) {
	index, err := j.Mapping().Parameter(name)
	if err != nil {
		return "", false
	}
	return j.Paths.parameters.start[index].Format(0), true
}

// CommandFolder returns where the names start that a source's command lists.
func (j *Job) CommandFolder(source *model.Vertex) (string, error) {
	dir, err := shell.Folder(source.File().Command, j.Parameter)
	return within(j.Paths.InDir(), dir), err
}

// checkCommand finds what is wrong with the syntax of a command. The model reports the parameters that it lacks.
func checkCommand(m *model.Mapping, line string) error {
	return shell.Check(line, func(name string) bool {
		_, err := m.Parameter(name)
		return err == nil || strings.Contains(line, "$$"+name)
	})
}
