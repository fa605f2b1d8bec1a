package value

import (
	"sync"
	"sync/atomic"
)

// ExtraStore holds, for any number of scalars, what does not fit in them. A scalar must always be used with the same
// one. Several goroutines may use it at once, each with its own scalars.
type ExtraStore[T any] struct {
	pages atomic.Pointer[[]*[extraPageItems]T]
	// adding guards count, and the growth of pages.
	adding sync.Mutex
	count  uint32
}

const extraPageItems = 64

// TextExtraStore holds long strings. Scalars that are never strings need none.
type TextExtraStore = ExtraStore[[]byte]

// Of returns a scalar's item, which stays its own when it is set to NULL.
func (a *ExtraStore[T]) Of(s *Scalar) *T {
	if s.extraItem == 0 {
		s.extraItem = a.add()
	}
	return &(*a.pages.Load())[(s.extraItem-1)/extraPageItems][(s.extraItem-1)%extraPageItems]
}

func (a *ExtraStore[T]) add() (item uint32) {
	a.adding.Lock()
	defer a.adding.Unlock()
	if a.count%extraPageItems == 0 {
		var pages []*[extraPageItems]T
		if a.count > 0 {
			pages = *a.pages.Load()
		}
		a.pages.Store(new(append(pages, new([extraPageItems]T))))
	}
	a.count++
	return a.count
}
