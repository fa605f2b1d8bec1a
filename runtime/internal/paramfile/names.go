package paramfile

import "strings"

// spelling is a way in which a line names a parameter. Under one heading, an earlier one wins.
type spelling uint8

const (
	ofMapping spelling = iota // $$NAME
	ofSession                 // $NAME
	ofMapplet                 // MAPPLET.$$NAME
	bare                      // NAME
)

// names is the set of a mapping's parameters, in lower case.
type names map[string]bool

// resolve returns the parameter that a line's name stands for, in lower case, and whether the mapping has it.
// Where two of PowerCenter's parameters had one name, it follows the importer's choice of another.
func (n names) resolve(written string) (key string, how spelling, known bool) {
	written = strings.ToLower(written)
	renamed := ""
	if mapplet, name, ok := strings.Cut(written, "."+namePrefix); ok && isName(mapplet) {
		key, renamed, how = name, mapplet+"_"+name, ofMapplet
	} else if name, ok := strings.CutPrefix(written, namePrefix); ok {
		key, how = name, ofMapping
	} else if name, ok := strings.CutPrefix(written, sessionPrefix); ok {
		key, renamed, how = name, name+"_", ofSession
	} else {
		key, how = written, bare
	}
	if n[renamed] {
		key = renamed
	}
	return key, how, n[key]
}

// isName reports whether text starts as a name does. A line that starts otherwise, as with # or --, is a comment.
func isName(text string) bool { return text != "" && !strings.ContainsAny(text[:1], "#;-/*!'") }
