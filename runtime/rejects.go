package runtime

import (
	"encoding/csv"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/job"
)

// rejects writes the rows that a run leaves out. Its file is staged with the first of them.
type rejects struct {
	committer *commit.Committer
	path      string
	// keep is set when a target appends, since the earlier runs' rows then still count.
	keep bool
	// readers returns those who may read the sources, whose rows the file repeats.
	readers func() commit.Readers
	writer  *csv.Writer
	rows    int64
}

func (r *rejects) add(failure *RowError) error {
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
		record[i] = inert(field)
	}
	return r.writer.Write(record)
}

func (r *rejects) open() error {
	file, err := r.committer.StageWith(r.path, commit.Staging{KeepsContent: r.keep, Readers: r.readers()})
	if err != nil {
		return err
	}
	r.writer = csv.NewWriter(file)
	if old, err := file.Content(); err != nil || old.Size() > 0 {
		return err
	}
	return r.writer.Write([]string{"node", "port", "file", "line", "value", "reason", "fields"})
}

func (r *rejects) close() error {
	if r.writer == nil {
		if !r.keep {
			r.committer.Remove(r.path)
		}
		return nil
	}
	r.writer.Flush()
	return r.writer.Error()
}

// sourceReaders returns those who may read all that the run reads. Who may read a server's tables is not known.
func (r *run) sourceReaders() commit.Readers {
	var paths []string
	for _, v := range r.plan.Graph.Order {
		switch found := r.Sources[v]; {
		case v.Kind() != model.SourceKind || !v.Runs:
		case found.Database != nil && found.Database.At.Path() == "":
			return commit.OwnerOnly
		case found.Database != nil:
			paths = append(paths, found.Database.At.Path())
		case v.File().Path == "":
			paths = append(paths, r.Options.Path)
		default:
			// A source of a later load step may not have been located yet.
			matches, _, _ := r.PathsOf(v.Node, job.AnyPath)
			paths = append(paths, matches...)
		}
	}
	return commit.ReadersOf(paths, r.rejects.path)
}

// inert keeps a spreadsheet, which is where people open this file, from taking a bad value for a formula.
func inert(field string) string {
	if _, err := strconv.ParseFloat(field, 64); err != nil && strings.IndexAny(field, "=+-@\t\r") == 0 {
		return "'" + field
	}
	return field
}
