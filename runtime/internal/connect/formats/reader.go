package formats

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// fileReader reads files of one format, one after the other.
type fileReader struct {
	in   connect.Input
	rows *connect.Builder
	// paths and stored start with the open file.
	paths, stored []string
	source        connect.Rows
	// err ends the reading, once the rows before it have been returned.
	err   error
	total int64
	// files counts them all, and emptyFiles those that were skipped because they are empty and should not be.
	files, emptyFiles int
	raggedRows        int
	firstRagged       value.Origin
}

// Files are those that one reader reads, one after the other, each with a header of its own.
type Files struct {
	// The rows of Paths[i] have the origin First + i.
	Paths []string
	First int32
	// Stored is set if the files may not be in place yet: the bytes of Paths[i] are at Stored[i].
	Stored []string
	// Others counts the files of the same source that other readers read.
	Others int
	// Part, if set, is the part of the only file to read.
	Part *connect.Part
}

// OpenFiles is [Files.Open] for all of a source's files.
func OpenFiles(paths []string, firstFile int32, file model.File, fields []connect.Field) (connect.Reader, error) {
	return Files{Paths: paths, First: firstFile}.Open(file, fields)
}

// Open starts to read the files.
func (f Files) Open(file model.File, fields []connect.Field) (connect.Reader, error) {
	if slices.ContainsFunc(fields, isFileName) {
		return openNaming(f, file, fields)
	}
	if f.Stored == nil {
		f.Stored = f.Paths
	}
	if err := firstProblem(file, false); err != nil {
		return nil, err
	}
	rows, err := connect.NewBuilder(file, fields)
	if err != nil {
		return nil, err
	}
	r := &fileReader{rows: rows, paths: f.Paths, stored: f.Stored, files: len(f.Paths) + f.Others}
	r.in = connect.Input{File: file, Fields: fields, FileIndex: f.First, Part: f.Part}
	for i, path := range f.Paths {
		info, err := os.Stat(f.Stored[i])
		if err != nil {
			return nil, connect.InFile(path, err)
		}
		r.total += info.Size()
	}
	r.err = r.open()
	if r.err != nil && !connect.IsEnd(r.err) {
		return nil, errors.Join(connect.InFile(r.paths[0], r.err), r.Close())
	}
	return r, nil
}

// open moves to the first row of the first file left that is not empty.
func (r *fileReader) open() (err error) {
	for len(r.paths) > 0 {
		r.in.Handle, err = os.Open(r.stored[0])
		if err != nil {
			return err
		}
		// A pattern such as data.* may find files of several formats.
		r.in.File.Path = r.paths[0]
		source, err := openSource(&r.in, r.rows)
		if err == nil {
			r.source = source
			return nil
		}
		if connect.IsEnd(err) {
			err = checkEmpty(&r.in)
		}
		if err = r.skipEmpty(err); err != nil {
			return err
		}
	}
	return io.EOF
}

// skipEmpty leaves a file that has nothing in it, unless all the files are empty and none may be.
func (r *fileReader) skipEmpty(err error) error {
	if _, isEmpty := errors.AsType[connect.EmptyFileError](err); isEmpty {
		r.emptyFiles++
		if r.emptyFiles == r.files {
			return withEmptyAdvice(err, r.in.File, r.files)
		}
		r.in.Warn("%v, so it was skipped", err)
	} else if err != nil {
		return err
	}
	return r.leaveFile()
}

func (r *fileReader) leaveFile() error {
	if err := r.Close(); err != nil {
		return err
	}
	r.paths, r.stored, r.in.FileIndex = r.paths[1:], r.stored[1:], r.in.FileIndex+1
	return nil
}

func (r *fileReader) Read(maxRows int) (connect.Chunk, error) {
	for r.err == nil {
		var chunk connect.Chunk
		chunk, r.err = r.source.Read(maxRows)
		if connect.IsEnd(r.err) {
			r.err = r.leaveFile()
			if r.err == nil {
				r.err = r.open()
			}
		}
		if chunk.Batch != nil {
			r.countRagged(chunk)
			return chunk, nil
		}
	}
	if connect.IsEnd(r.err) {
		return connect.Chunk{}, io.EOF
	}
	return connect.Chunk{}, connect.InFile(r.paths[0], r.err)
}

func (r *fileReader) countRagged(chunk connect.Chunk) {
	if r.raggedRows == 0 && len(chunk.Ragged) > 0 {
		r.firstRagged = chunk.Batch.Hidden[chunk.Ragged[0]].Origin
	}
	r.raggedRows += len(chunk.Ragged)
}

func (r *fileReader) Warnings() []connect.Warning {
	if r.raggedRows == 0 {
		return r.in.Warnings
	}
	return append(slices.Clip(r.in.Warnings),
		connect.Warning{Origin: r.firstRagged, Err: RaggedRowsError(r.raggedRows)})
}

// RaggedRowsError is a warning that counts the rows that were read although their fields do not fit.
type RaggedRowsError int

func (e RaggedRowsError) Error() string {
	return english.Plural(int(e), "row was", "rows were") + " read with too few or too many fields"
}

func (r *fileReader) Progress() (done, total int64) {
	done = r.in.BytesRead.Load()
	return done, max(done, r.total)
}

func (r *fileReader) Skipped() int64 { return r.in.SkippedRows.Load() }

func (r *fileReader) Close() (err error) {
	if r.source != nil {
		err = r.source.Close()
	}
	if r.in.Handle != nil {
		err = errors.Join(err, r.in.Handle.Close())
	}
	r.source, r.in.Handle = nil, nil
	return err
}
