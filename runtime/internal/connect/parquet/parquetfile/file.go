// Package parquetfile reads and writes the pages of a Parquet file. It uses no other package of this module.
//
// It uses the format's structures from parquet-go but not its reader, which allocates as much as a count in the file
// asks for, and never returns from a damaged LZ4 page. This package trusts a count only after it has seen the bytes for
// it.
package parquetfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

// magic starts and ends a file.
const magic = "PAR1"

// The limits on a file.
const (
	maxFooterBytes = 64 << 20
	maxPageBytes   = 256 << 20
	// maxHeldBytes bounds the pages and dictionaries of all the columns that are being read.
	maxHeldBytes  = 1 << 30
	maxBuiltBytes = 16 << 20
	maxListItems  = 1 << 17
	maxDepth      = 64
)

var (
	errNotParquet = errors.New("the file is not Parquet, or is incomplete")
	errEncrypted  = errors.New("the file is encrypted: save it without encryption")
	errShort      = damaged("a page has fewer values than it says")
)

func damaged(cause string) error { return errors.New("the file is damaged: " + cause) }

// File is an open Parquet file.
type File struct {
	Columns []Column
	Leaves  []Leaf
	content io.ReaderAt
	size    int64
	groups  []rowGroup
	rows    int64
	held    atomic.Int64
}

// Open reads a file's footer.
func Open(content io.ReaderAt, size int64) (*File, error) {
	const trailerBytes = 8
	f := &File{content: content, size: size}
	trailer, err := f.read(size-trailerBytes, trailerBytes)
	if err == nil && string(trailer[4:]) == "PARE" {
		return nil, errEncrypted
	} else if err != nil || string(trailer[4:]) != magic {
		return nil, errNotParquet
	}
	length := int64(binary.LittleEndian.Uint32(trailer))
	if length > maxFooterBytes {
		return nil, fmt.Errorf("the file's footer is longer than the limit of %d MiB", maxFooterBytes>>20)
	}
	footer, err := f.read(size-trailerBytes-length, length)
	if err != nil {
		return nil, err
	}
	var meta fileFooter
	if _, err := decodeThrift(footer, &meta); err != nil || len(meta.Schema) == 0 {
		return nil, damaged("its footer cannot be read")
	}
	if meta.EncryptionAlgorithm.Value != nil {
		return nil, errEncrypted
	}
	root, rest, err := f.readNode(meta.Schema, levels{}, 0)
	if err != nil || len(rest) > 0 {
		return nil, fmt.Errorf("the file's schema is damaged, or nested deeper than the limit of %d levels", maxDepth)
	}
	f.addColumns(root, "")
	f.groups = meta.RowGroups
	for _, group := range f.groups {
		f.rows += group.NumRows
		if group.NumRows < 0 || len(group.Columns) != len(f.Leaves) {
			return nil, damaged("a row group does not match the schema")
		}
	}
	if f.rows != meta.NumRows {
		return nil, damaged("its row groups do not add up to its number of rows")
	}
	return f, nil
}

// Rows returns the number of rows.
func (f *File) Rows() int64 { return f.rows }

// GroupRows returns the number of rows in each row group.
func (f *File) GroupRows() (rows []int64) {
	for _, group := range f.groups {
		rows = append(rows, group.NumRows)
	}
	return rows
}

// Narrow leaves only the row groups that start from one row up to another.
func (f *File) Narrow(start, end int64) {
	all, first := f.groups, int64(0)
	f.groups, f.rows = nil, 0
	for _, group := range all {
		if start <= first && first < end {
			f.groups, f.rows = append(f.groups, group), f.rows+group.NumRows
		}
		first += group.NumRows
	}
}

func (f *File) read(offset, length int64) ([]byte, error) { return f.readInto(nil, offset, length) }

// readInto uses the memory of room if that is large enough.
func (f *File) readInto(room []byte, offset, length int64) ([]byte, error) {
	if offset < 0 || length < 0 || length > f.size-offset {
		return nil, damaged("it points past its own end")
	}
	data := slices.Grow(room[:0], int(length))[:length]
	if size, err := f.content.ReadAt(data, offset); size < len(data) {
		return nil, damaged(err.Error())
	}
	return data, nil
}

// decodeThrift fills a structure from the start of data, and returns its size.
func decodeThrift[T any](data []byte, into *T) (size int, err error) {
	reader := &checkedReader{
		bytesReader: new(thrift.CompactProtocol).NewReaderFromBytes(data).(bytesReader), size: len(data),
	}
	err = thrift.NewDecoder(reader).Decode(into)
	return reader.BytesRead(), err
}

type bytesReader interface {
	thrift.Reader
	Discard(int) (int, error)
}

// checkedReader refuses lists that the data has no room for, nesting without end, and the containers that Parquet does
// not use.
type checkedReader struct {
	bytesReader
	size int
	// open has, for each level, the number of structures that have still to end.
	open []int32
}

var errThrift = errors.New("the structure is not valid Parquet")

func (r *checkedReader) ReadField() (thrift.Field, error) {
	field, err := r.bytesReader.ReadField()
	switch last := len(r.open) - 1; {
	case err != nil:
	case field.Type == thrift.MAP || field.Type == thrift.SET || last >= maxDepth:
		err = errThrift
	case field.Type == thrift.STRUCT:
		r.open = append(r.open, 1)
	case field.Type == thrift.STOP && last >= 0:
		r.open[last]--
		if r.open[last] == 0 {
			r.open = r.open[:last]
		}
	}
	return field, err
}

func (r *checkedReader) ReadList() (thrift.List, error) {
	list, err := r.bytesReader.ReadList()
	switch {
	case err != nil:
	case int(list.Size) > min(r.size-r.BytesRead(), maxListItems), list.Type == thrift.LIST, list.Type == thrift.SET,
		list.Type == thrift.MAP:
		err = errThrift
	case list.Type == thrift.STRUCT && list.Size > 0:
		r.open = append(r.open, list.Size)
	}
	return list, err
}
