package sqlite

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// keyFormats knows the ways in which a column writes the values of a key, which SQLite compares as text.
// A table has few such ways, so each can be looked up through its index.
type keyFormats struct {
	*columnEncoder
	session *session
	table   database.Table

	scanned bool
	// places has the numbers of digits after the point that the column's decimals have.
	places []int
	// timeFormats are those of the column's times between from and to, other than the port's own.
	timeFormats []timeFormat
	from, to    time.Time
}

// timeFormat is a way to write a date and time.
type timeFormat struct {
	// layout has all the digits, of which the form keeps those within length, and zone follows them.
	layout string
	length int
	zone   string
	offset time.Duration
}

// newKeyFormats returns nil if the column has each of the port's values in only one way.
func newKeyFormats(s *session, t database.Table, b *columnEncoder) *keyFormats {
	base := b.PortType.Base
	keepsText := b.affinity == toText || b.affinity == asGiven
	if base.IsTemporal() && b.Format == nil || base == model.Decimal && keepsText {
		return &keyFormats{columnEncoder: b, session: s, table: t}
	}
	return nil
}

// textsOf lists the texts that may stand for a value in the column.
func (k *keyFormats) textsOf(ctx context.Context, from *value.Column, row int) ([]string, error) {
	switch {
	case from.IsNull(row):
		return nil, nil
	case k.PortType.Base == model.Decimal:
		return k.decimalTexts(ctx, from.Decimal(row))
	}
	return k.timeTexts(ctx, from.Moment(row).Time())
}

// noteWritten must follow each insert, since a decimal is written with the places that it has.
func (k *keyFormats) noteWritten(batch *value.Batch, row int) {
	if from := batch.Columns[k.Port]; k.PortType.Base == model.Decimal && !from.IsNull(row) {
		k.notePlaces(from.Decimal(row).Scale())
	}
}

func (k *keyFormats) notePlaces(places int) {
	if places <= model.MaxPrecision && !slices.Contains(k.places, places) {
		k.places = append(k.places, places)
	}
}

func (k *keyFormats) decimalTexts(ctx context.Context, d value.Decimal) (texts []string, err error) {
	if !k.scanned {
		rows, err := k.session.queryAll(ctx, fmt.Sprintf(
			"SELECT DISTINCT iif(instr(%[1]s, '.'), length(%[1]s) - instr(%[1]s, '.'), 0) "+
				"FROM %s WHERE typeof(%[1]s) = 'text'",
			dialect.Quote(k.Name), k.table.SQL(dialect)))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			places, _ := strconv.Atoi(row[0].Text)
			k.notePlaces(places)
		}
		k.scanned = true
	}
	whole, fraction, _ := strings.Cut(d.Trim().String(), ".")
	for _, places := range k.places {
		if places >= len(fraction) {
			texts = append(texts, strings.TrimSuffix(whole+"."+fraction+strings.Repeat("0", places-len(fraction)), "."))
		}
	}
	return texts, nil
}

func (k *keyFormats) timeTexts(ctx context.Context, t time.Time) (texts []string, err error) {
	if !k.scanned || t.Before(k.from) || t.After(k.to) {
		if err := k.scanAround(ctx, t); err != nil {
			return nil, err
		}
	}
	for _, form := range k.timeFormats {
		text := t.Add(form.offset).Format(form.layout)
		if strings.Trim(text[form.length:], " :.0") != "" {
			continue
		}
		text = text[:form.length] + form.zone
		if k.PortType.Base == model.Time {
			text = text[len(database.FirstDay+" "):]
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// scanAround widens the days whose forms are known. Through an index it reads only those days of a large table.
// The range grows fast, so that there are only a few scans where no index helps.
func (k *keyFormats) scanAround(ctx context.Context, t time.Time) error {
	if !k.scanned {
		k.from, k.to, k.scanned = t, t, true
	}
	const growth, secondsPerDay = 4, 24 * 60 * 60
	margin := 1 + growth*int((k.to.Unix()-k.from.Unix())/secondsPerDay)
	times := []time.Time{k.from, k.to, t}
	k.from = slices.MinFunc(times, time.Time.Compare).AddDate(0, 0, -margin)
	k.to = slices.MaxFunc(times, time.Time.Compare).AddDate(0, 0, margin)

	name := dialect.Quote(k.Name)
	text, within := name, name+" >= ? AND "+name+" < ?"
	// An offset can move a time's text by a day.
	bounds := []driver.Value{dayBound(k.from.AddDate(0, 0, -1)), dayBound(k.to.AddDate(0, 0, 2))}
	own := "separator = ' ' AND zone = '' AND (size = 19 OR size > 20 AND spelt NOT LIKE '%0')"
	switch k.PortType.Base {
	case model.Time:
		text, within, bounds = "'"+database.FirstDay+" ' || "+name, "true", nil
	case model.Date:
		own = "size = 10"
	}
	rows, err := k.session.queryAll(ctx, fmt.Sprintf(`SELECT DISTINCT separator, size, zone FROM (
		SELECT %[1]s AS spelt, substr(%[1]s, 11, 1) AS separator, length(%[1]s) AS size,
			ltrim(substr(%[1]s, 17), ':.0123456789') AS zone FROM %s WHERE %s) WHERE NOT (%s)`,
		text, k.table.SQL(dialect), within, own), bounds...)
	k.timeFormats = k.timeFormats[:0]
	for _, row := range rows {
		size, _ := strconv.Atoi(row[1].Text)
		if form, ok := newTimeFormat(row[0].Text, size, row[2].Text); ok {
			k.timeFormats = append(k.timeFormats, form)
		}
	}
	return err
}

// dayBound sorts as a day does, also beyond the years that have four digits.
func dayBound(t time.Time) string {
	if t.Year() > 9999 {
		return "9999-99"
	}
	return t.Format(time.DateOnly)
}

func newTimeFormat(separator string, size int, zone string) (timeFormat, bool) {
	form := timeFormat{layout: "2006-01-02 15:04:05.000000000", length: size - len(zone), zone: zone}
	if separator == "T" {
		form.layout = strings.Replace(form.layout, " ", "T", 1)
	}
	var ok bool
	form.offset, ok = database.ParseOffset(zone)
	const toDay, toMinute, toSecond = len(time.DateOnly), len("2006-01-02 15:04"), len(time.DateTime)
	return form, ok && (form.length == toDay || form.length == toMinute ||
		form.length >= toSecond && form.length <= len(form.layout))
}
