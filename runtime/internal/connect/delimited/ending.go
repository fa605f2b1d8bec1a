package delimited

import (
	"io"
	"iter"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/locate"
)

// checkEnd returns [io.EOF], unless the file ends with totals.
func (l *fileLayout) checkEnd(s *scanner) error {
	if l.Part != nil && !l.Part.IsLast {
		return io.EOF
	}
	table := locate.TableShape{Fields: l.Fields, Layout: locate.Layout{Positions: l.positions, Width: l.shape.width}}
	err := locate.CheckFooter(l.Input, s.Footer, s.Tail, table, func(line []byte) []string {
		record := l.dialect.fresh()
		if record.split(line, true) != splitDone {
			return nil
		}
		return record.cells()
	}, listRows)
	if err != nil {
		return err
	}
	return locate.CheckTextEnd(l.Input, s.Tail, listRows)
}

func listRows(raw io.Reader, file model.File, fields []connect.Field) iter.Seq2[locate.Row, error] {
	s, err := newScanner(raw, file)
	if err == nil {
		_, _, err = findLayout(s, file, fields)
	}
	if err != nil {
		return locate.ListRecords(nil, err, nil, nil)
	}
	return locate.ListRecords(&s.Scanner, nil, s.peek, func() []string {
		if s.isBlank() {
			return nil
		}
		return s.cells()
	})
}
