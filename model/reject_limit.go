package model

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
)

// RejectLimit is how many of a node's rows may fail unexpectedly before the run stops: a number, or a share such as 5%.
// The default is half of the rows of a node that has ten or more.
type RejectLimit struct {
	unit limitUnit
	// amount is a whole number, so that a share is compared exactly.
	amount int64
}

type limitUnit uint8

const (
	defaultLimit limitUnit = iota
	rowLimit
	millionthsLimit
)

const million = 1_000_000

var percentage = lazyregexp.New(`^(\d{1,3})(?:\.(\d{1,4}))? ?%$`)

// ParseRejectLimit reads a number of rows or a percentage. Empty text is the default.
func ParseRejectLimit(text string) (RejectLimit, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return RejectLimit{}, nil
	}
	if rows, err := strconv.ParseInt(text, 10, 64); err == nil && rows >= 0 {
		return RejectLimit{rowLimit, rows}, nil
	}
	if parts := percentage().FindStringSubmatch(text); parts != nil {
		millionths, _ := strconv.ParseInt(parts[1]+(parts[2] + "0000")[:4], 10, 64) // It is at most seven digits.
		if millionths <= million {
			return RejectLimit{millionthsLimit, millionths}, nil
		}
	}
	return RejectLimit{}, fmt.Errorf("%.40q is not a number of rows such as 100, or a share such as 5%%", text)
}

// String is empty for the default.
func (l RejectLimit) String() string {
	switch l.unit {
	case rowLimit:
		return strconv.FormatInt(l.amount, 10)
	case millionthsLimit:
		return strconv.FormatFloat(float64(l.amount)*100/million, 'f', -1, 64) + "%"
	}
	return ""
}

// IsShare reports whether the limit depends on how many rows there are.
func (l RejectLimit) IsShare() bool { return l.unit != rowLimit }

// Allows reports whether so many of a node's rows may fail.
func (l RejectLimit) Allows(failed, rows int64) bool {
	switch l.unit {
	case rowLimit:
		return failed <= l.amount
	case millionthsLimit:
		return min(failed, rows)*million <= l.amount*rows
	}
	const fewestRows = 10
	return rows < fewestRows || failed*2 <= rows
}

// MarshalJSON writes a number of rows as a number, and a share as text.
func (l RejectLimit) MarshalJSON() ([]byte, error) {
	if l.IsShare() {
		return strconv.AppendQuote(nil, l.String()), nil
	}
	return []byte(l.String()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (l *RejectLimit) UnmarshalJSON(data []byte) (err error) {
	*l, err = ParseRejectLimit(strings.Trim(string(data), `"`))
	return err
}
