package transform

import (
	"encoding/binary"
	"runtime"
	"slices"
	"sync"

	"mapwright/runtime/internal/ahead"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// The groups in memory are divided by their keys' hashes into shards, one for each core. Batches gather into a round.
// While the next round gathers, each shard folds its own rows of this one, in their order of arrival.

// maxRoundBytes is about the memory of a round's rows and of the groups that they may start.
const maxRoundBytes = 8 << 20

// shard has some of a grouper's groups.
type shard struct {
	table *groupTable
	// room is the memory that it may take in the round, and grown what it has taken.
	room, grown int64
	// isFull is set once a group has been refused. No other is then let in, since some of its rows may be in the
	// overflow already.
	isFull  bool
	refused []roundRow
}

func (s *shard) reserve(bytes int) bool {
	if s.grown+int64(bytes) > s.room {
		return false
	}
	s.grown += int64(bytes)
	return true
}

// roundRow is a place in the selection of one of a round's batches.
type roundRow struct {
	batch *groupedBatch
	place int
}

// groupedBatch is a batch with the keys of its selected rows. It has a column for each pin, and then one for each fold.
type groupedBatch struct {
	hashedKeys
	byShard []shardRows
	value.Batch
}

// shardRows has the places of a shard's rows in a batch's selection, and their hashes.
type shardRows struct {
	places []int32
	hashes []uint32
}

// spareGroupedBatches have room from earlier use.
var spareGroupedBatches = sync.Pool{New: func() any { return &groupedBatch{} }}

func (b *groupedBatch) release() {
	b.Batch = value.Batch{}
	spareGroupedBatches.Put(b)
}

func newShards(f *folder) []shard {
	shards := make([]shard, runtime.GOMAXPROCS(0))
	// A preview lists the members of the groups in one log.
	if f.step.TraceLog != nil {
		shards = shards[:1]
	}
	for i := range shards {
		shards[i].table = newGroupTable(len(f.kept), len(f.folds))
	}
	return shards
}

// divide uses the upper bits of a hash, since a table uses the lower ones.
func (b *groupedBatch) divide(shards int) {
	b.byShard = slices.Grow(b.byShard[:0], shards)[:shards]
	for i, old := range b.byShard {
		b.byShard[i] = shardRows{old.places[:0], old.hashes[:0]}
	}
	for place, hash := range b.hashes {
		own := &b.byShard[uint64(hash)*uint64(shards)>>32]
		own.places, own.hashes = append(own.places, int32(place)), append(own.hashes, hash)
	}
}

func (g *grouper) addToRound(batch *groupedBatch) {
	g.gathered = append(g.gathered, batch)
	g.gatheredBytes += batch.Bytes() + len(batch.Selection)*g.groupBytes
	switch {
	case g.step.TraceLog != nil: // The engine's goroutine writes to the log too.
		g.finishRounds()
	case int64(g.gatheredBytes) >= min(g.step.env.Budget.WorkingBytes(), maxRoundBytes):
		g.startRound()
	}
}

func (g *grouper) startRound() {
	g.finishRound()
	g.round, g.gathered, g.gatheredBytes = g.gathered, g.round, 0
	for i := range g.shards {
		g.shards[i].room = g.step.env.Budget.Room() / int64(len(g.shards))
		g.folding.Start(func() struct{} {
			g.foldShard(i)
			return struct{}{}
		})
	}
}

// finishRound waits for the shards, and then does what only the engine's goroutine may do.
func (g *grouper) finishRound() {
	for g.folding.Len() > 0 {
		g.folding.Next()
	}
	for i := range g.shards {
		s := &g.shards[i]
		g.step.env.Budget.Charge(s.grown)
		g.reserved, s.grown = g.reserved+s.grown, 0
		for _, at := range s.refused {
			row := at.batch.Selection[at.place]
			g.payload = g.wide.AppendRow(g.payload[:0], at.batch.Columns, row, at.batch.Hidden[row])
			g.overflow.Add(at.batch.List[at.place], g.payload)
		}
		s.refused = s.refused[:0]
	}
	for _, batch := range g.round {
		g.spareValues = append(g.spareValues, batch.Columns[len(g.step.Pins):])
		batch.release()
	}
	g.round = g.round[:0]
}

// finishRounds folds all the rows so far.
func (g *grouper) finishRounds() {
	g.startRound()
	g.finishRound()
}

func (g *grouper) foldShard(number int) {
	// A copy keeps the cores from writing to one line of the cache.
	s := g.shards[number]
	for _, batch := range g.round {
		own := batch.byShard[number]
		for i, place := range own.places {
			s.table.prefetchAhead(own.hashes, i, len(g.varying) > 0)
			if !g.addToShard(&s, batch, int(place)) {
				s.refused = append(s.refused, roundRow{batch, int(place)})
			}
		}
	}
	g.shards[number] = s
}

// addToShard reports whether there was room for the row.
func (g *grouper) addToShard(s *shard, batch *groupedBatch, place int) bool {
	key, hash, row := batch.List[place], batch.hashes[place], batch.Selection[place]
	group, slot := s.table.find(key, hash)
	if group == noGroup {
		s.isFull = s.isFull || g.sortsAll || s.table.count == maxGroups ||
			!s.reserve(s.table.bytesFor(key)+g.textBytesOf(batch.Columns, row))
		if s.isFull {
			return false
		}
		group = s.table.add(slot, key, hash)
	}
	acc := s.table.accumulator(group)
	if g.growing != nil && !g.makeRoom(s, acc.groupCount, batch.Columns, row) {
		return false
	}
	g.addRow(acc, batch.Columns, row, &batch.Hidden[row])
	return true
}

// shardGroup is a group in one of the shards.
type shardGroup struct{ shard, group uint32 }

func (g *grouper) keyOf(at shardGroup) []byte { return g.shards[at.shard].table.key(int(at.group)) }

func (g *grouper) accumulatorOf(at shardGroup) accumulator {
	return g.shards[at.shard].table.accumulator(int(at.group))
}

// inOrder lists the groups of all the shards by their keys. They take no row after that.
func (g *grouper) inOrder() []shardGroup {
	var sorting ahead.Queue[*rowstore.Sorter]
	for i, s := range g.shards {
		// The room of the slots goes to the sorted keys.
		s.table.slots = nil
		sorter := rowstore.NewSorter(g.step.env.Budget.Unlimited())
		sorting.Start(func() *rowstore.Sorter {
			var at [8]byte
			binary.LittleEndian.PutUint32(at[:], uint32(i))
			for group := range s.table.count {
				binary.LittleEndian.PutUint32(at[4:], uint32(group))
				sorter.Add(s.table.key(group), at[:])
			}
			sorter.Seal()
			return sorter
		})
	}
	all := sorting.Next()
	for sorting.Len() > 0 {
		all.Absorb(sorting.Next())
	}
	groups := make([]shardGroup, 0, all.Len())
	for _, at := range all.Sorted() {
		groups = append(groups, shardGroup{binary.LittleEndian.Uint32(at), binary.LittleEndian.Uint32(at[4:])})
	}
	return groups
}
