package connect

import (
	"context"
	"errors"
	"os"

	"mapwright/model"
)

// Sketch is the source that a file suggests.
type Sketch struct {
	// Ports has one for each column. A column that has no name is COLUMN1, COLUMN2 and so on, by its place.
	Ports []model.Port
	// File is the settings that were given, with any that the file needs besides: its numbers' separators,
	// or a delimiter or skip where a source would not find the same header by itself.
	File model.File
	// Notes tell the user what was passed over or left open.
	Notes []string
}

var errNoColumns = errors.New("the file is empty, so it has no columns")

// Inspect finds a file's columns, and guesses their types from all of its rows.
// A column is other than a string only if that changes the meaning of none of its values.
func Inspect(ctx context.Context, path string, file model.File) (Sketch, error) {
	return inspect(ctx, path, &input{file: file})
}

// InspectUnknown is [Inspect] for a file of which nobody has said that it has a header.
func InspectUnknown(ctx context.Context, path string, file model.File) (Sketch, error) {
	return inspect(ctx, path, &input{file: file, mayLackHeader: true})
}

func inspect(ctx context.Context, path string, in *input) (Sketch, error) {
	given := in.file.Path
	in.file.Path, in.tally = path, &tally{}
	err := firstProblem(in.file, false)
	if err == nil {
		in.handle, err = os.Open(path)
	}
	if err != nil {
		return Sketch{}, inFile(path, err)
	}
	sketch, err := formatOf(in.file).inspect(ctx, in)
	if err = errors.Join(err, in.handle.Close()); err != nil {
		return Sketch{}, inFile(path, err)
	}
	sketch.File.Path = given
	return sketch, nil
}
