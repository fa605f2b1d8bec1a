package database

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Target is what a mapping says of a table that it writes.
type Target struct {
	Table string
	Write model.WriteMode
	// Ports has one for each column of a batch. Stored and Key index it.
	Ports       []model.Port
	Stored, Key []int
	// Tolerant goes on after a row that the database refuses.
	Tolerant bool
}

// keyRole is a new column's part in the primary key.
type keyRole uint8

const (
	notKey keyRole = iota
	givenKey
	// A generatedKey is a whole number that is all of the key, and that the target leaves to the database.
	generatedKey
)

func (t Target) creation(at table, s session) (string, error) {
	var items, key []string
	for i, port := range t.Ports {
		role, required := notKey, ""
		if slices.Contains(t.Key, i) {
			role, required = givenKey, " NOT NULL"
			if len(t.Key) == 1 && port.Type.Base.IsWhole() && !slices.Contains(t.Stored, i) {
				role = generatedKey
			}
		}
		declared, err := s.declare(port, role)
		if err != nil {
			return "", err
		}
		items = append(items, quote(port.ColumnName())+" "+declared+required)
	}
	for _, i := range t.Key {
		key = append(key, quote(t.Ports[i].ColumnName()))
	}
	if key != nil {
		items = append(items, "PRIMARY KEY ("+strings.Join(key, ", ")+")")
	}
	return "CREATE TABLE " + at.sql() + " (" + strings.Join(items, ", ") + ")", nil
}

// layout ties a target's ports to the columns of its table.
type layout struct {
	table table
	traits
	stored, key []binding
	// primary is the table's primary key, or nil unless all of it is stored.
	primary []binding
}

type binding struct {
	column
	port     int
	portType model.Type
	inKey    bool
	// format is nil unless the column has dates as text, and the port says how.
	format *value.DateFormat
}

func (t Target) layOut(at table, columns []column) (*layout, error) {
	l, takenBy := &layout{table: at}, map[int]string{}
	bindings := make([]binding, len(t.Ports))
	for i, port := range t.Ports {
		if !slices.Contains(t.Stored, i) && !slices.Contains(t.Key, i) {
			continue
		}
		place, err := findColumn(columns, port.ColumnName(), "table "+t.Table)
		if err != nil {
			return nil, err
		}
		if other, taken := takenBy[place]; taken {
			return nil, fmt.Errorf("the ports %s and %s are both the column %s", other, port.Name, columns[place].name)
		}
		takenBy[place] = port.Name
		bindings[i] = binding{column: columns[place], port: i, portType: port.Type, inKey: slices.Contains(t.Key, i)}
		if port.Format != "" && !columns[place].native {
			if bindings[i].format, err = value.CompileDateFormat(port.Format); err != nil {
				return nil, err
			}
		}
	}
	for _, i := range t.Stored {
		l.stored = append(l.stored, bindings[i])
		if bindings[i].key > 0 {
			l.primary = append(l.primary, bindings[i])
		}
	}
	if len(l.primary) < len(keyOf(columns)) {
		l.primary = nil
	}
	for _, i := range t.Key {
		l.key = append(l.key, bindings[i])
	}
	return l, nil
}

// appendText appends a value that is not NULL.
func (b *binding) appendText(dst []byte, from *value.Column, row int) []byte {
	if b.format != nil {
		return b.format.Append(dst, from.Moment(row))
	}
	return from.AppendText(dst, row)
}

// arguments lists what an action's statement binds, in order. A row is found only by a key that is stored.
func (l *layout) arguments(a action) []binding {
	if a == remove {
		return l.key
	}
	return l.stored
}

// statement returns the SQL of an insert, an update or a delete. Mark comes before the number of an argument.
func (l *layout) statement(a action, mark string) string {
	var found, changed []string
	for i, b := range l.arguments(a) {
		if b.inKey {
			found = append(found, b.equation(mark, i))
		} else {
			changed = append(changed, b.equation(mark, i))
		}
	}
	where := " WHERE " + strings.Join(found, " AND ")
	switch {
	case a == insert:
		return "INSERT INTO " + l.heading() + " VALUES (" + l.placeholders(mark) + ")"
	case a == remove:
		return "DELETE FROM " + l.table.sql() + where
	case changed == nil:
		// With nothing but its key, the statement still tells whether the row is there.
		changed = found
	}
	return "UPDATE " + l.table.sql() + " SET " + strings.Join(changed, ", ") + where
}

func (b *binding) equation(mark string, index int) string {
	return quote(b.name) + " = " + mark + strconv.Itoa(index+1)
}

// search returns the SQL that finds the rows with a key, which is all that it binds.
func (l *layout) search(key []binding, mark string) string {
	equations := make([]string, len(key))
	for i, b := range key {
		equations[i] = b.equation(mark, i)
	}
	return "SELECT 1 FROM " + l.table.sql() + " WHERE " + strings.Join(equations, " AND ")
}

// heading is the table with its stored columns.
func (l *layout) heading() string {
	names := make([]string, len(l.stored))
	for i, b := range l.stored {
		names[i] = quote(b.name)
	}
	return l.table.sql() + " (" + strings.Join(names, ", ") + ")"
}

func (l *layout) placeholders(mark string) string {
	marks := make([]string, len(l.stored))
	for i := range marks {
		marks[i] = mark + strconv.Itoa(i+1)
	}
	return strings.Join(marks, ", ")
}
