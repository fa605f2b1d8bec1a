package rowstore

import (
	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Order compares rows by a list of keys.
type Order []orderKey

type orderKey struct {
	column  int
	compare func(a *value.Column, i int, b *value.Column, j int) int
	// direction and nullRank are 1 or -1: the sign of a larger value, and of NULL against any value.
	direction, nullRank int
}

// NewOrder returns the order of rows of a shape under keys, whose pins are its columns.
func NewOrder(shape value.Shape, keys []model.Key) Order {
	order := make(Order, len(keys))
	for i, key := range keys {
		k := orderKey{column: key.Pin, compare: value.Comparer(shape[key.Pin]), direction: 1, nullRank: 1}
		if key.IgnoreCase && shape[key.Pin] == model.String {
			k.compare = func(a *value.Column, i int, b *value.Column, j int) int {
				return value.CompareFolded(a.Text(i), b.Text(j))
			}
		}
		if key.Descending {
			k.direction = -1
		}
		if nullsFirst(key) {
			k.nullRank = -1
		}
		order[i] = k
	}
	return order
}

// Compare orders row i of a against row j of b. Two NULLs are equal.
func (o Order) Compare(a []*value.Column, i int, b []*value.Column, j int) int {
	for _, key := range o {
		left, right := a[key.column], b[key.column]
		switch leftNull, rightNull := left.IsNull(i), right.IsNull(j); {
		case leftNull && rightNull:
		case leftNull:
			return key.nullRank
		case rightNull:
			return -key.nullRank
		default:
			if order := key.compare(left, i, right, j); order != 0 {
				return order * key.direction
			}
		}
	}
	return 0
}

// SortKey returns the key whose bytes sort rows as [NewOrder] compares them.
func SortKey(shape value.Shape, keys []model.Key) value.Key {
	parts := make(value.Key, len(keys))
	for i, key := range keys {
		parts[i] = value.KeyPart{
			Column: key.Pin, As: shape[key.Pin],
			Descending: key.Descending, IgnoreCase: key.IgnoreCase, NullsFirst: nullsFirst(key),
		}
	}
	return parts
}

func nullsFirst(key model.Key) bool {
	return key.Nulls == model.NullsFirst || key.Nulls == model.NullsHighest && key.Descending
}
