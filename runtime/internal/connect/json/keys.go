package json

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// keyMatcher finds the fields that a key gives a value to.
type keyMatcher struct {
	fields []connect.Field
	// named has the fields by their folded names, and parents each folded path that leads to one.
	named   map[string][]int
	parents map[string]bool
	known   map[string]*keyUse
	// met has the first keys, for a message.
	met []string
}

// keyUse is what one spelling of a key is good for.
type keyUse struct {
	fields []int
	// isExact says that the fields spell their name as the key does.
	isExact bool
	// isParent says that there are fields within the key's object.
	isParent bool
}

func newKeyMatcher(fields []connect.Field) *keyMatcher {
	m := &keyMatcher{fields: fields, named: map[string][]int{}, parents: map[string]bool{}, known: map[string]*keyUse{}}
	for i, field := range fields {
		key := pathKey(field.Name)
		m.named[key] = append(m.named[key], i)
		for at, c := range key {
			if c == '.' {
				m.parents[key[:at]] = true
			}
		}
	}
	return m
}

func pathKey(path string) string {
	steps := strings.Split(path, ".")
	for i, step := range steps {
		steps[i] = connect.NameKey(step)
	}
	return strings.Join(steps, ".")
}

func (m *keyMatcher) match(path []byte) *keyUse {
	if use := m.known[string(path)]; use != nil {
		return use
	}
	name := string(path)
	key := pathKey(name)
	use := &keyUse{fields: m.named[key], isParent: m.parents[key]}
	// Names that differ only in case, such as n and N, are told apart by their spelling.
	exact := slices.DeleteFunc(slices.Clone(use.fields), func(i int) bool { return m.fields[i].Name != name })
	if len(exact) > 0 {
		use.fields, use.isExact = exact, true
	}
	if len(m.known) < connect.MaxColumns && len(name) <= maxKeyBytes {
		m.known[name], m.met = use, append(m.met, name)
	}
	return use
}

// maxKeyBytes is the longest path that is remembered, or made into a port.
const maxKeyBytes = 1024

// lacking returns an error that names the fields that were not seen, if there are any.
func (m *keyMatcher) lacking(seen []bool) error {
	var names []string
	for i, field := range m.fields {
		if !seen[i] {
			names = append(names, value.Quote([]byte(field.Name)))
		}
	}
	if len(names) == 0 {
		return nil
	}
	missing := "no record has the key " + english.WordSeries(names, "or")
	if len(m.met) == 0 {
		return errors.New(missing)
	}
	return fmt.Errorf("%s: the keys are %s", missing, connect.QuotedList(m.met))
}
