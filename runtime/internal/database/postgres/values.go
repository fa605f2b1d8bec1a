package postgres

import (
	"bytes"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// valueEncoder makes the text that is sent to the server for a value.
// It refuses a value that the server would silently round or cut.
type valueEncoder struct {
	session *session
	// inUTC has, by port, the server's reading of the texts in the batch that are not ISO.
	inUTC map[int]map[string]string
	// moneyPoint and moneyPlaces follow the server's lc_monetary. They are known once moneyPoint is set.
	moneyPoint  string
	moneyPlaces int
}

// zonedTypes has the types whose text may name a zone, with the SQL that gives the text v in a definite one.
var zonedTypes = map[uint32]string{
	dateID: "v::timestamptz", timestampID: "v::timestamptz", timestamptzID: "v::timestamptz",
	// AT TIME ZONE would make 00:00 of 24:00.
	timeID:   "CASE WHEN v::timetz = v::time::timetz THEN v::time ELSE (v::timetz AT TIME ZONE 'UTC')::time END",
	timetzID: "v::timetz", timestamptzArrayID: "v::timestamptz[]",
	tstzrangeID: "v::tstzrange", tstzmultirangeID: "v::tstzmultirange",
}

// prepare asks the server for all that the changes' values need.
func (p *valueEncoder) prepare(
	ctx context.Context, l *database.Layout, batch *value.Batch, changes []database.RowChange,
) (err error) {
	p.inUTC = map[int]map[string]string{}
	for i := range l.Stored {
		switch b := &l.Stored[i]; {
		case b.TypeID == moneyID && p.moneyPoint == "":
			err = p.readMoneyFormat(ctx)
		case zonedTypes[b.TypeID] != "" && (!b.NativeTime || !b.PortType.Base.IsTemporal()):
			err = p.readInUTC(ctx, b, batch.Columns[b.Port], changes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *valueEncoder) readMoneyFormat(ctx context.Context) error {
	rows, err := p.session.queryAll(ctx, `SELECT scale(1::money::numeric), substring(0.5::money::text FROM '0(\D)5')`)
	if err != nil {
		return err
	}
	p.moneyPlaces, _ = strconv.Atoi(rows[0][0])
	p.moneyPoint = rows[0][1]
	if p.moneyPoint == "" {
		p.moneyPoint = "."
	}
	return nil
}

// readInUTC has the server read texts such as "March 5, 2024 10:00 EST", which only it can.
func (p *valueEncoder) readInUTC(
	ctx context.Context, b *database.BoundColumn, from *value.Column, changes []database.RowChange,
) error {
	var texts []string
	for _, s := range changes {
		if from.IsNull(s.Row) || s.Wanted == database.Delete && !b.InKey {
			continue
		}
		text := string(b.AppendText(nil, from, s.Row))
		if _, ok := database.ParseISO(text, b.SuggestedType.Base); !ok || !b.NativeTime {
			texts = append(texts, text)
		}
	}
	if texts == nil {
		return nil
	}
	list, err := json.Marshal(texts)
	if err != nil {
		return err
	}
	p.inUTC[b.Port] = map[string]string{}
	return p.session.asReader(ctx, func() error {
		rows, err := p.session.queryAll(ctx,
			"SELECT v, "+zonedTypes[b.TypeID]+" FROM json_array_elements_text($1::json) AS given (v)", string(list))
		for _, row := range rows {
			p.inUTC[b.Port][row[0]] = row[1]
		}
		return err
	})
}

// appendValue appends the text of a value that is not NULL.
func (p *valueEncoder) appendValue(dst []byte, b *database.BoundColumn, from *value.Column, row int) ([]byte, error) {
	text := b.AppendText(dst, from, row)
	switch base := from.Base(); {
	case base == model.Decimal && b.SuggestedType.Base.IsWhole():
		return from.Decimal(row).Trim().Append(dst), nil
	case b.TypeID == numericID && b.Scale != nil && losesPlaces(text, *b.Scale):
		return nil, b.RefuseValue(text, "round it first, or give the port the type "+b.SuggestedType.String())
	case b.TypeID == moneyID:
		return p.money(b, text)
	case b.TypeID == float4ID:
		return text, b.CheckFloat(text, 32)
	case b.TypeID == float8ID:
		return text, b.CheckFloat(text, 64)
	case b.NativeTime && base.IsTemporal():
		return withZone(b, text, base), checkTimeParts(b, from.Moment(row), text)
	case b.NativeTime || p.inUTC[b.Port] != nil:
		return p.moment(b, text)
	}
	return text, nil
}

func losesPlaces(number []byte, places int) bool {
	d, err := value.ParseDecimal(bytes.TrimSpace(number))
	if err != nil || d.Scale() <= places {
		return false
	}
	rounded, err := d.Round(places)
	return err != nil || rounded.Cmp(d) != 0
}

// money takes a number port's value, or text such as $1,000.50.
func (p *valueEncoder) money(b *database.BoundColumn, text []byte) ([]byte, error) {
	amount := string(text)
	if b.PortType.Base.IsNumber() {
		amount = strings.Replace(amount, ".", p.moneyPoint, 1)
	}
	_, fraction, _ := strings.Cut(amount, p.moneyPoint)
	if strings.ContainsAny(fraction[min(p.moneyPlaces, len(fraction)):], "123456789") {
		return nil, b.RefuseValue(text, "round it to "+strconv.Itoa(p.moneyPlaces)+" places first")
	}
	return []byte(amount), nil
}

// withZone says that a time is in UTC, since the session is in the server's zone.
func withZone(b *database.BoundColumn, text []byte, base model.Base) []byte {
	switch {
	case b.TypeID != timestamptzID:
		return text
	case base == model.Date:
		return append(text, " 00:00:00+00"...)
	}
	return append(text, "+00"...)
}

func checkTimeParts(b *database.BoundColumn, m value.Moment, text []byte) error {
	if advice := b.AdviceOnParts(m); advice != "" {
		return b.RefuseValue(text, advice)
	}
	return nil
}

var startsWithDay = lazyregexp.New(`^\s*\d+[-/.]\d+[-/.]\d+`)

// moment gives text for a column of dates or times in UTC.
func (p *valueEncoder) moment(b *database.BoundColumn, text []byte) ([]byte, error) {
	if b.TypeID == timeID && startsWithDay().Match(text) {
		return nil, b.RefuseValue(text, "to drop the day, make the port a time")
	}
	normalized, wasRead := p.inUTC[b.Port][string(text)]
	if !wasRead {
		normalized = string(text)
	}
	base := b.SuggestedType.Base
	t, ok := database.ParseISO(normalized, base)
	if !ok || !b.NativeTime {
		// Only the server knows such values as infinity.
		return []byte(normalized), nil
	}
	if b.TypeID == dateID {
		if err := checkTimeParts(b, value.MomentOf(t), text); err != nil {
			return nil, err
		}
	}
	return withZone(b, t.AppendFormat(text[:0], database.ISOLayouts[base]), base), nil
}
