package formats

import (
	"fmt"
	"io"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
)

// whatEmptyFileLacks says what a file in which nothing was found should have, even with no rows.
// It returns "" if the file is a proper one of no rows.
func whatEmptyFileLacks(file model.File, hasBytes bool) string {
	switch reason := codecOf(file).NeverEmpty; {
	case reason != "" && !hasBytes:
		return reason
	case file.IsGzipped() && !hasBytes:
		return "a gzip file has a few bytes"
	case !file.EffectiveFormat().SourceHas(model.OptionHeader), file.Header == model.NoHeader:
		return ""
	}
	return "this source's file has a header"
}

// openSource starts on the open file, or returns [io.EOF] if it has nothing in it.
func openSource(in *connect.Input, rows *connect.Builder) (connect.Rows, error) {
	info, err := in.Handle.Stat()
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() && info.Size() == 0 {
		return nil, io.EOF
	}
	return codecOf(in.File).Open(in, rows)
}

// checkEmpty returns an [connect.EmptyFileError] if the open file, in which nothing was found, cannot be a file of no
// rows.
func checkEmpty(in *connect.Input) error {
	info, err := in.Handle.Stat()
	if err != nil {
		return err
	}
	lacks := whatEmptyFileLacks(in.File, info.Size() > 0 || !info.Mode().IsRegular() && in.BytesRead.Load() > 0)
	if lacks == "" {
		return nil
	}
	return connect.EmptyFileError{Reason: lacks}
}

// withEmptyAdvice is the error of a source that has only empty files, so many of them.
func withEmptyAdvice(err error, file model.File, count int) error {
	const advice = "check that it was written and copied completely"
	switch format := file.EffectiveFormat(); {
	case count > 1:
		return fmt.Errorf("%w: all %d files of the source are empty, so check that they were copied completely",
			err, count)
	case file.Skip > 0 || connect.FooterLines(file) > 0:
		return fmt.Errorf(`%w: %s, and that the "skip" and "footer" settings leave something to read`, err, advice)
	case format.Info().PlainLines && !file.IsGzipped():
		return model.Errorf("%w: %s. If an empty file means no rows, %v and %v",
			err, advice, model.Set(model.FieldHeader, "false"), model.Set(model.FieldSkip, "1").Also())
	}
	return fmt.Errorf("%w: %s", err, advice)
}
