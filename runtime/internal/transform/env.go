package transform

import (
	"context"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// Env is what all the nodes of one run or preview share.
type Env struct {
	Context context.Context
	Mapping *model.Mapping
	// Parameters has a constant for each of the mapping's parameters.
	Parameters []*value.Column
	// Variables has their current values, which differ once an expression has set one.
	Variables []*expr.Variable
	// Started is when the run began.
	Started time.Time
	// ClockStopped keeps the time at Started.
	ClockStopped bool
	// Repeatable has the same rows give the same results: see [expr.Scope].
	Repeatable bool
	Seed       string
	Budget     *rowstore.Budget
	Storage    Storage
	FileChecks FileChecks
	// Tables has those of a run's database targets. Without one, a target writes to its [Storage] as if to a file.
	Tables map[*model.Vertex]Table
	// OpenStatements readies the SQL of a SQL transformation. It is nil where there is no database.
	OpenStatements func(v *model.Vertex) (Statements, error)
	// Coverage, if set, records the ways that rows take.
	Coverage *Coverage
	// IsPreview numbers the rows, and has nodes pass on their inputs and variables beside their outputs,
	// for a preview to show.
	IsPreview bool
	// NodesAreIndependent is set if no result depends on which of two nodes gets its rows first.
	NodesAreIndependent bool

	// references has the rows of each lookup, for the nodes that call it. It is filled as operators are built.
	references map[*model.Vertex]*reference
}

// Storage is where rows come from and go to, which is all that a preview and a run differ in.
type Storage interface {
	// Read opens a source.
	Read(source *model.Vertex, fields []connect.Field) (connect.Reader, error)
	// Write opens a target's file. A name replaces the last element of the target's path.
	Write(target *model.Vertex, name string, fields []connect.Field, columns []int) (connect.Writer, error)
	// FileName names the file, table or query of an [value.Origin]. It is empty for sample rows.
	FileName(file int32) string
}

// FileChecks check the settings of a file against its format. They are passed in, so that this package needs no codec.
type FileChecks struct {
	File   func(file model.File, forTarget bool) []connect.SettingError
	Fields func(file model.File, fields []connect.Field, forTarget bool) []connect.FieldError
	// Command checks the syntax of a command.
	Command func(m *model.Mapping, line string) error
}

// FirstTable is the [value.Origin] File of the first source that reads a database.
// Those of the others count down from it.
const FirstTable = -2
