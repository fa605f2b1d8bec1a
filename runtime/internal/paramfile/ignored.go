package paramfile

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
)

// unusedLine is a line that looks like a setting, and gives no parameter its value.
type unusedLine struct {
	number int
	// written is the line's name, and key the parameter that it would stand for.
	written, key string
	// reason is empty if the mapping has no such parameter.
	reason string
}

// Ignored tells of the lines that seem meant for the mapping and have no effect. Those are any under its own
// heading, and under a shared heading any that name one of its parameters, or nearly name one that is not set.
func (f *File) Ignored(mapping, section string) []string {
	own := f.ownHeadings(mapping, section)
	unset := slices.DeleteFunc(slices.Clone(f.parameters), func(name string) bool {
		found, err := f.Lookup(name, mapping, section)
		return err != nil || found.Where != ""
	})
	var notes []string
	for _, s := range f.sections {
		if own != nil && !slices.ContainsFunc(own, s.covers) {
			continue
		}
		isOwn := len(f.sections) == 1 || !s.isGlobal() && slices.ContainsFunc(own, s.equals)
		for _, line := range s.unused {
			reason := line.reasonToReport(isOwn, unset)
			if reason == "" {
				continue
			}
			if len(notes) == maxListed {
				return append(notes, fmt.Sprintf("more lines of %s are ignored", f.path))
			}
			notes = append(notes, fmt.Sprintf("%s is ignored: %s", f.where(line.number), reason))
		}
	}
	return notes
}

func (l unusedLine) reasonToReport(isOwn bool, unset []string) string {
	if l.reason != "" {
		return l.reason
	}
	suggestion := model.Suggest(l.key, unset)
	if suggestion == "" && (!isOwn || !strings.Contains(l.written, sessionPrefix)) {
		return ""
	}
	return fmt.Sprintf("the mapping has no parameter %.100q%s", l.written, suggestion)
}

// ownHeadings returns the chosen heading, or else those that are named after the mapping.
func (f *File) ownHeadings(mapping, section string) []heading {
	if section != "" {
		return []heading{parseHeading(section)}
	}
	var own []heading
	for _, s := range f.sections {
		if s.isFor(mapping) {
			own = append(own, s.heading)
		}
	}
	return own
}
