// Package rowstore holds the rows that a node must keep for later: a sort's input, a join's index, an open
// transaction, a branch that waits for another. Every such buffer of a run shares one [Budget], and moves
// to a temporary file when that is spent.
//
// Buffers return no errors. After a failure they yield nothing, or NULL rows, and [Budget.Err] says why.
// All but that method and an index's cursors belong to the goroutine that drives the run.
//
// It uses only model, value, ahead and prefetch.
package rowstore

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"
)

// minSpill is the least that a buffer must hold to be worth a write.
const minSpill = 16 << 10

// Budget bounds the memory of all the buffers of one run. The zero value has no bound.
type Budget struct {
	ctx     context.Context
	tempDir string
	limit   int64
	// reserved is the part of used that cannot spill.
	used, reserved int64
	peak           int64
	spilled        atomic.Int64
	// spillable lists the accounts of at least minSpill bytes, so that small buffers need no closing.
	spillable []*account
	files     []*tempFile
	failure   atomic.Pointer[error]
	cancelled atomic.Bool
	// stopWatching is nil without a context.
	stopWatching func() bool
}

// NewBudget returns a budget of limit bytes, or of any number if that is 0.
// An empty tempDir stands for the system's folder.
func NewBudget(ctx context.Context, limit int64, tempDir string) *Budget {
	b := &Budget{ctx: ctx, limit: limit, tempDir: tempDir}
	b.stopWatching = context.AfterFunc(ctx, func() { b.cancelled.Store(true) })
	return b
}

// Cancelled returns a flag that is set soon after the context ends. It is cheap enough to be read for every value.
func (b *Budget) Cancelled() *atomic.Bool { return &b.cancelled }

// Spilled returns the number of bytes written to temporary files.
func (b *Budget) Spilled() int64 { return b.spilled.Load() }

// Err returns the first failure of a temporary file, or the context's error. Any goroutine may call it.
func (b *Budget) Err() error {
	if failure := b.failure.Load(); failure != nil {
		return *failure
	}
	if b.ctx == nil || b.ctx.Err() == nil {
		return nil
	}
	b.fail(b.ctx.Err())
	return *b.failure.Load()
}

// fail keeps the first error that is not nil.
func (b *Budget) fail(err error) {
	if err != nil {
		b.failure.CompareAndSwap(nil, &err)
	}
}

// Unlimited returns a budget for another goroutine, whose memory the caller has reserved. It needs no closing.
func (b *Budget) Unlimited() *Budget { return b.part(0) }

// part returns a budget for another goroutine, whose limit the caller has reserved in this one.
func (b *Budget) part(limit int64) *Budget {
	return &Budget{ctx: b.ctx, limit: limit, tempDir: b.tempDir}
}

// Close removes every temporary file.
func (b *Budget) Close() {
	if b.stopWatching != nil {
		b.stopWatching()
	}
	for len(b.files) > 0 {
		b.files[0].discard()
	}
}

// Reserve claims memory that cannot spill, and makes buffers spill to find it.
// It refuses to give such memory more than two thirds of the limit, so that sorts keep room for long runs.
func (b *Budget) Reserve(bytes int64) bool {
	if !b.canReserve(bytes) {
		return false
	}
	b.Charge(bytes)
	return true
}

// Room returns the most that [Budget.Reserve] would grant.
func (b *Budget) Room() int64 { return 2*b.share(3) - b.reserved }

// WorkingBytes returns how much a node may use for work in progress, before it asks the budget.
func (b *Budget) WorkingBytes() int64 { return b.share(32) }

func (b *Budget) canReserve(bytes int64) bool { return bytes <= b.Room() }

// Release gives back what [Budget.Reserve] granted.
func (b *Budget) Release(bytes int64) {
	b.used -= bytes
	b.reserved -= bytes
}

// Charge reserves memory that is in use already, or that a buffer cannot do without.
func (b *Budget) Charge(bytes int64) {
	b.used += bytes
	b.reserved += bytes
	b.spillUntilWithinLimit()
	b.peak = max(b.peak, b.used)
}

// share returns one of so many equal parts of the limit.
func (b *Budget) share(parts int64) int64 {
	if b.limit <= 0 {
		return math.MaxInt64 / parts
	}
	return b.limit / parts
}

func (b *Budget) spillUntilWithinLimit() {
	for b.limit > 0 && b.used > b.limit && len(b.spillable) > 0 {
		slices.MaxFunc(b.spillable, func(x, y *account) int { return cmp.Compare(x.bytes, y.bytes) }).spill()
	}
}

// account is the memory that one buffer could give up.
type account struct {
	budget *Budget
	bytes  int64
	// spill empties the account. It may be called whenever any buffer grows, this one too.
	spill func()
}

func (a *account) add(bytes int64) { a.set(a.bytes + bytes) }

func (a *account) set(bytes int64) {
	b, before := a.budget, a.bytes
	a.bytes = bytes
	b.used += bytes - before
	if before < minSpill && bytes >= minSpill {
		b.spillable = append(b.spillable, a)
	} else if before >= minSpill && bytes < minSpill {
		b.spillable = without(b.spillable, a)
	}
	if bytes > before {
		b.peak = max(b.peak, b.used)
		b.spillUntilWithinLimit()
	}
}

// pin turns the account's memory into a reservation, which the caller must release.
func (a *account) pin() (bytes int64) {
	bytes = a.bytes
	a.set(0)
	a.budget.used += bytes
	a.budget.reserved += bytes
	return bytes
}

// Touch writes to new memory that would otherwise be read first, which makes the system map each page twice.
func Touch[T any](fresh []T) { clear(fresh) }

func without[T comparable](items []T, item T) []T {
	at := slices.Index(items, item)
	return slices.Delete(items, at, at+1)
}
