// Package sample generates rows for sources that have no data, so that a mapping's logic can be previewed.
//
// The values fit their ports, and are chosen to get as far as they can: they are what conditions compare
// them with, numbers and dates where text is converted, and the same on both sides of a join or a lookup.
//
// It uses model, model/syntax and runtime/internal/value.
package sample

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Rows is the number of rows that each source gets.
const Rows = 5

// Fill returns the edit that gives some sources sample rows, in place of any that they have.
func Fill(sources ...model.NodeID) model.Edit {
	return func(m *model.Mapping) error {
		g := model.Resolve(m)
		hints := gather(g)
		for _, v := range g.Vertices {
			if v.Kind() != model.SourceKind || !slices.Contains(sources, v.ID) {
				continue
			}
			rows := make([]model.Row, Rows)
			for row := range rows {
				for pin, port := range v.Ports {
					var cell *string
					if hint := hints.of(model.End{Vertex: v, Pin: pin}); !hint.wantsNull || row%2 == 0 {
						cell = new(hint.cell(port, v.File(), row))
					}
					rows[row] = append(rows[row], cell)
				}
			}
			setRows := func(n *model.Node) { n.Settings.(*model.Source).Rows = rows }
			if err := model.ChangeNode(v.ID, setRows)(m); err != nil {
				return err
			}
		}
		return nil
	}
}

// cell leaves the last row without the values that conditions look for, so that both of their outcomes show.
func (h *hint) cell(port model.Port, file *model.File, row int) string {
	parse, err := (value.Spelling{DateFormat: port.Format}).Parser(port.Type)
	if err == nil && len(h.wanted) > 0 && row < Rows-1 {
		wanted, column := h.wanted[row%len(h.wanted)], value.NewColumn(port.Type.Base, 1)
		if parse(column, 0, []byte(wanted)) == nil && !column.WasCut(0) {
			return inFile(wanted, port, file)
		}
	}
	switch base := port.Type.Base; {
	case base.IsTemporal():
		return dateText(row, port.Format, base)
	case base.IsNumber():
		return inFile(h.number(port.Type, row), port, file)
	}
	return h.text(row)
}

func inFile(text string, port model.Port, file *model.File) string {
	if port.Type.Base.IsNumber() && file.DecimalSeparator != "" {
		return strings.Replace(text, ".", file.DecimalSeparator, 1)
	}
	return text
}

// number is small and never 0, so that it fits wherever it goes and can be divided by.
func (h *hint) number(t model.Type, row int) string {
	digit := strconv.Itoa(row + 1)
	switch {
	case t.Precision > 0 && t.Precision == t.Scale:
		return "0." + digit
	case t.Scale > 0 && !h.isKey:
		return digit + ".5"
	}
	return digit
}

func (h *hint) text(row int) string {
	fits := func(text string) bool { return h.length == 0 || utf8.RuneCountInString(text) <= h.length }
	switch date := dateText(row, h.dateFormat, model.Datetime); {
	case h.dateFormat != "" && fits(date):
		return date
	case h.dateFormat != "" || h.isPartOfDate:
		// Pairs from 10 to 12 are a year, a month and a day in whichever order they are taken.
		digits := strings.Repeat(strconv.Itoa(10+row%3), 4)
		return digits[:min(len(digits), cmp.Or(h.length, len(digits)))]
	case h.isNumber:
		return strconv.Itoa(row + 1)
	case h.length == 1:
		return string(rune('A' + row))
	}
	name := []rune(h.name)
	return string(name[:min(len(name), cmp.Or(h.length, len(name)+1)-1)]) + strconv.Itoa(row+1)
}

func dateText(row int, format string, base model.Base) string {
	column := value.NewColumn(base, 1)
	moment := time.Date(2024, time.Month(row+1), 15, 0, 0, 0, 0, time.UTC)
	if base == model.Time {
		moment = time.Date(1, 1, 1, 9+row, 30, 0, 0, time.UTC)
	}
	column.SetMoment(0, value.MomentOf(moment))
	if compiled, err := value.CompileDateFormat(format); err == nil && format != "" {
		return string(compiled.Append(nil, column.Moment(0)))
	}
	return column.Format(0)
}
