package transform

import (
	"encoding/binary"

	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// probe finds the masters for one batch of details. It only reads its joiner, so several may work at once.
type probe struct {
	joiner    *joiner
	inIndex   indexMatches
	batchRows int

	batch   *value.Batch
	matches matches
	// detailText is the most text that a row of the batch has.
	detailText int
	// done counts the selected rows that are finished. If inMatches, some masters of the next have been taken.
	done      int
	inMatches bool
	dropped   int64

	// The pairs in hand each have a row of the batch, and an indexed master or else an empty payload.
	details []int
	masters rowstore.Records
	// numbers has the number of each master in rows, and serials the serial of each row's master.
	numbers []uint64
	serials []value.Serial
	rows    *value.Builder
}

// matches gives the masters of each detail of a batch in turn.
type matches interface {
	NextKey()
	Next() (master []byte, ok bool)
}

// indexMatches finds them in an index.
type indexMatches struct {
	*rowstore.Cursor
	keys value.Keys
	done int
}

func (m *indexMatches) start(index *rowstore.Index, key value.Key, batch *value.Batch) {
	if m.Cursor == nil {
		m.Cursor = index.Cursor()
	}
	m.keys.Set(key, batch.Columns, batch.Selection)
	m.done = 0
}

func (m *indexMatches) NextKey() {
	if m.done%rowstore.PrefetchedKeys == 0 {
		m.Expect(m.keys.List[m.done:min(m.done+rowstore.PrefetchedKeys, len(m.keys.List))])
	}
	m.SeekExpected(m.done % rowstore.PrefetchedKeys)
	m.done++
}

// start collects the first rows that some details give.
func (p *probe) start(batch *value.Batch, found matches) {
	p.batch, p.matches, p.detailText, p.done, p.inMatches, p.dropped = batch, found, batch.WidestText(), 0, false, 0
	p.advance()
}

func (p *probe) isDone() bool { return p.done == len(p.batch.Selection) }

// advance collects up to a batch of rows.
func (p *probe) advance() {
	p.details, p.numbers, p.serials = p.details[:0], p.numbers[:0], p.serials[:0]
	p.masters.Reset()
	for !p.isDone() && !p.isFull() {
		p.pairNext()
	}
	p.rows.AddFrom(p.batch, p.details)
	columns, shapes := p.rows.Columns(), p.joiner.shapes
	for pin := range shapes[mainInput].Present() {
		columns[pin].CopyRows(0, p.batch.Columns[pin], p.details)
	}
	row := 0
	for _, master := range p.masters.All() {
		var hidden value.Hidden
		if number, read := binary.Uvarint(master); read > 0 {
			hidden, _ = shapes[sideInput].ReadRow(master[read:], columns, row)
			p.numbers = append(p.numbers, number)
		}
		p.serials, row = append(p.serials, hidden.Serial), row+1
	}
}

func (p *probe) isFull() bool {
	return len(p.details) >= p.batchRows || len(p.details)*p.detailText+p.masters.Bytes() >= value.BatchBytes
}

// pairNext pairs the next detail with as many of its masters as there is room for.
// A key with a NULL finds none, since no such master was indexed.
func (p *probe) pairNext() {
	detail := p.batch.Selection[p.done]
	if !p.inMatches {
		p.matches.NextKey()
	}
	for master, ok := p.matches.Next(); ok; master, ok = p.matches.Next() {
		p.details, p.inMatches = append(p.details, detail), true
		p.masters.Add(nil, master)
		if p.isFull() {
			return
		}
	}
	switch {
	case p.inMatches:
	case p.joiner.keepsDetails:
		p.details = append(p.details, detail)
		p.masters.Add(nil, nil)
	default:
		p.dropped++
	}
	p.done, p.inMatches = p.done+1, false
}
