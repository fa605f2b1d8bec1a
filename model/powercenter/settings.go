package powercenter

import (
	"cmp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// settings is the named values of several elements, of which the first to have a name counts.
// It remembers which were read, so that the others can be reported.
type settings struct {
	layers []*element
	list   []model.Attribute
	index  map[string]int
	read   map[string]bool
	// partitioned names the settings that differ between a session's partitions.
	partitioned []string
}

func newSettings(layers []*element) *settings {
	s := &settings{layers: layers, index: map[string]int{}, read: map[string]bool{}}
	for _, layer := range layers {
		own := len(s.list)
		attributes := layer.all("ATTRIBUTE", "TABLEATTRIBUTE")
		for _, partition := range layer.all("PARTITION") {
			attributes = append(attributes, partition.all("ATTRIBUTE")...)
		}
		for _, attribute := range attributes {
			name, value := attribute.name(), attribute.get("VALUE")
			switch i, known := s.index[strings.ToLower(name)]; {
			case !known:
				s.index[strings.ToLower(name)] = len(s.list)
				s.list = append(s.list, model.Attribute{Name: name, Value: value})
			case i >= own && s.list[i].Value != value && !tuningSetting().MatchString(name):
				s.partitioned = append(s.partitioned, name)
			}
		}
	}
	return s
}

func settingsOf(layers ...*element) *settings { return newSettings(layers) }

// get returns a setting without the blanks around it.
func (s *settings) get(name string) string { return strings.TrimSpace(s.text(name)) }

func (s *settings) text(name string) string {
	name = strings.ToLower(name)
	s.read[name] = true
	if i, ok := s.index[name]; ok {
		return s.list[i].Value
	}
	return ""
}

func (s *settings) yes(name string) bool { return isYes(s.get(name)) }

func (s *settings) no(name string) bool { return strings.EqualFold(s.get(name), "NO") }

// has reports whether a setting holds a word, in any case.
func (s *settings) has(name, word string) bool {
	return strings.Contains(strings.ToLower(s.get(name)), word)
}

// skip marks settings that have no effect here.
func (s *settings) skip(names ...string) {
	for _, name := range names {
		s.text(name)
	}
}

// child returns the element with a tag from the first layer that has one.
func (s *settings) child(tag string) *element {
	for _, layer := range s.layers {
		if child := layer.first(tag); child != nil {
			return child
		}
	}
	return nil
}

// extension returns the kind of reader or writer that the session has chosen, in lower case.
func (s *settings) extension() string {
	for _, layer := range s.layers {
		if layer != nil && layer.tag == "SESSIONEXTENSION" {
			return strings.ToLower(cmp.Or(layer.get("SUBTYPE"), layer.name()))
		}
	}
	return ""
}

// tuningSetting matches the settings that change how PowerCenter's server works, but not the rows that come out.
var tuningSetting = lazyregexp.New(`(?i)tracing|cach|work directory|partition|repeatable|deterministic|` +
	`reject file|merge file|load type|create (target )?directory|connection|` +
	`subsecond|null ordering|sort order|timestamp|is static`)

// unread names the settings that are switched on and that nothing has read.
func (s *settings) unread() []string {
	var names []string
	for _, attribute := range s.list {
		off := slices.Contains([]string{"", "no", "0", "none", "auto"},
			strings.ToLower(strings.TrimSpace(attribute.Value)))
		if !off && !s.read[strings.ToLower(attribute.Name)] && !tuningSetting().MatchString(attribute.Name) {
			names = append(names, attribute.Name)
		}
	}
	return names
}

func (s *settings) skipAll() {
	for name := range s.index {
		s.read[name] = true
	}
}
