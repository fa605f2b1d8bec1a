package connect

import (
	"cmp"
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/value"
)

// workbookRows reads a table, and those that continue it.
type workbookRows struct {
	datumRows
	table  *tableRows
	first  worksheet
	sheets int
	// isHeld says that the table's current row has not been added yet.
	isHeld  bool
	scratch [64]byte
	// share is the file's size over that of the sheet, and counted is what has been reported as read.
	share   float64
	counted int64
}

func openWorkbook(in *input, rows *builder) (rowSource, error) {
	b, err := loadBook(in.handle)
	if err != nil {
		return nil, err
	}
	sheets, err := b.candidates(in.file.Sheet)
	if err != nil {
		return nil, err
	}
	r := &workbookRows{datumRows: newDatumRows(in, rows)}
	if err := r.enter(b, sheets, in.file); err != nil {
		return nil, err
	}
	r.first = r.table.sheet
	return r, nil
}

func (r *workbookRows) enter(b *book, sheets []worksheet, file model.File) error {
	found, err := b.locate(sheets, file, r.fields)
	if err != nil {
		return err
	}
	table, err := b.openRows(found, file)
	if err != nil {
		return inSheet(found.sheet, err)
	}
	part := b.parts[partKey(found.sheet.part)]
	r.table, r.sheets = table, r.sheets+1
	r.share, r.counted = float64(part.CompressedSize64)/float64(max(1, part.UncompressedSize64)), 0
	return nil
}

func (r *workbookRows) read(maxRows int) (Chunk, error) { return r.collect(maxRows, r.fill) }

func (r *workbookRows) fill() error {
	defer r.report()
	for size := 0; size < value.BatchBytes && !r.isFull(); {
		if !r.isHeld {
			if err := r.advance(); err != nil {
				return err
			}
		}
		t := r.table
		if r.isHeld = t.isOneColumn() && t.blanks > 0; r.isHeld {
			r.addRow(r.origin(r.line() - t.blanks))
			t.blanks--
			continue
		}
		r.skipped.Add(t.blanks)
		r.convert()
		size += t.size
	}
	return nil
}

func (r *workbookRows) report() {
	done := int64(r.share * float64(r.table.xml.decoder.InputOffset()))
	r.done.Add(done - r.counted)
	r.counted = done
}

// line numbers the rows of a continuation on from those of the sheets before it.
func (r *workbookRows) line() int64 { return int64(r.sheets-1)*excelize.TotalRows + r.table.row }

func (r *workbookRows) advance() error {
	for left := int64(0); ; {
		full := r.table
		err := full.next()
		if !isEnd(err) {
			full.blanks += left
			return inSheet(full.sheet, err)
		}
		sheet, goesOn := full.continuation(r.first, r.sheets+1)
		if !goesOn {
			return io.EOF
		}
		left += full.row - full.above
		file := r.file
		file.Skip = 0
		if err := r.enter(full.book, []worksheet{sheet}, file); err != nil {
			return err
		}
		if err := full.Close(); err != nil {
			return err
		}
	}
}

func (r *workbookRows) convert() {
	t := r.table
	r.addRow(r.origin(r.line()))
	if r.file.Header == model.NoHeader && len(t.cells) > t.width {
		r.failAt(WholeRow, len(t.cells)-1, nil, fmt.Errorf("the cell has a value, but the source has only %s", english.Plural(t.width, "port", "")))
		return
	}
	for i, field := range r.used {
		column := t.positions[field.index]
		d := t.book.datumOf(t.cell(column), cmp.Or(r.fields[field.index].Meant, field.base), r.scratch[:])
		if err := r.put(i, d); err != nil {
			r.failAt(field.index, column, d.text, err)
		}
	}
}

func (r *workbookRows) failAt(field, column int, text []byte, err error) {
	t := r.table
	name, _ := excelize.CoordinatesToCellName(column+1, int(t.row))
	r.fail(field, text, r.record(t.texts), fmt.Errorf("sheet %q, cell %s: %w", t.sheet.name, name, err))
}

func (r *workbookRows) Close() error { return r.table.Close() }
