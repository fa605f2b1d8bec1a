package value

import (
	"fmt"
	"strings"
	"time"
)

// readAny reads the text of a port that has several formats. It tries them all, since a text that two of them read
// differently must not get the date of whichever comes first.
func (f *momentField) readAny(text []byte) (Moment, error) {
	var found Moment
	var foundIn string
	if f.format == nil {
		if m, ok := parseISO(text, f.base); ok {
			found, foundIn = m, "ISO form"
		}
	}
	for _, format := range f.all {
		switch m, ok := format.tryParse(text); {
		case !ok:
		case foundIn == "":
			found, foundIn = m, format.text
		case m != found:
			return m, fmt.Errorf("%s is one date in %s and another in %s: remove one of these formats from the port",
				Quote(text), foundIn, format)
		}
	}
	if foundIn != "" {
		return found, nil
	}
	if m, err := f.read(text); err == nil {
		return m, nil
	}
	names := make([]string, len(f.all))
	for i, format := range f.all {
		names[i] = format.text
	}
	return found, fmt.Errorf("%s is not a %s in any of the formats %s",
		Quote(text), f.base, strings.Join(names, " or "))
}

// tryParse is [DateFormat.Parse] without the cost of explaining a failure.
func (f *DateFormat) tryParse(text []byte) (Moment, bool) {
	var parts dateParts
	if !f.scan(text, &parts) {
		return Moment{}, false
	}
	t := parts.time()
	return MomentOf(t), parts.match(t)
}

// Conflict returns a text that this format and another read as different moments, if it finds one.
func (f *DateFormat) Conflict(other *DateFormat) (text string, found bool) {
	// Each of its numbers could be a day, a month or a short year.
	written := f.Append(nil, MomentOf(time.Date(2010, time.November, 12, 4, 5, 6, 0, time.UTC)))
	own, isOwn := f.tryParse(written)
	theirs, isTheirs := other.tryParse(written)
	return string(written), isOwn && isTheirs && own != theirs
}
