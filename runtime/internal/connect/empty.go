package connect

import (
	"bytes"
	"fmt"
	"io"

	"mapwright/model"
)

// whatEmptyFileLacks says what a file in which nothing was found should have, even with no rows.
// It returns "" if the file is a proper one of no rows.
func whatEmptyFileLacks(file model.File, hasBytes bool) string {
	switch format := file.EffectiveFormat(); {
	case format == model.Workbook && !hasBytes:
		return "a workbook has a sheet"
	case format == model.Parquet && !hasBytes:
		return "a Parquet file has a schema"
	case format == model.JSON:
		return "a JSON file has an array"
	case file.IsGzipped() && !hasBytes:
		return "a gzip file has a few bytes"
	case format == model.JSONLines, format == model.Parquet, file.Header == model.NoHeader:
		return ""
	}
	return "this source's file has a header"
}

// emptyFile is a file that has nothing in it, though it should.
type emptyFile struct{ lacks string }

func (e emptyFile) Error() string {
	return fmt.Sprintf("the file is empty, but %s even when there are no rows", e.lacks)
}

// openRows starts on the open file, or returns [io.EOF] if it has nothing in it.
func (in *input) openRows(rows *builder) (rowSource, error) {
	info, err := in.handle.Stat()
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() && (info.Size() == 0 || in.isBlankJSON(info.Size())) {
		return nil, io.EOF
	}
	return formatOf(in.file).open(in, rows)
}

// isBlankJSON tells a JSON file of only white space from one that has an empty array.
func (in *input) isBlankJSON(size int64) bool {
	if in.file.EffectiveFormat() != model.JSON || size > blockBytes {
		return false
	}
	var raw io.Reader = io.NewSectionReader(in.handle, 0, size)
	var err error
	if in.file.IsGzipped() {
		raw, err = unpacked(raw)
	}
	if err != nil {
		return false // Reading the file will say what is wrong with it.
	}
	s, err := newScanner(raw, in.file)
	return err == nil && s.drained && len(bytes.TrimSpace(s.unread)) == 0
}

// checkEmpty returns an [emptyFile] if the open file, in which nothing was found, cannot be a file of no rows.
func (in *input) checkEmpty() error {
	info, err := in.handle.Stat()
	if err != nil {
		return err
	}
	lacks := whatEmptyFileLacks(in.file, info.Size() > 0 || !info.Mode().IsRegular() && in.done.Load() > 0)
	if lacks == "" {
		return nil
	}
	return emptyFile{lacks}
}

// withEmptyAdvice is the error of a source that has only empty files, so many of them.
func withEmptyAdvice(err error, file model.File, count int) error {
	advice := "check that it was written and copied whole"
	switch format := file.EffectiveFormat(); {
	case count > 1:
		advice = fmt.Sprintf("all %d files of the source are empty, so check that they were copied whole", count)
	case file.Skip > 0 || footerOf(file) > 0:
		advice += ", and that skip and footer leave something to read"
	case (format == model.Delimited || format == model.Fixed) && !file.IsGzipped():
		advice += ". If an empty file means no rows, set header to false and skip to 1"
	}
	return fmt.Errorf("%w: %s", err, advice)
}
