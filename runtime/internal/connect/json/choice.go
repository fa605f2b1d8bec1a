package json

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
)

// The usual names of a reply's arrays: of its rows, of its errors, and of what else it says about itself.
var (
	rowsArrayName   = lazyregexp.New(`(?i)(^|\.)(data|results?|records|rows|value)$`)
	errorsArrayName = lazyregexp.New(`(?i)(^|\.)(errors?|warnings?)$`)
	linksArrayName  = lazyregexp.New(`(?i)(^|\.)_?links$`)
	// sideArrayName matches the lists that come with the rows, and all that is under a key such as meta.
	sideArrayName = lazyregexp.New(`(?i)(^|\.)((included|includes|tags|labels|filters|facets|sort)$|` +
		`_?(meta|metadata|paging|pagination|errors?)\.)`)
)

// holderOfPorts chooses the holder that has the keys of the most ports, and refuses to choose between equals.
func holderOfPorts(holders []holder) (holder, error) {
	best := slices.MaxFunc(holders, func(a, b holder) int { return a.found - b.found })
	if best.found == 0 {
		return holderOfNothing(holders), nil
	}
	isEarlier := true
	for _, rival := range holders {
		if rival.path == best.path {
			isEarlier = false
		} else if rival.found == best.found || rival.mayReplace(best, isEarlier) {
			return holder{}, best.orElse(rival)
		}
	}
	if errorsArrayName().MatchString(best.path) {
		return holder{}, best.onlyErrors()
	}
	return best, nil
}

func (h holder) onlyErrors() error {
	return model.Errorf("the only matching records are under %q, which may be a list of errors: "+
		"if they are the data, %v", h.path, model.Set(model.FieldArray, strconv.Quote(h.path)))
}

func (h holder) orElse(rival holder) error {
	return model.Errorf("the records could be under %q or %q: %v to one of them, where %q is the outermost object",
		h.path, rival.path, model.Set(model.FieldArray, ""), wholeDocument)
}

// mayReplace reports whether the holder is an empty array that could be the data, rather than the chosen one.
// With anyName it need not have a usual name of rows, unless the chosen one has.
func (h holder) mayReplace(chosen holder, anyName bool) bool {
	if chosen.isBesideData() {
		return h.mayBeEmptyData(anyName)
	}
	return !h.isBesideData() && h.mayBeEmptyData(anyName && !rowsArrayName().MatchString(chosen.path))
}

func (h holder) isBesideData() bool {
	return sideArrayName().MatchString(h.path) || errorsArrayName().MatchString(h.path) ||
		linksArrayName().MatchString(h.path)
}

// holderOfNothing chooses where no port has a key. If every array is empty, and one may be the data, this is a reply
// with no rows. Otherwise the holder that is returned will name the keys that it lacks.
func holderOfNothing(holders []holder) holder {
	// An empty array beside a lone error may be only its details, unless its name says otherwise.
	hasError := slices.ContainsFunc(holders[0].keys, func(key string) bool { return strings.EqualFold(key, "error") })
	at := slices.IndexFunc(holders, func(h holder) bool { return h.mayBeEmptyData(!hasError) })
	if longest := longestHolder(holders); longest.path != wholeDocument || at < 0 {
		return longest
	}
	return holders[at]
}

// mayBeEmptyData reports whether the holder is an empty array that would have the records, if there were any.
// It has no keys to tell by, so it goes by its name: a usual name of rows, or with anyName any but that of errors.
func (h holder) mayBeEmptyData(anyName bool) bool {
	if h.records > 0 || h.isRead || errorsArrayName().MatchString(h.path) || linksArrayName().MatchString(h.path) {
		return false
	}
	return anyName || rowsArrayName().MatchString(h.path)
}

// longestHolder returns the array with the most objects, or the outermost object if no array has any.
func longestHolder(holders []holder) holder {
	arraysFirst := append(slices.Clone(holders[1:]), holders[0])
	return slices.MaxFunc(arraysFirst, func(a, b holder) int { return a.records - b.records })
}

// likeliestHolder is longestHolder, but takes a list that comes with the rows only if no other array has objects.
// It refuses to take errors, or to skip an empty array that may be the data.
func likeliestHolder(holders []holder) (holder, error) {
	chosen := longestHolder(slices.DeleteFunc(slices.Clone(holders), holder.isBesideData))
	if chosen.path == wholeDocument {
		chosen = longestHolder(holders)
	}
	if chosen.path == wholeDocument || rowsArrayName().MatchString(chosen.path) && !chosen.isBesideData() {
		return chosen, nil
	}
	for _, rival := range holders {
		if rival.mayReplace(chosen, chosen.isBesideData()) {
			return holder{}, chosen.orElse(rival)
		}
	}
	if errorsArrayName().MatchString(chosen.path) {
		return holder{}, chosen.onlyErrors()
	}
	return chosen, nil
}

// leftOutBeside returns notes on what a source of the chosen holder does not read.
func leftOutBeside(chosen holder, holders []holder) (notes []string) {
	if chosen.path == wholeDocument {
		return nil
	}
	var arrays []string
	leadsToArray := map[string]bool{}
	for _, h := range holders[1:] {
		key, _, _ := strings.Cut(h.path, ".")
		leadsToArray[key], leadsToArray[h.path] = true, true
		if h.path != chosen.path {
			arrays = append(arrays, h.path)
		}
	}
	if len(arrays) > 0 {
		notes = append(notes, fmt.Sprintf("the array %q is read, and not %s: "+
			`to read another, change the "sheet" setting`, chosen.path, connect.QuotedList(arrays)))
	}
	keys := slices.DeleteFunc(slices.Clone(holders[0].keys), func(key string) bool { return leadsToArray[key] })
	if len(keys) > 0 {
		notes = append(notes, fmt.Sprintf(`the keys outside %q are left out: %s. For those too, change the "sheet" `+
			"setting to %q", chosen.path, connect.QuotedList(keys), wholeDocument+"/"+chosen.path))
	}
	return notes
}
