package database

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Layout matches a target's ports with the columns of its table. Its methods give standard SQL, which a driver may use.
type Layout struct {
	Table Table
	Traits
	Stored, Key []BoundColumn
	// PrimaryKey is the table's primary key, or nil unless all of it is stored.
	PrimaryKey []BoundColumn

	dialect Dialect
}

// BoundColumn is a column together with the port that it gets its values from.
type BoundColumn struct {
	Column
	Port     int
	PortType model.Type
	InKey    bool
	// Format is nil unless the column has dates as text, and the port says how.
	Format *value.DateFormat
}

func (t Target) newLayout(driver *Driver, at Table, columns []Column) (*Layout, error) {
	l, takenBy := &Layout{Table: at, dialect: driver.SQL}, map[int]string{}
	bindings := make([]BoundColumn, len(t.Ports))
	for i, port := range t.Ports {
		if !slices.Contains(t.Stored, i) && !slices.Contains(t.Key, i) {
			continue
		}
		place, err := findColumn(driver, columns, port.ColumnName(), Source{Table: t.Table}.subject())
		if err != nil {
			return nil, err
		}
		if other, taken := takenBy[place]; taken {
			return nil, fmt.Errorf("the ports %q and %q both write the column %q: remove the link to one of them",
				other, port.Name, columns[place].Name)
		}
		takenBy[place] = port.Name
		inKey := slices.Contains(t.Key, i)
		bindings[i] = BoundColumn{Column: columns[place], Port: i, PortType: port.Type, InKey: inKey}
		if port.Format != "" && !columns[place].NativeTime {
			bindings[i].Format, err = value.CompileDateFormat(port.Format)
			if err != nil {
				return nil, err
			}
		}
	}
	for _, i := range t.Stored {
		l.Stored = append(l.Stored, bindings[i])
		if bindings[i].KeyPosition > 0 {
			l.PrimaryKey = append(l.PrimaryKey, bindings[i])
		}
	}
	if len(l.PrimaryKey) < len(PrimaryKeyOf(columns)) {
		l.PrimaryKey = nil
	}
	for _, i := range t.Key {
		l.Key = append(l.Key, bindings[i])
	}
	return l, nil
}

// AppendText appends a value that is not NULL.
func (b *BoundColumn) AppendText(dst []byte, from *value.Column, row int) []byte {
	if b.Format != nil {
		return b.Format.Append(dst, from.Moment(row))
	}
	return from.AppendText(dst, row)
}

// Arguments lists what an action's statement binds, in order. A row is found only by a key that is stored.
func (l *Layout) Arguments(a Action) []BoundColumn {
	if a == Delete {
		return l.Key
	}
	return l.Stored
}

// Statement returns the SQL of an insert, an update or a delete.
func (l *Layout) Statement(a Action) string {
	var found, changed []string
	for i, b := range l.Arguments(a) {
		if b.InKey {
			found = append(found, l.equalsArgument(b, i))
		} else {
			changed = append(changed, l.equalsArgument(b, i))
		}
	}
	where := " WHERE " + strings.Join(found, " AND ")
	switch {
	case a == Insert:
		return "INSERT INTO " + l.TableAndColumns() + " VALUES (" + l.Placeholders() + ")"
	case a == Delete:
		return "DELETE FROM " + l.Table.SQL(l.dialect) + where
	case changed == nil:
		// With nothing but its key, the statement still tells whether the row is there.
		changed = found
	}
	return "UPDATE " + l.Table.SQL(l.dialect) + " SET " + strings.Join(changed, ", ") + where
}

func (l *Layout) equalsArgument(b BoundColumn, index int) string {
	return l.dialect.Quote(b.Name) + " = " + l.dialect.Placeholder(index+1)
}

// SearchStatement returns the SQL that finds the rows with a key, which is all that it binds.
func (l *Layout) SearchStatement(key []BoundColumn) string {
	equations := make([]string, len(key))
	for i, b := range key {
		equations[i] = l.equalsArgument(b, i)
	}
	return "SELECT 1 FROM " + l.Table.SQL(l.dialect) + " WHERE " + strings.Join(equations, " AND ")
}

// TableAndColumns is the table with its stored columns.
func (l *Layout) TableAndColumns() string {
	names := make([]string, len(l.Stored))
	for i, b := range l.Stored {
		names[i] = l.dialect.Quote(b.Name)
	}
	return l.Table.SQL(l.dialect) + " (" + strings.Join(names, ", ") + ")"
}

// Placeholders lists one placeholder for each stored column.
func (l *Layout) Placeholders() string {
	marks := make([]string, len(l.Stored))
	for i := range marks {
		marks[i] = l.dialect.Placeholder(i + 1)
	}
	return strings.Join(marks, ", ")
}
