package paramfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// maxListed is the most headings that a message names.
const maxListed = 8

// choice is the value that holds under a heading.
type choice struct {
	heading heading
	setting setting
}

// Lookup finds a parameter by its name without $$, ignoring case, and says where: "line 4 of x.prm".
// An empty value or <null> is not set, so a wider heading's value shows through.
//
// If section names a heading, only that and the headings around it count, and the narrowest wins.
// Otherwise the session's name is not known, and headings named after the mapping stand for it.
// If there are none, the headings that set the name must agree, and their value beats the global one.
func (f *File) Lookup(name, mapping, section string) (value, where string, found bool, err error) {
	var choices []choice
	key := strings.ToLower(name)
	if section == "" {
		choices = f.guess(key, mapping)
	} else {
		chosen := parseHeading(section)
		if headings := f.headings(); !slices.ContainsFunc(headings, func(h heading) bool { return h.text == chosen.text }) {
			return "", "", false, fmt.Errorf("%s has no heading %s, only %s", f.path, chosen, list(headings))
		}
		choices = []choice{{chosen, f.under(chosen, key)}}
	}
	if slices.ContainsFunc(choices, func(c choice) bool { return c.setting.text != choices[0].setting.text }) {
		return "", "", false, f.disagreement(name, choices)
	}
	return f.result(choices[0].setting)
}

// guess returns at least one value that could be meant.
func (f *File) guess(key, mapping string) []choice {
	var named, setters []choice
	for _, s := range f.sections {
		if s.isFor(mapping) {
			named = append(named, choice{heading: s.heading})
		} else if value := s.settings[key]; value.isSet() && !s.isGlobal() {
			setters = append(setters, choice{s.heading, value})
		}
	}
	if len(named) > 0 {
		return f.narrowest(named, key)
	}
	if len(setters) > 0 {
		return setters
	}
	return []choice{{setting: f.sections[0].settings[key]}}
}

// narrowest returns the values under those of the headings that have no other inside them.
func (f *File) narrowest(named []choice, key string) []choice {
	var choices []choice
	for _, outer := range named {
		inside := func(c choice) bool { return c.heading.text != outer.heading.text && outer.heading.covers(c.heading) }
		if !slices.ContainsFunc(named, inside) {
			choices = append(choices, choice{outer.heading, f.under(outer.heading, key)})
		}
	}
	return choices
}

// under returns the narrowest setting that applies to a heading, or the zero one.
func (f *File) under(inner heading, key string) setting {
	var best setting
	narrowness := -1
	for _, s := range f.sections {
		if value := s.settings[key]; value.isSet() && s.covers(inner) && s.narrowness() > narrowness {
			best, narrowness = value, s.narrowness()
		}
	}
	return best
}

func (f *File) headings() []heading {
	headings := make([]heading, len(f.sections))
	for i, s := range f.sections {
		headings[i] = s.heading
	}
	return headings
}

func (f *File) disagreement(name string, choices []choice) error {
	headings := make([]heading, len(choices))
	for i, c := range choices {
		headings[i] = c.heading
	}
	return fmt.Errorf("%s gives %s%s different values under %s: choose a heading with --param-section",
		f.path, namePrefix, name, list(headings))
}

func list(headings []heading) string {
	var names []string
	for _, h := range headings[:min(len(headings), maxListed)] {
		names = append(names, h.String())
	}
	if more := len(headings) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return english.WordSeries(names, "and")
}
