package storage

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/rowstore"
)

// Rejects writes the rows that a run leaves out. Its file is staged with the first of them.
//
// The rows of one node stand together, because the turns that the nodes take depend on the sizes of batches and on
// memory.
type Rejects struct {
	job       *job.Job
	committer *commit.Committer
	path      string
	// keeps is set when a target appends, since the rejects of earlier runs then still matter.
	keeps bool
	file  io.Writer
	// lines has each row as a line of the file, by its node's place in the mapping's order.
	lines  *rowstore.Sorter
	line   bytes.Buffer
	writer *csv.Writer
	rows   int64
}

// NewRejects reserves the file's path.
func NewRejects(j *job.Job, committer *commit.Committer) (*Rejects, error) {
	path, err := j.Outputs.ClaimRejects()
	keeps := slices.ContainsFunc(j.Plan.Targets(), func(target *model.Vertex) bool {
		d := target.Database()
		return (d == nil || d.Write == model.WriteInsert) && j.Plan.Graph.KeepsEarlierRows(target)
	})
	return &Rejects{job: j, committer: committer, path: path, keeps: keeps}, err
}

// Add writes one row.
func (r *Rejects) Add(failure *plan.RowError) error {
	if r.writer == nil {
		if err := r.open(); err != nil {
			return err
		}
	}
	r.rows++
	port := strings.TrimLeft(strings.TrimPrefix(failure.Node.Describe(failure.Place), failure.Node.Name), ". ")
	record := []string{
		failure.Node.Name, port, failure.File, strconv.FormatInt(failure.Line, 10),
		failure.Value, failure.Err.Error(), failure.Fields,
	}
	for i, field := range record {
		record[i] = escapeFormula(field)
	}
	order := slices.IndexFunc(r.job.Plan.Graph.Order, func(v *model.Vertex) bool { return v.Node == failure.Node })
	r.addLine(order+1, record)
	return nil
}

func (r *Rejects) addLine(place int, record []string) {
	r.line.Reset()
	_ = r.writer.Write(record) // A buffer takes all.
	r.writer.Flush()
	r.lines.Add(binary.BigEndian.AppendUint32(nil, uint32(place)), r.line.Bytes())
}

func (r *Rejects) open() error {
	file, err := r.committer.StageWith(r.path, commit.Staging{KeepsContent: r.keeps, Readers: r.Readers()})
	if err != nil {
		return err
	}
	r.file, r.writer, r.lines = file, csv.NewWriter(&r.line), rowstore.NewSorter(r.job.Plan.Env.Budget)
	if old, err := file.Content(); err != nil || old.Size() > 0 {
		return err
	}
	r.addLine(0, []string{"node", "port", "file", "line", "value", "reason", "fields"})
	return nil
}

// Close finishes the file. If there were no rejects, it has the old file removed.
func (r *Rejects) Close() error {
	if r.writer == nil {
		if !r.keeps {
			r.committer.Remove(r.path)
		}
		return nil
	}
	buffered := bufio.NewWriter(r.file)
	for _, line := range r.lines.Sorted() {
		if _, err := buffered.Write(line); err != nil {
			return err
		}
	}
	return cmp.Or(r.job.Plan.Env.Budget.Err(), buffered.Flush())
}

// Report is nil if no row was rejected.
func (r *Rejects) Report() *FileReport {
	if r.rows == 0 {
		return nil
	}
	return &FileReport{Path: r.path, Rows: r.rows}
}

// Readers returns those who may read all the sources, whose rows the file repeats.
// Who may read a server's tables or a command's data is not known.
func (r *Rejects) Readers() commit.Readers {
	var paths []string
	for _, v := range r.job.Plan.Graph.Order {
		query := r.job.Sources.Input(v).Query
		switch {
		case v.Kind().Stream != model.Originates || !v.Runs:
		case query != nil && query.At.Path() == "" || v.HasCommand():
			return commit.OwnerOnly
		case query != nil:
			paths = append(paths, query.At.Path())
		case v.File().Path == "":
			paths = append(paths, r.job.Options.Path)
		default:
			// A source of a later load step may not have been located yet.
			files, _, _ := r.job.Paths.SourceFiles(v.Node, job.AnyPath)
			paths = append(paths, files...)
		}
	}
	return commit.ReadersOf(paths, r.path)
}

// escapeFormula keeps a spreadsheet, where people open this file, from taking a bad value for a formula.
func escapeFormula(field string) string {
	if _, err := strconv.ParseFloat(field, 64); err != nil && strings.IndexAny(field, "=+-@\t\r") == 0 {
		return "'" + field
	}
	return field
}
