package value

import (
	"bytes"

	"mapwright/model"
)

// cutOffset returns the date and time before an offset from UTC such as +02, +0530 or -05:00, and that in seconds.
func cutOffset(text []byte) (local []byte, seconds int64, found bool) {
	at := bytes.LastIndexAny(text, "+-")
	if at < 0 {
		return nil, 0, false
	}
	seconds, found = offsetSeconds(text[at+1:])
	local = trimSpace(bytes.TrimSuffix(bytes.TrimSuffix(text[:at], []byte("UTC")), []byte("GMT")))
	colons := bytes.Count(local, []byte(":"))
	if text[at] == '+' {
		return local, seconds, found && colons > 0
	}
	// 10:00-12:00 is more likely two hours than a time with its offset.
	return local, -seconds, found && (colons > 1 || colons == 1 && bytes.Contains(text, []byte("T")))
}

// offsetSeconds reads two digits each for the hours and perhaps the minutes and seconds, with or without colons.
func offsetSeconds(text []byte) (seconds int64, ok bool) {
	const mostHours = 15
	for _, part := range [...]struct{ seconds, most int }{{3600, mostHours}, {60, 59}, {1, 59}} {
		if len(text) < 2 {
			return 0, false
		}
		count := valueOfDigits(text[:2])
		if count < 0 || count > part.most {
			return 0, false
		}
		seconds += int64(count * part.seconds)
		if len(text) == 2 {
			return seconds, true
		}
		text = bytes.TrimPrefix(text[2:], []byte(":"))
	}
	return 0, false
}

// inUTC returns a local moment without its offset. A time of day goes round the clock.
func (m Moment) inUTC(offset int64, base model.Base) (utc Moment, isInRange bool) {
	m.seconds -= offset
	if base == model.Time {
		m.seconds += secondsPerDay
		return m.as(base), true
	}
	const lastYear = 9999
	return m, m.seconds >= 0 && m.seconds < int64(daysBefore(lastYear+1, 1))*secondsPerDay
}
