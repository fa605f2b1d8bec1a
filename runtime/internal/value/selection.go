package value

import "slices"

// Selection lists rows of a batch in ascending order. Selections are shared, so none is changed in place.
type Selection []int

var everyRow = countTo(BatchRows)

func countTo(rows int) Selection {
	all := make(Selection, rows)
	for row := range all {
		all[row] = row
	}
	return all
}

// All selects the first rows rows.
func All(rows int) Selection {
	if rows <= len(everyRow) {
		return everyRow[:rows:rows]
	}
	return countTo(rows)
}

// Intersect returns the rows that are in both selections.
func (s Selection) Intersect(other Selection) Selection { return s.filter(other, true) }

// Without returns the rows of s that are not in other.
func (s Selection) Without(other Selection) Selection {
	if len(other) == 0 {
		return s
	}
	return s.filter(other, false)
}

func (s Selection) filter(other Selection, shared bool) Selection {
	kept := make(Selection, 0, len(s))
	for _, row := range s {
		for len(other) > 0 && other[0] < row {
			other = other[1:]
		}
		if (len(other) > 0 && other[0] == row) == shared {
			kept = append(kept, row)
		}
	}
	return kept
}

// Union returns the rows that are in either selection.
func (s Selection) Union(other Selection) Selection {
	if len(other) == 0 {
		return s
	}
	both := slices.Concat(s, other)
	slices.Sort(both)
	return slices.Compact(both)
}

// Between returns the rows from start up to end.
func (s Selection) Between(start, end int) Selection {
	first, _ := slices.BinarySearch(s, start)
	last, _ := slices.BinarySearch(s, end)
	return s[first:last:last]
}

// rebased returns the rows from start up to end, counted from start.
func (s Selection) rebased(start, end int) Selection {
	rows := s.Between(start, end)
	part := make(Selection, len(rows))
	for i, row := range rows {
		part[i] = row - start
	}
	return part
}
