// Package workdir is the folder that the machines of a run on Spark share. It has the description of the run, and what
// each task found and wrote.
//
// A task that is run twice writes the same bytes, and each file gets its name only when it is complete.
// So it does not matter which attempt is the last.
//
// It may use stages and all below that.
package workdir

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"mapwright/model"
	"mapwright/runtime/internal/spark/exchange"
	"mapwright/runtime/internal/spark/stages"
)

// Dir is the absolute path of a run's folder.
type Dir string

// Task is one partition of a job.
type Task struct{ Job, Partition int }

// SpecPath is the file of the run's [Spec].
func (d Dir) SpecPath() string { return filepath.Join(string(d), "spec") }

// JobDir has the files of a job's tasks.
func (d Dir) JobDir(job int) string { return filepath.Join(string(d), fmt.Sprint("job-", job)) }

// SummaryPath is the file of a job's [Summary].
func (d Dir) SummaryPath(job int) string { return filepath.Join(d.JobDir(job), "summary") }

// ReportSuffix ends the name of a [Report].
const ReportSuffix = ".report"

// ReportPath is the file of a task's [Report].
func (d Dir) ReportPath(t Task) string { return d.taskFile(t, ReportSuffix) }

// RejectsPath has blocks of the rows that a task rejected. A task without any has no such file.
func (d Dir) RejectsPath(t Task) string { return d.taskFile(t, ".rejects") }

// RowsPath has the blocks that a task sent through an exchange that Spark does not carry.
func (d Dir) RowsPath(t Task, exchange int) string {
	return d.taskFile(t, fmt.Sprint(".rows-", exchange))
}

// RowsOf returns the blocks that all the tasks sent through such an exchange.
func (d Dir) RowsOf(e *stages.Exchange) exchange.Blocks {
	paths := make([]string, e.From.Partitions)
	for partition := range paths {
		paths[partition] = d.RowsPath(Task{e.Send.Number, partition}, e.Number)
	}
	return exchange.InFiles(paths)
}

// PartPath is a task's part of a target.
func (d Dir) PartPath(t Task, target model.NodeID) string {
	return d.taskFile(t, ".part-"+target.String())
}

func (d Dir) taskFile(t Task, suffix string) string {
	return filepath.Join(d.JobDir(t.Job), fmt.Sprint(t.Partition, suffix))
}

// File is a file that has its name only after [File.Commit].
type File struct {
	*bufio.Writer
	handle *os.File
	path   string
}

// Create starts a file. Access is left to the folder, since other users may run the tasks.
func Create(path string) (*File, error) {
	const bufferBytes, forAll = 64 << 10, 0o666
	handle, err := os.OpenFile(path+"."+uuid.NewString(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, forAll)
	if err != nil {
		return nil, err
	}
	return &File{bufio.NewWriterSize(handle, bufferBytes), handle, path}, nil
}

// Commit gives the complete file its name.
func (f *File) Commit() error {
	if err := errors.Join(f.Flush(), f.handle.Close()); err != nil {
		return err
	}
	return os.Rename(f.handle.Name(), f.path)
}

// Discard removes a file that has not been committed, and does nothing to one that has.
func (f *File) Discard() {
	_ = f.handle.Close()           // Nothing in it is wanted.
	_ = os.Remove(f.handle.Name()) // It goes with the folder at the latest.
}

// Save writes a value to a file.
func Save[T any](path string, saved *T) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := gob.NewEncoder(file).Encode(saved); err != nil {
		return err
	}
	return file.Commit()
}

// Load reads what [Save] wrote.
func Load[T any](path string) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	loaded := new(T)
	return loaded, errors.Join(gob.NewDecoder(bufio.NewReader(file)).Decode(loaded), file.Close())
}
