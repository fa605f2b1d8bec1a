package formats

import (
	"errors"
	"os"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

// Detect returns how a source with these settings and fields reads a file. It reads only the start of the file.
func Detect(path string, file model.File, fields []connect.Field) (connect.Detected, error) {
	file.Path = path
	detect := codecOf(file).Detect
	if err := firstProblem(file, false); err != nil || detect == nil {
		return connect.Detected{Skipped: int64(file.Skip)}, err
	}
	handle, err := os.Open(path)
	if err != nil {
		return connect.Detected{}, connect.InFile(path, err)
	}
	found, err := detect(&connect.Input{File: file, Fields: fields, Handle: handle})
	if err = errors.Join(err, handle.Close()); err != nil {
		return connect.Detected{}, connect.InFile(path, err)
	}
	return found, nil
}
