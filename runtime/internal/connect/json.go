package connect

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"mapwright/runtime/internal/value"
)

func jsonFormat() format {
	return format{
		open: openJSON, inspect: inspectJSON, create: newJSONWriter, check: checkJSON, NeverEmpty: jsonNeverEmpty,
	}
}

// jsonRecords gives the text of each record, which lasts until the next, and the line that it starts on.
type jsonRecords interface {
	next() (record []byte, line int64, err error)
}

const jsonNeverEmpty = "a JSON file has an array"

func openJSON(in *input, rows *builder) (rowSource, error) {
	if isBlankJSON(in) {
		return nil, emptyFile{lacks: jsonNeverEmpty}
	}
	document, err := openDocument(in, holderOfPorts)
	if err != nil {
		return nil, err
	}
	return newJSONRows(in, rows, document), nil
}

// jsonRows makes a row of each record.
type jsonRows struct {
	datumRows
	records jsonRecords
	walker  recordWalker
	keys    *keyMatcher
	// members has each field's value in the current record, and seen whether any record had its key.
	members    []jsonMember
	seen       []bool
	hasObjects bool
	buffer     []byte
}

type jsonMember struct {
	value            jsontext.Value
	isExact, isTwice bool
}

func newJSONRows(in *input, rows *builder, records jsonRecords) *jsonRows {
	r := &jsonRows{
		datumRows: newDatumRows(in, rows), records: records, keys: newKeyMatcher(in.fields),
		members: make([]jsonMember, len(in.fields)), seen: make([]bool, len(in.fields)),
	}
	r.walker.visit = r.note
	return r
}

func (r *jsonRows) note(path []byte, member jsontext.Value) (descend bool) {
	use := r.keys.match(path)
	for _, field := range use.fields {
		r.seen[field] = true
		switch held := &r.members[field]; {
		case held.value == nil || use.isExact && !held.isExact:
			*held = jsonMember{value: member, isExact: use.isExact}
		case use.isExact == held.isExact:
			held.isTwice = true
		}
	}
	return use.isParent
}

func (r *jsonRows) read(maxRows int) (Chunk, error) { return r.collect(maxRows, r.fill) }

func (r *jsonRows) fill() error {
	for size := 0; size < value.BatchBytes && !r.isFull(); {
		record, line, err := r.records.next()
		if isEnd(err) && r.hasObjects {
			return cmp.Or(r.keys.lacking(r.seen), io.EOF)
		} else if err != nil {
			return err
		}
		r.convert(record, line)
		size += len(record)
	}
	return nil
}

var errKeyTwice = errors.New("the record has the key twice, so either value may be meant")

func (r *jsonRows) convert(record []byte, line int64) {
	r.addRow(r.origin(line))
	clear(r.members)
	if err := r.walker.walk(record); err != nil {
		r.fail(WholeRow, nil, string(record), err)
		return
	}
	r.hasObjects = true
	for i, field := range r.used {
		member := r.members[field.index]
		d := jsonDatum(member.value, &r.buffer)
		if member.isTwice {
			d = datum{kind: brokenDatum, err: errKeyTwice}
		}
		if err := r.put(i, d); err != nil {
			r.fail(field.index, d.text, r.recordOf(func() string { return string(record) }), err)
		}
	}
}

func (*jsonRows) Close() error { return nil }

// isBlankJSON tells a JSON file of only white space from one that has an empty array.
func isBlankJSON(in *input) bool {
	info, err := in.handle.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > blockBytes {
		return false
	}
	var raw io.Reader = io.NewSectionReader(in.handle, 0, info.Size())
	if in.file.IsGzipped() {
		raw, err = unpacked(raw)
	}
	if err != nil {
		return false // Reading the file will say what is wrong with it.
	}
	s, err := newScanner(raw, in.file)
	return err == nil && s.drained && len(bytes.TrimSpace(s.unread)) == 0
}
