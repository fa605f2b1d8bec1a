package model

import (
	"strings"

	"mapwright/model/lazyregexp"
)

// FieldCommand is a setting of a file.
const FieldCommand Field = "command"

// parameterInCommand finds $$NAME, and $NAME, which is the shell's unless the mapping has a parameter of that name.
var parameterInCommand = lazyregexp.New(`\$\$?[\pL_][\pL\pN_]*`)

// HasCommand reports whether a source reads from a command, or a target writes to one.
func (n *Node) HasCommand() bool {
	return n.File() != nil && n.Database() == nil && n.File().Command != ""
}

// IsNamed reports whether the file has a path, or a command in place of one.
func (f File) IsNamed() bool { return f.Path != "" || f.Command != "" }

func (f File) declareCommand(o *Outline) {
	switch place := At(FieldCommand); {
	case f.Command == "":
	case strings.TrimSpace(f.Command) == "":
		o.fail(place, "type the command")
	case f.Path != "":
		o.fail(place, "it has both a path and a command: keep one")
	case o.Kind().Stream == Ends && o.NamingPin() >= 0:
		o.fail(place, "a command takes all the rows: remove the port whose role is filename")
	}
}

// unknownInCommand returns an error for each $$NAME in a command that the mapping lacks.
func (m *Mapping) unknownInCommand(command string) (errs []error) {
	for _, mention := range parameterInCommand().FindAllString(command, -1) {
		if name, isOurs := strings.CutPrefix(mention, "$$"); isOurs {
			if _, err := m.Parameter(name); err != nil {
				errs = append(errs, err)
			}
		}
	}
	return errs
}
