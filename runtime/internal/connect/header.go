package connect

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/runtime/internal/value"
)

// headerLines is how many lines, after those that skip passes over, are searched for the header.
const headerLines = 100

// absent is the position of an optional field that the file lacks. No record reaches it.
const absent = maxColumns

// layout says where a file keeps each field.
type layout struct {
	// positions has the place in a record of each field.
	positions []int
	// width is the number of fields in a record.
	width int
}

// headerSearch looks for the first row that names every field, in any format.
type headerSearch struct {
	fields []Field
	// unit is what messages call a row, such as "line" or "row".
	unit string
	// nearest is the best row so far, or nil if none was offered.
	nearest *candidate
	// offered has the rows of the latest file or sheet.
	offered []textRow
}

// candidate is one row taken as a header.
type candidate struct {
	line      int64
	columns   []string
	positions []int
	missing   []string
	// doubt says that the row has a name more often, or less, than the ports do.
	doubt error
}

// offer tries the cells of the row with that number, and reports whether it is the best so far.
func (h *headerSearch) offer(line int64, cells []string) bool {
	if len(h.offered) > 0 && line < h.offered[len(h.offered)-1].line {
		h.offered = nil
	}
	h.offered = append(h.offered, textRow{line: line, cells: cells})
	c := readHeader(line, columnNames(cells), h.fields)
	if c.excuse(h.fields); !c.isBetterThan(h.nearest) {
		return false
	}
	h.nearest = c
	return true
}

func (h *headerSearch) isFound() bool { return h.nearest != nil && len(h.nearest.missing) == 0 }

// layout returns where the best row has the fields, or an error that names those that it lacks.
// If no row was offered, that is [io.EOF]. Rows of data above the header are an error too.
func (h *headerSearch) layout() (layout, error) {
	switch c := h.nearest; {
	case c == nil:
		return layout{}, io.EOF
	case len(c.missing) > 0:
		return layout{}, c.missingError(h.unit)
	case c.doubt != nil:
		return layout{}, fmt.Errorf("%s %d %w", h.unit, c.line, c.doubt)
	default:
		found := layout{positions: c.positions, width: len(c.columns)}
		return found, tableShape{fields: h.fields, layout: found}.check(h.offered, c.line, h.unit)
	}
}

// foundNothing reports whether no row named any field, so that the file may have no header at all.
func (h *headerSearch) foundNothing() bool {
	return h.nearest == nil || len(h.nearest.missing) == len(h.fields)
}

// excuse lets a row that names any field lack the optional ones.
func (c *candidate) excuse(fields []Field) {
	if len(c.missing) == len(fields) {
		return
	}
	c.missing = nil
	for i, field := range fields {
		if c.positions[i] == absent && !field.Optional {
			c.missing = append(c.missing, field.Name)
		}
	}
}

func (c *candidate) isBetterThan(other *candidate) bool {
	if other == nil || len(c.missing) != len(other.missing) {
		return other == nil || len(c.missing) < len(other.missing)
	}
	return len(c.columns) > len(other.columns)
}

// readHeader matches fields to the columns. Fields of one name take its columns in order.
func readHeader(line int64, columns []string, fields []Field) *candidate {
	c, names := &candidate{line: line, columns: columns}, namesOf(fields)
	exact, folded := groupNames(names, c.columns, strings.TrimSpace), groupNames(names, c.columns, nameKey)
	isMisspelled := func(port int) bool { return !exact[strings.TrimSpace(names[port])].isPaired() }
	c.positions = make([]int, len(fields))
	for i, name := range names {
		group := folded[nameKey(name)]
		// Names that differ only in case, such as n and N, are told apart if the spelling settles them all.
		if !slices.ContainsFunc(group.ports, isMisspelled) {
			group = exact[strings.TrimSpace(name)]
		}
		switch {
		case len(group.columns) == 0:
			c.missing, c.positions[i] = append(c.missing, name), absent
		case group.isPaired():
			c.positions[i] = group.columns[slices.Index(group.ports, i)]
		case c.doubt == nil:
			c.doubt = fmt.Errorf("has %s named %s for %s: "+
				"give each such column one port, or set bind to position",
				english.Plural(len(group.columns), "column", ""), value.Quote([]byte(name)), english.Plural(len(group.ports), "port", ""))
		}
	}
	return c
}

// namesakes are the places of the ports and the columns that have one name.
type namesakes struct{ ports, columns []int }

func (n namesakes) isPaired() bool { return len(n.ports) == len(n.columns) }

func groupNames(ports, columns []string, key func(string) string) map[string]namesakes {
	groups := make(map[string]namesakes, len(ports))
	for i, name := range ports {
		group := groups[key(name)]
		group.ports = append(group.ports, i)
		groups[key(name)] = group
	}
	for i, name := range columns {
		if group, wanted := groups[key(name)]; wanted {
			group.columns = append(group.columns, i)
			groups[key(name)] = group
		}
	}
	return groups
}

func (c *candidate) missingError(unit string) error {
	noun := english.PluralWord(len(c.missing), "column", "")
	return fmt.Errorf("no %s %s: %s %d has %s", noun, quotedList(c.missing), unit, c.line, quotedList(c.columns))
}

var errFarHeader = fmt.Errorf("the first %d lines are blank: set skip to reach the header", headerLines)

var errHeaderAgain = errors.New("the line repeats the header, as where files were joined: remove it, " +
	"or set on_error to reject. If it is data, set header to false and skip to pass the real one")
