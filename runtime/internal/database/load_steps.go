package database

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Snapshot shows the database with what the transaction has written so far. Nothing may be written until it is closed.
func (t *Transaction) Snapshot() *Snapshot {
	return newSnapshot(t.ctx, t.at.driver, t.session, func() {})
}

// RefersTo reports whether the load's table has a foreign key to another's.
func (l *Load) RefersTo(parent *Load) bool { return l.transaction.refers(l, parent) }

// MayBeReadBy reports whether a source names the load's table, or any view, since that may be a view of the table.
func (l *Load) MayBeReadBy(source Source) (bool, error) {
	tables, err := l.transaction.session.Tables(l.transaction.ctx)
	return slices.ContainsFunc(tables, func(t Table) bool {
		return (t.View || slices.Contains(l.layout.Related, t.TableID)) && source.Mentions(t.Name)
	}), err
}

// Mentions reports whether the source's table or query has the name of a table in it, as a whole word.
func (s Source) Mentions(table string) bool {
	_, name := SplitTableName(table)
	word := regexp.MustCompile(`(?i)(^|[^\pL\pN_])` + regexp.QuoteMeta(strings.ToValidUTF8(name, "?")) + `($|[^\pL\pN_])`)
	return word.MatchString(s.Table + " " + s.Query.Text)
}

// FirstKeyFrom returns the table's first key at or past a number, upwards or downwards. It finds none unless the key is one number.
func (l *Load) FirstKeyFrom(number int64, upwards bool) (key int64, found bool, err error) {
	if len(l.layout.Key) != 1 || !l.layout.Key[0].SuggestedType.Base.IsNumber() {
		return 0, false, nil
	}
	first, past, t := "max", "<=", l.transaction
	if upwards {
		first, past = "min", ">="
	}
	d := l.layout.dialect
	column := d.Quote(l.layout.Key[0].Name)
	statement := fmt.Sprintf("SELECT %s FROM %s WHERE %s %s %d",
		d.CastToBigint(first+"("+column+")"), l.layout.Table.SQL(d), column, past, number)
	rows, err := t.session.Query(t.ctx, Query{Text: statement}, 1)
	if err != nil {
		return 0, false, err
	}
	defer rows.Close(t.ctx)
	cells, err := rows.Fetch(t.ctx, 1)
	if err != nil || cells[0][0].Text == "" {
		return 0, false, err
	}
	key, err = strconv.ParseInt(cells[0][0].Text, 10, 64)
	return key, err == nil, err
}
