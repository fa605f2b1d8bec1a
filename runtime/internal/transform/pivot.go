package transform

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/informatica"
	"mapwright/runtime/internal/value"
)

func pivotKind() kind {
	return kind{
		groupsRows: true, dropsTransactions: true, countsPassed: true, reshapes: true,
		partition:  func(s *Step) Partition { return s.byGroup(settingsOf[*model.Pivot](s).GroupBy) },
		check:      checkPivot,
		build:      newPivot,
		inputsOnly: newPivotScanner,
	}
}

// compileCell compiles the aggregate function that fills a pivot's columns. It returns nil if there is none.
func (s *Step) compileCell() *expr.Program {
	formula, scope := settingsOf[*model.Pivot](s).Formula(s.Outline), s.scope()
	if formula == nil {
		return nil
	}
	scope.Language, scope.Probe = informatica.Language, nil
	// The model reports a function that does not suit its port.
	if program, _ := expr.Compile(formula, scope, model.Type{}); len(program.Aggregates) == 1 {
		return program
	}
	return nil
}

func checkPivot(s *Step) []model.Problem {
	_, problems := newPivotColumns(s)
	cell := s.compileCell()
	if cell == nil {
		return problems
	}
	for _, pin := range s.Pins {
		if result := cell.Aggregates[0].Result; !pin.In && !result.ConvertsTo(pin.Type.Base) {
			problems = append(problems, s.ProblemAt(pin.Port.At(model.FieldType),
				fmt.Sprintf("its values are of type %s, which cannot be converted to %s", result, pin.Type)))
		}
	}
	return problems
}

// pivot groups rows as an aggregator does, by its keys and also by their column. Each such group is one cell.
// The cells come in the order of those keys, so the cells of one row follow each other.
type pivot struct {
	step    *Step
	columns *pivotColumns
	cells   *grouper
	cell    *expr.Aggregate
	frame   expr.Frame
	rowKey  value.Key
	// stores has, by pin, how a cell's value enters each column that is wanted.
	stores []value.Conversion
	// zeros has, by pin, the 0 that stands in the empty cells of a column. It is nil where they are NULL.
	zeros []*value.Column

	// rows has the rows that are finished, and then the open one, whose key is openKey.
	rows         *value.Builder
	key, openKey []byte
	// sizes counts the input rows of each of those rows.
	sizes    []int64
	failures []failure
}

func newPivot(s *Step) (Operator, error) {
	settings, program := settingsOf[*model.Pivot](s), s.compileCell()
	p := &pivot{
		step: s, cell: program.Aggregates[0], rowKey: s.keyOf(s.PinsNamed(settings.GroupBy...)),
		stores: make([]value.Conversion, len(s.Pins)), zeros: make([]*value.Column, len(s.Pins)),
		rows: value.NewBuilder(s.shape(func(pin model.Pin) bool { return pin.Out })),
	}
	p.columns, _ = newPivotColumns(s)
	for index, pin := range s.Pins {
		if pin.In || s.Demand[index] == Unused {
			continue
		}
		p.stores[index] = value.NewConversion(p.cell.Result, pin.Type, s.env.Mapping.Conversions)
		if settings.Function == model.FunctionCount || settings.EmptyAsZero && p.cell.Result.IsNumber() {
			zero := expr.Zero(p.cell.Result).Constant
			p.zeros[index] = value.NewColumn(pin.Type.Base, 1)
			_ = p.stores[index](p.zeros[index], 0, zero, 0) // 0 fits every type that a number converts to.
		}
	}
	// In the rows that are grouped, the pin that names the columns holds the number of the column's pin instead.
	kept := s.shape(func(pin model.Pin) bool { return pin.In && pin.Out })
	kept[p.columns.from] = model.Integer
	cellKey := append(slices.Clone(p.rowKey), value.KeyPart{Column: p.columns.from, As: model.Integer})
	folds := foldsOf([]assignment{{pin: noPin, program: program}}, false)
	p.cells = newGrouper(newFolder(s, kept, folds, p.addCells), cellKey, false)
	return p, nil
}

func (p *pivot) Push(batch *value.Batch, out Output) error { return p.Prepare(batch)(out) }

// Prepare finds the rows' columns, and works out their keys.
func (p *pivot) Prepare(batch *value.Batch) func(Output) error {
	pins, lost := p.columns.find(batch, p.step.TraceLog)
	placed := *without(batch, lost)
	placed.Columns = slices.Clone(batch.Columns)
	placed.Columns[p.columns.from] = pins
	keys := p.cells.keysOf(&placed)
	return func(out Output) error {
		if _, err := p.step.report(p.withoutColumn(batch, lost), batch, nil, out); err != nil {
			return err
		}
		p.frame.Rows, p.frame.Columns, p.frame.Hidden = batch.Rows(), batch.Columns, batch.Hidden
		// The function's argument is a port, so reading it cannot fail.
		p.cells.collector(&p.frame, batch.Rows())(placed.Selection)
		return p.cells.add(&placed, keys, out)
	}
}

func (p *pivot) withoutColumn(batch *value.Batch, rows value.Selection) (failures []failure) {
	settings, from := settingsOf[*model.Pivot](p.step), p.columns.from
	for _, row := range rows {
		column := model.PivotColumn{Value: p.columns.valueAt(batch.Columns, row)}
		failures = append(failures, failure{
			row: row, place: p.step.Pins[from].Port.At(model.FieldName), pin: from,
			err: fmt.Errorf("%s is %s, and the pivot has no column for that: add one, or a column for other values",
				settings.Subject(), column.Describe()),
		})
	}
	return failures
}

// addCells puts finished cells into their rows.
func (p *pivot) addCells(cells *value.Batch, sizes []int64, out Output) error {
	for _, cell := range cells.Selection {
		p.key = p.rowKey.Append(p.key[:0], cells.Columns, cell)
		if p.rows.Len() == 0 || !bytes.Equal(p.key, p.openKey) {
			if err := p.openRow(cells, cell, out); err != nil {
				return err
			}
		}
		row, pin := p.rows.Len()-1, int(cells.Columns[p.columns.from].Int(cell))
		p.sizes[row] += sizes[cell]
		if log := p.step.TraceLog; log != nil {
			hidden := p.rows.Hidden(row)
			log.addCell(&hidden.Serial, cells.Hidden[cell].Serial, pin)
			p.rows.SetHidden(row, hidden)
		}
		if p.stores[pin] == nil {
			continue
		}
		column, err := p.rows.Columns()[pin], p.cell.Errors[cell]
		if !p.cell.Results.IsNull(cell) {
			err = p.stores[pin](column, row, p.cell.Results, cell)
		}
		if err != nil {
			column.SetNull(row)
			place := p.step.Pins[pin].Port.At(model.FieldType)
			p.failures = append(p.failures, failure{row: row, place: place, pin: pin, err: err})
		}
	}
	return nil
}

// openRow starts the row of a cell, with its keys and with every column empty.
func (p *pivot) openRow(cells *value.Batch, cell int, out Output) error {
	if p.rows.Full() {
		if err := p.emit(out); err != nil {
			return err
		}
	}
	p.openKey, p.sizes = append(p.openKey[:0], p.key...), append(p.sizes, 0)
	row := p.rows.Add(value.Hidden{Origin: cells.Hidden[cell].Origin})
	for pin, column := range p.rows.Columns() {
		switch {
		case column == nil:
		case p.stores[pin] == nil:
			column.Copy(row, cells.Columns[pin], cell)
		case p.zeros[pin] != nil:
			column.Copy(row, p.zeros[pin], 0)
		default:
			column.SetNull(row)
		}
	}
	return nil
}

func (p *pivot) emit(out Output) error {
	batch := p.rows.Take()
	lost, stop := p.step.report(p.failures, batch, nil, out)
	batch.Selection = batch.Selection.Without(lost)
	// A row that fails is reported as one, however many went into it.
	out.Count(RowCounts{Passed: rowsIn(batch.Selection, p.sizes), Rejected: rowsIn(lost, p.sizes) - int64(len(lost))})
	for pin, column := range batch.Columns {
		if p.stores[pin] != nil {
			p.step.countTruncated(pin, column, batch.Selection, out)
		}
	}
	p.sizes, p.failures = p.sizes[:0], nil
	return cmp.Or(out.Emit(0, batch), stop)
}

func (p *pivot) Flush(out Output) error {
	if err := p.cells.flush(out); err != nil || p.rows.Len() == 0 {
		return err
	}
	return p.emit(out)
}
