package formats

import (
	"path/filepath"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// namingReader adds the fields that give each row the name of its file.
type namingReader struct {
	connect.Reader
	fields []connect.Field
	// places has the place among fields of each that is a column of the files.
	places    []int
	paths     []string
	firstFile int32
}

func isFileName(field connect.Field) bool { return field.IsFileName }

func withoutFileNames(fields []connect.Field) []connect.Field {
	return slices.DeleteFunc(slices.Clone(fields), isFileName)
}

func openNaming(files Files, file model.File, fields []connect.Field) (connect.Reader, error) {
	reader, err := files.Open(file, withoutFileNames(fields))
	if err != nil {
		return nil, err
	}
	r := &namingReader{Reader: reader, fields: fields, paths: files.Paths, firstFile: files.First}
	for i, field := range fields {
		if !field.IsFileName {
			r.places = append(r.places, i)
		}
	}
	return r, nil
}

func (r *namingReader) Read(maxRows int) (connect.Chunk, error) {
	chunk, err := r.Reader.Read(maxRows)
	if err != nil {
		return chunk, err
	}
	for i, fault := range chunk.Faults {
		if fault.Field != connect.WholeRow {
			chunk.Faults[i].Field = r.places[fault.Field]
		}
	}
	columns := make([]*value.Column, len(r.fields))
	for i, column := range chunk.Batch.Columns {
		columns[r.places[i]] = column
	}
	for i, field := range r.fields {
		if field.IsFileName && !field.Unused {
			columns[i] = r.names(field, chunk.Batch.Hidden)
		}
	}
	chunk.Batch.Columns = columns
	return chunk, nil
}

func (r *namingReader) Warnings() []connect.Warning { return connect.WarningsOf(r.Reader) }

func (r *namingReader) names(field connect.Field, rows []value.Hidden) *value.Column {
	column := value.NewColumn(model.String, len(rows))
	parse := value.NewParser(field.Type) // A string's parser cannot fail.
	var name []byte
	for row, hidden := range rows {
		if row == 0 || hidden.File != rows[row-1].File {
			name = []byte(filepath.Base(r.paths[hidden.File-r.firstFile]))
		}
		_ = parse(column, row, name)
	}
	return column
}
