package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
)

// merge is the first column of a merged range of several rows.
type merge struct {
	column      int
	top, bottom int64
	cell        *sheetCell
}

// fillMerged gives a merged cell's value to each row that it spans, unless that row has nothing of its own.
func (s *sheetStream) fillMerged() error {
	for ; len(s.merges) > 0 && s.merges[0].top <= s.number; s.merges = s.merges[1:] {
		if m, cell := s.merges[0], s.cell(s.merges[0].column); m.top == s.number && cell.Kind != connect.NullDatum {
			cell.Text, cell.isFromAbove, m.cell = bytes.Clone(cell.Text), true, &cell
			s.merged[m.column] = m
		}
	}
	if len(s.cells) == 0 {
		return nil
	}
	for column, m := range s.merged {
		if m.bottom < s.number {
			delete(s.merged, column)
		} else if m.top < s.number {
			s.set(column, *m.cell)
			s.size += len(m.cell.Text)
		}
	}
	if s.size > connect.MaxRecordBytes {
		return errLongCell
	}
	return nil
}

// groupColumnName matches the names of columns whose numbers name a group of rows, and are not added up.
var groupColumnName = lazyregexp.New(
	`(?i:(^|\PL)(id|key|code|no|nr|num|number|#|year|quarter|month|week)\PL*$)|\p{Ll}I[Dd]$`)

var errMergedNumber = model.Errorf("the number is merged over several rows, so a sum would count it in each: "+
	"%v to keep it in the first row only, or %v",
	model.Set(model.FieldMerged, "once"), model.Set(model.FieldMerged, "repeat"))

// mayBeAmount reports whether a column's numbers may be added up. The first column names its rows.
func (t *sheetTable) mayBeAmount(column int) bool {
	return column > t.left && (column >= len(t.header) || !groupColumnName().MatchString(t.header[column]))
}

var mergeElement = lazyregexp.New(`<(?:\w+:)?mergeCell\s[^<>]*?ref=["']([A-Z]+\d+):[A-Z]+(\d+)`)

// mergesOf finds a sheet's merged ranges. They are listed after its rows, so this searches the bytes,
// which is many times quicker than parsing them. It also proves the checksum before any row is given out.
func (b *book) mergesOf(sheet worksheet) ([]merge, error) {
	if merges, known := b.merges[sheet.part]; known {
		return merges, nil
	}
	var merges []merge
	err := b.parts.eachBlock(sheet.part, func(block []byte) error {
		if !bytes.Contains(block, []byte("mergeCell")) {
			return nil
		}
		for _, match := range mergeElement().FindAllStringSubmatch(string(block), -1) {
			column, top, err := excelize.CellNameToCoordinates(match[1])
			if bottom, _ := strconv.Atoi(match[2]); err == nil && bottom > top {
				merges = append(merges, merge{column: column - 1, top: int64(top), bottom: int64(bottom)})
			}
		}
		if len(merges) > excelize.TotalRows {
			return fmt.Errorf("the sheet has more than the limit of %d merged ranges", excelize.TotalRows)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	b.merges[sheet.part] = merges
	return merges, nil
}
