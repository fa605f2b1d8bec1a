package preview

import (
	"cmp"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// MaxTableRows is the most rows that a preview keeps for one table. It counts all of them.
const MaxTableRows = 100_000

// Table is the rows that leave by one output, with those that failed in their places.
// It keeps the engine's batches, and makes text only of the cells that are asked for.
type Table struct {
	Name    string
	Columns []Column
	// Passed counts the rows that did not fail, kept or not.
	Passed int64
	// Truncated is set when there were more rows than a table keeps.
	Truncated bool

	rows []tableRow
	tableSetting
	// detailed and whole are what [Table.Detailed] returns. A file's has only whole, which is its target's.
	detailed, whole *Table
}

// tableSetting is what all the tables of an output share.
type tableSetting struct {
	node            *model.Node
	output, outputs int
	looping         bool
	traceLog        *transform.TraceLog
	// harmless has the errors of values that only the preview computes.
	harmless map[cellKey]*plan.RowError
}

// Column describes a column of a [Table].
type Column struct {
	Name string
	Type model.Type
	// Role is [model.Input] or [model.Variable] for a column that does not leave the node.
	Role model.Role
	// Unknown marks a column that has no values because of an error in the node.
	Unknown bool
	// Previous marks a variable as it was before the row set it, or with OfLoop the pass.
	Previous, OfLoop bool

	pin     int
	section model.Section
	// derived marks a column of a transformer's output, which is computed only for the rows that go there.
	derived bool
	format  *value.DateFormat
}

// ColumnOfPort returns the index of the column that has a port's values, or -1. A name is not enough: a transformer's
// input, variable and output may share one, and a node with an error may show only its inputs.
func (t *Table) ColumnOfPort(section model.Section, name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool {
		return c.section == section && c.Name == name && !c.Previous
	})
}

// Cell is one value of a [Table].
type Cell struct {
	Text  string
	State CellState
	// Err is set in a cell that [Failed].
	Err *plan.RowError
}

// CellState is what a cell holds.
type CellState uint8

// The states.
const (
	Present CellState = iota
	Null
	// Cut is a string that was shortened to fit its port.
	Cut
	// Failed is a value that could not be read, converted or computed.
	Failed
	// NotComputed is a value that was never computed.
	NotComputed
)

type tableRow struct {
	batch   *value.Batch
	row     int
	failure *plan.RowError
	// serial is the row's in the stream that it leaves by, or 0, and inlet the one that it came by.
	serial value.Serial
	inlet  int32
	// place is its index among all the output's rows. Listed counts those before it that passed or failed,
	// and input the rows that have come into a transformer, this one too.
	place, listed, input int32
	outcome              Outcome
}

type cellKey struct {
	origin value.Origin
	serial value.Serial
	pin    int
}

// Len returns the number of rows that were kept, failed ones included.
func (t *Table) Len() int { return len(t.rows) }

// Failure returns the error of a row that failed at this node, or nil.
func (t *Table) Failure(row int) *plan.RowError { return t.rows[row].failure }

// Cell returns one value.
func (t *Table) Cell(row, column int) Cell {
	at, c := t.rows[row], t.Columns[column]
	switch {
	case c.pin == markPin:
		return markOf(at)
	case c.Previous:
		return t.previous(at, c)
	case c.derived && !at.isListed():
		return Cell{State: NotComputed}
	}
	values := at.batch.Columns[c.pin]
	failure := at.failure
	if (failure == nil || failure.Pin != c.pin) && (values == nil || values.IsNull(at.row)) {
		// An input fails before its row has a ticket.
		origin := at.batch.Hidden[at.row].Origin
		failure = cmp.Or(t.harmless[cellKey{origin, at.mark(), c.pin}],
			t.harmless[cellKey{origin, t.Row(row).main(), c.pin}])
	}
	switch {
	case failure != nil && failure.Pin == c.pin:
		return Cell{Text: failure.Given, State: Failed, Err: failure}
	case values == nil:
		return Cell{State: NotComputed}
	case values.IsNull(at.row):
		return Cell{State: Null}
	case c.format != nil:
		return Cell{Text: string(c.format.Append(nil, values.Moment(at.row)))}
	case c.Type.Length > 0 && values.WasCut(at.row):
		return Cell{Text: values.Format(at.row), State: Cut}
	}
	return Cell{Text: values.Format(at.row)}
}

// previous has no value for a loop variable until the loop's first pass.
func (t *Table) previous(at tableRow, c Column) Cell {
	row, ok := t.traceLog.Previous.Find(at.mark())
	if !ok || at.outcome == Looped && c.OfLoop {
		return Cell{State: NotComputed}
	}
	return cellOf(t.traceLog.Previous.All().Columns[c.pin], row)
}

func cellOf(values *value.Column, row int) Cell {
	if values.IsNull(row) {
		return Cell{State: Null}
	}
	return Cell{Text: values.Format(row)}
}

// noPin stands for a row as a whole, and markPin for its operation, which an update strategy's table shows as a column.
const noPin, markPin = -1, -2

var markNames = [...]string{
	value.Insert: "DD_INSERT", value.Update: "DD_UPDATE", value.Delete: "DD_DELETE", value.Reject: "DD_REJECT",
}

func markOf(at tableRow) Cell {
	if at.failure != nil {
		return Cell{State: NotComputed}
	}
	return Cell{Text: markNames[at.batch.Hidden[at.row].Operation]}
}

// Pins lists the pins of the table's node that it has columns for.
func (t *Table) Pins() []int {
	var pins []int
	for _, column := range t.Columns {
		if column.pin >= 0 && !column.Previous {
			pins = append(pins, column.pin)
		}
	}
	return pins
}
