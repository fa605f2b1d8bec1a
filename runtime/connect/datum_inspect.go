package connect

import (
	"strconv"
	"time"

	"mapwright/model"
	"mapwright/runtime/value"
)

// takeDatum notes a value for the type of its column. Text stays text, unless it is a date in ISO form.
// A number that no decimal holds is taken as beyond.
func (k *sketcher) takeDatum(column int, d datum, beyond model.Base) {
	switch d.kind {
	case nullDatum, brokenDatum:
	case numberDatum, exactDatum:
		k.takeTyped(column, numberBase(d.text, beyond))
	case dateDatum, timeDatum, datetimeDatum:
		k.takeTyped(column, momentKinds[d.kind].base)
	case textDatum, truthDatum:
		isNull := len(d.text) > 0 && string(d.text) == k.file.Null
		if isNull || len(d.text) >= len(time.DateOnly) && d.text[4] == '-' && d.text[7] == '-' {
			k.take(column, d.text)
		} else {
			k.takeTyped(column, model.String)
		}
	}
}

var parseAnyDecimal = value.NewParser(model.Type{Base: model.Decimal})

func numberBase(number []byte, beyond model.Base) model.Base {
	switch whole, err := strconv.ParseInt(string(number), 10, 64); {
	case err == nil && whole == int64(int32(whole)):
		return model.Integer
	case err == nil:
		return model.Bigint
	case parseAnyDecimal(value.NewColumn(model.Decimal, 1), 0, number) == nil:
		return model.Decimal
	}
	return beyond
}
