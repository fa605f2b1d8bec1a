package connect

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// merge is the first column of a merged range of several rows.
type merge struct {
	column      int
	top, bottom int64
	cell        *sheetCell
}

// fillMerged gives a merged cell's value to each row that it spans, unless that row has nothing of its own.
func (s *sheetStream) fillMerged() error {
	for ; len(s.merges) > 0 && s.merges[0].top <= s.row; s.merges = s.merges[1:] {
		if m, cell := s.merges[0], s.cell(s.merges[0].column); m.top == s.row && cell.kind != nullDatum {
			cell.text, m.cell = bytes.Clone(cell.text), &cell
			s.merged[m.column] = m
		}
	}
	if len(s.cells) == 0 {
		return nil
	}
	for column, m := range s.merged {
		if m.bottom < s.row {
			delete(s.merged, column)
		} else {
			s.set(column, *m.cell)
			s.size += len(m.cell.text)
		}
	}
	if s.size > maxRecordBytes {
		return errLongCell
	}
	return nil
}

var mergeElement = regexp.MustCompile(`<(?:\w+:)?mergeCell\s[^<>]*?ref=["']([A-Z]+\d+):[A-Z]+(\d+)`)

// mergesOf finds a sheet's merged ranges. They are listed after its rows, so this searches the bytes,
// which is many times quicker than parsing them. It also proves the checksum before any row is given out.
func (b *book) mergesOf(sheet worksheet) ([]merge, error) {
	if merges, known := b.merges[sheet.part]; known {
		return merges, nil
	}
	content, err := b.parts.open(sheet.part, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }() // It was only read.
	blocks := bufio.NewScanner(content)
	blocks.Buffer(make([]byte, blockBytes), maxRecordBytes)
	blocks.Split(wholeTags)
	var merges []merge
	for blocks.Scan() {
		if !bytes.Contains(blocks.Bytes(), []byte("mergeCell")) {
			continue
		}
		for _, match := range mergeElement.FindAllStringSubmatch(blocks.Text(), -1) {
			column, top, err := excelize.CellNameToCoordinates(match[1])
			if bottom, _ := strconv.Atoi(match[2]); err == nil && bottom > top {
				merges = append(merges, merge{column: column - 1, top: int64(top), bottom: int64(bottom)})
			}
		}
		if len(merges) > excelize.TotalRows {
			return nil, fmt.Errorf("the sheet has more than the limit of %d merged ranges", excelize.TotalRows)
		}
	}
	if errors.Is(blocks.Err(), bufio.ErrTooLong) {
		return nil, errLongCell
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	b.merges[sheet.part] = merges
	return merges, damagedWorkbook(blocks.Err())
}

// wholeTags is a [bufio.SplitFunc] for blocks that cut no tag in two.
func wholeTags(data []byte, atEnd bool) (advance int, block []byte, err error) {
	if advance = bytes.LastIndexByte(data, '<'); atEnd {
		advance = len(data)
	}
	if advance <= 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}
