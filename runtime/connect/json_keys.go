package connect

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/go-json-experiment/json/jsontext"

	"mapwright/runtime/value"
)

// maxJSONDepth is the decoder's limit on arrays and objects inside each other.
const maxJSONDepth = 10_000

// jsonCause words a decoder's error without its offset and path, which may be as long as the file.
// It does not wrap, lest an early end pass for the end of the rows.
func jsonCause(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return err
	case strings.Contains(syntax.Err.Error(), "max depth"):
		return fmt.Errorf("the JSON is nested deeper than the limit of %d levels", maxJSONDepth)
	}
	return errors.New("the JSON is not valid: " + syntax.Err.Error())
}

// recordWalker visits the members of one record after another.
type recordWalker struct {
	// visit is given each member's dotted path, and reports whether to visit the members of an object too.
	visit func(path []byte, member jsontext.Value) (descend bool)
	// levels has a decoder for each depth of object.
	levels []*walkLevel
	path   []byte
}

type walkLevel struct {
	source  bytes.Buffer
	decoder jsontext.Decoder
}

var jsonNouns = map[jsontext.Kind]string{'n': "null", 't': "true", 'f': "false", '"': "a text", '0': "a number", '[': "an array"}

func (w *recordWalker) walk(record []byte) error {
	w.path = w.path[:0]
	return jsonCause(w.walkObject(record, 0))
}

func (w *recordWalker) walkObject(object []byte, depth int) error {
	if depth == len(w.levels) {
		w.levels = append(w.levels, &walkLevel{})
	}
	level, prefix := w.levels[depth], len(w.path)
	level.source = *bytes.NewBuffer(object)
	d := &level.decoder
	d.Reset(&level.source, jsontext.AllowDuplicateNames(true))
	if kind := d.PeekKind(); kind != '{' {
		if err := d.SkipValue(); err != nil {
			return err
		}
		return fmt.Errorf("the record is %s, not an object", jsonNouns[kind])
	}
	_, err := d.ReadToken()
	for err == nil && d.PeekKind() != '}' {
		var name, member jsontext.Value
		if name, err = d.ReadValue(); err != nil {
			break
		}
		w.path, _ = jsontext.AppendUnquote(w.path[:prefix], name) // The decoder has checked it.
		if member, err = d.ReadValue(); err == nil && w.visit(w.path, member) && member.Kind() == '{' {
			w.path = append(w.path, '.')
			err = w.walkObject(member, depth+1)
		}
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	if err == nil && len(bytes.TrimSpace(object[d.InputOffset():])) > 0 {
		return errors.New("the line goes on after its object: give each record a line of its own")
	}
	return err
}

// jsonDatum returns a valid value, which may be spelled in buffer. An object or an array is its compact text.
func jsonDatum(member jsontext.Value, buffer *[]byte) datum {
	switch member.Kind() {
	case '0':
		return datum{kind: numberDatum, text: member}
	case 't', 'f':
		return datum{kind: truthDatum, text: member}
	case '"':
		*buffer, _ = jsontext.AppendUnquote((*buffer)[:0], member)
	case '{', '[':
		*buffer, _ = jsontext.AppendFormat((*buffer)[:0], member, jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true))
	default:
		return datum{}
	}
	return datum{kind: textDatum, text: *buffer}
}

// keyMatcher finds the fields that a key gives a value to.
type keyMatcher struct {
	fields []Field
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

func newKeyMatcher(fields []Field) *keyMatcher {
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
		steps[i] = nameKey(step)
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
	if exact := slices.DeleteFunc(slices.Clone(use.fields), func(i int) bool { return m.fields[i].Name != name }); len(exact) > 0 {
		use.fields, use.isExact = exact, true
	}
	if len(m.known) < maxColumns && len(name) <= maxKeyBytes {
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
	return fmt.Errorf("%s: the keys are %s", missing, quotedList(m.met))
}
