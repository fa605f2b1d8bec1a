package connect

import (
	"bytes"
	"strconv"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// datumSketcher is a sketcher for a file whose values have types.
type datumSketcher struct {
	*sketcher
	mixtures map[int]*mixture
}

// mixture is what makes text of a column that also has numbers or dates.
type mixture struct {
	hasTyped  bool
	firstText string
	// hasWords says that some text spells no number, and hasMark that one has a point or a comma.
	hasWords, hasMark bool
}

func newDatumSketcher(file model.File) *datumSketcher {
	return &datumSketcher{newSketcher(file), map[int]*mixture{}}
}

// sketch adds a note for each column that is text although it has numbers or dates.
func (k *datumSketcher) sketch() Sketch {
	sketch := k.sketcher.sketch()
	for i, port := range sketch.Ports {
		switch m := k.mixtures[i]; {
		case m == nil || m.firstText == "":
		case m.hasTyped:
			sketch.Notes = append(sketch.Notes, port.Name+" stays text, because of "+m.firstText)
		case m.hasMark && !m.hasWords:
			sketch.Notes = append(sketch.Notes, port.Name+" stays text, because the file has its numbers as text, such as "+
				m.firstText+": to calculate with it, make it a decimal")
		}
	}
	return sketch
}

// takeDatum notes a value for the type of its column. Text stays text, unless it is a date in ISO form.
// A number that no decimal holds is taken as beyond.
func (k *datumSketcher) takeDatum(column int, d datum, beyond model.Base) {
	m := k.mixtures[column]
	if m == nil {
		m = &mixture{}
		k.mixtures[column] = m
	}
	switch d.kind {
	case nullDatum, brokenDatum:
	case numberDatum, exactDatum:
		m.hasTyped = true
		k.takeTyped(column, numberBase(d.text, beyond))
	case dateDatum, timeDatum, datetimeDatum:
		m.hasTyped = true
		k.takeTyped(column, d.kind.momentBase())
	case textDatum, truthDatum:
		isNull := len(d.text) > 0 && string(d.text) == k.file.Null
		if isNull || len(d.text) >= len(time.DateOnly) && d.text[4] == '-' && d.text[7] == '-' {
			k.take(column, d.text)
			return
		}
		if m.firstText == "" {
			m.firstText = value.Quote(d.text)
		}
		if !m.hasWords && len(d.text) > 0 {
			m.hasWords, m.hasMark = !looksLikeNumber(string(d.text)), m.hasMark || bytes.ContainsAny(d.text, ".,")
		}
		k.takeTyped(column, model.String)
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
