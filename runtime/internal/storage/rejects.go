package storage

import (
	"bytes"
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
// They are sorted by node, file and line. The order in which they fail depends on the sizes of batches, on memory,
// and on how the rows are divided among machines.
type Rejects struct {
	job       *job.Job
	committer *commit.Committer
	path      string
	// keeps is set when a target appends, since the rejects of earlier runs then still matter.
	keeps   bool
	file    io.Writer
	records *rowstore.Sorter
	rows    int64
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

// RejectRecord returns a failed row in a form whose bytes sort it into its place in the file.
// The row's line of text comes last, and is followed by its size.
func RejectRecord(g *model.Graph, failure *plan.RowError) []byte {
	order := slices.IndexFunc(g.Order, func(v *model.Vertex) bool { return v.Node == failure.Node })
	record := append(append(binary.BigEndian.AppendUint32(nil, uint32(order)), failure.File...), 0)
	port := strings.TrimLeft(strings.TrimPrefix(failure.Node.Describe(failure.Place), failure.Node.Name), ". ")
	line := csvLine(failure.Node.Name, port, failure.File, strconv.FormatInt(failure.Line, 10),
		failure.Value, failure.Err.Error(), failure.Fields)
	record = append(binary.BigEndian.AppendUint64(record, uint64(failure.Line)), line...)
	return binary.BigEndian.AppendUint32(record, uint32(len(line)))
}

func lineOf(record []byte) []byte {
	end := len(record) - 4
	return record[end-int(binary.BigEndian.Uint32(record[end:])) : end]
}

func csvLine(fields ...string) []byte {
	for i, field := range fields {
		fields[i] = escapeFormula(field)
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // A buffer takes all.
	return line.Bytes()
}

// Add takes the result of [RejectRecord].
func (r *Rejects) Add(record []byte) error {
	if r.file == nil {
		if err := r.open(); err != nil {
			return err
		}
	}
	r.rows++
	r.records.Add(record, nil)
	return nil
}

func (r *Rejects) open() error {
	file, err := r.committer.StageWith(r.path, commit.Staging{KeepsContent: r.keeps, Readers: r.Readers()})
	if err != nil {
		return err
	}
	r.file, r.records = file, rowstore.NewSorter(r.job.Plan.Env.Budget)
	if old, err := file.Content(); err != nil || old.Size() > 0 {
		return err
	}
	_, err = file.Write(csvLine("node", "port", "file", "line", "value", "reason", "fields"))
	return err
}

// Close finishes the file. If there were no rejects, it has the old file removed.
func (r *Rejects) Close() error {
	if r.file == nil {
		if !r.keeps {
			r.committer.Remove(r.path)
		}
		return nil
	}
	for record := range r.records.Sorted() {
		if _, err := r.file.Write(lineOf(record)); err != nil {
			return err
		}
	}
	return r.job.Plan.Env.Budget.Err()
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
