package connect

import (
	"context"
	"errors"
	"os"

	"mapwright/model"
)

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
	in.file.Path = path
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
