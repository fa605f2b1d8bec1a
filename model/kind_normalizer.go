package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"mapwright/model/syntax"
)

// MaxOccurs is the most input pins that one normalizer port may have.
const MaxOccurs = 10_000

// NormalizerKind declares [Normalizer].
var NormalizerKind = &Kind{
	Name: "normalizer", Title: "Normalizer", Prefix: "NRM", Color: 0xb04a8c, Category: CategoryReshape,
	OtherNames: []string{"Unpivot", "Columns to Rows", "Horizontal Pivot"},
	Summary:    "Turns columns into rows: a port that occurs n times makes n rows of each one.",
	Stream:     ChangesRows, Dialect: syntax.Informatica,
	Ports: PortRules{{Through, []Field{FieldOccurs, FieldDefault}}},
	codec: codecFor[Normalizer](), newSettings: func() Settings { return &Normalizer{} },
}

// Normalizer turns columns into rows: a port that occurs n times makes n rows of each input row.
type Normalizer struct {
	// FirstKey is the value of the GK pins for the first input row.
	//
	// Edits replace the pointer, so copies of a node can share it.
	//schema:default 1
	FirstKey *int64 `json:"first_key,omitzero"`
	// Persist continues the numbers from the last successful run. If it is not set, they continue when they reach a
	// target that keeps earlier rows, unless "conversions" is "powercenter".
	//
	// See [Graph.Persists].
	Persist *bool `json:"persist,omitzero"`
}

// The Part of each output pin of a repeated port. Its input pins count from 0 too.
const (
	OccurrenceValue = iota
	OccurrenceNumber
	InputRowNumber
)

// Kind implements [Settings].
func (*Normalizer) Kind() *Kind { return NormalizerKind }

// Numbers implements [Numberer].
func (n *Normalizer) Numbers() (start, step int64) { return *cmp.Or(n.FirstKey, new(int64(1))), 1 }

// PersistSetting implements [Numberer].
func (n *Normalizer) PersistSetting() **bool { return &n.Persist }

func (*Normalizer) givesNumbers(pin Pin) bool { return pin.Out && pin.Part == InputRowNumber }

func (n *Normalizer) clone() Settings { return new(*n) }

func (*Normalizer) generates(pin Pin) generation {
	switch {
	case pin.Out && pin.Part == OccurrenceNumber:
		return generation{what: "the number of the occurrence"}
	case pin.Out && pin.Part == InputRowNumber:
		return generation{what: "the number of the input row"}
	}
	return generation{}
}

func (*Normalizer) declare(o *Outline) {
	list, repeats := o.List(Section{}), false
	for i, port := range o.Ports {
		id := PortID{Index: i}
		o.declareSettings(list, i, portScope{})
		if port.Occurs < 0 || port.Occurs > MaxOccurs {
			o.report(Error, namingProblem, id.At(FieldOccurs), `"occurs" must be between 1 and %d`, MaxOccurs)
		}
		if port.Occurs <= 0 || port.Occurs > MaxOccurs {
			o.pin(Pin{Name: port.Name, Type: port.Type, In: true, Out: true, Port: id})
			continue
		}
		repeats = true
		for part := range port.Occurs {
			o.pin(Pin{Name: port.Name + "_in" + strconv.Itoa(part+1), Type: port.Type, In: true, Port: id, Part: part})
		}
		o.pin(Pin{Name: port.Name, Type: port.Type, Out: true, Port: id, Part: OccurrenceValue})
		o.pin(Pin{Name: "GCID_" + port.Name, Type: Type{Base: Integer}, Out: true, Port: id, Part: OccurrenceNumber})
		o.pin(Pin{Name: "GK_" + port.Name, Type: Type{Base: Bigint}, Out: true, Port: id, Part: InputRowNumber})
	}
	if !repeats && len(o.Ports) > 0 {
		o.warn(Place{}, "no port is repeated, so the rows pass unchanged")
	}
}

func (*Normalizer) summarize(v *Vertex) Summary {
	var s Summary
	rows := 0
	for index, pin := range v.Pins {
		if occurs := v.Port(pin.Port).Occurs; pin.In && occurs > 0 && pin.Part == 0 && len(s.Details) < maxDetails {
			rows = max(rows, occurs)
			s.Details = append(s.Details, v.Port(pin.Port).Name+" from "+listNames(v.occurrences(index)))
		}
	}
	if rows == 0 {
		return brief("has no repeated port yet")
	}
	s.Brief = "turns each row into " + english.Plural(rows, "row", "rows")
	s.Details = slices.Insert(s.Details, 0, s.Brief)
	return s
}

// occurrences names what is linked to each input of a repeated port, given the first of those pins.
func (v *Vertex) occurrences(first int) (names []string) {
	for index, pin := range v.Pins {
		if feed := v.Feeds[index]; pin.Port == v.Pins[first].Port && feed.Vertex != nil {
			names = append(names, feed.Vertex.Pins[feed.Pin].Name)
		} else if pin.Port == v.Pins[first].Port && pin.In {
			names = append(names, "no link")
		}
	}
	return names
}
