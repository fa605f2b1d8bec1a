package datastage

import (
	"bytes"
	"errors"
	"math"
	"unicode/utf8"

	"mapwright/runtime/internal/expr"
)

const beginCountsMatches = "As in server jobs, begin counts occurrences, not characters."

var changeParams = []expr.Param{
	expr.Text("text"),
	expr.Text("old"),
	expr.Text("new"),
	expr.Whole("count").Optional(),
	expr.Whole("begin").Optional(),
}

var replaceFunctions = []*expr.Function{
	{
		Name: "Change",
		Summary: "Replaces count occurrences of old with new, starting at occurrence number begin. " +
			"If count is missing or below 1, it replaces all of them. If old is empty, nothing changes.",
		Signatures:  expr.Takes(builtText.orError(change), changeParams...),
		Examples:    examples(`Change("a-b-c-d", "-", "+")`, "a+b+c+d", `Change("a-b-c-d", "-", "", 1, 2)`, "a-bc-d"),
		Unconfirmed: beginCountsMatches,
	},
	{
		Name:    "Ereplace",
		Summary: "Works like Change, but if old is empty, it puts new in front of the text.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			if len(in.text(1)) == 0 {
				return in.join(in.buffer(), in.text(2), in.text(0))
			}
			return change(in)
		}), changeParams...),
		Examples:    examples(`Ereplace("a-b-c", "-", "+", 1)`, "a+b-c", `Ereplace("abc", "", ">")`, ">abc"),
		Unconfirmed: beginCountsMatches,
	},
	{
		Name:       "FindReplace",
		Summary:    "Replaces every occurrence of old with new.",
		Signatures: expr.Takes(builtText.orError(change), changeParams[:3]...),
		Examples:   examples(`FindReplace("a-b-c", "-", ", ")`, "a, b, c"),
	},
	{
		Name: "SubstituteString",
		Summary: "Replaces one occurrence of old with new, or all if occurrence is 0. " +
			"It counts from the end unless backwards is 0.",
		Signatures: expr.Takes(builtText.orError(substitute), expr.Text("text"), expr.Text("old"), expr.Text("new"),
			expr.Whole("occurrence"), expr.Whole("backwards"), expr.Whole("flag")),
		Examples:    examples(`SubstituteString("a-b-c", "-", "+", 1, 1, 1)`, "a-b+c"),
		Differs:     "A flag of 0 is a row error, because IBM does not say what it does.",
		Unconfirmed: "The meaning of occurrence and backwards is inferred from IBM's examples.",
	},
	{
		Name: "Convert",
		Summary: "Replaces each character of text that is in from with the one at the same position in to, " +
			"or removes it if to is shorter.",
		Signatures: expr.Takes(convert, expr.Text("from"), expr.Text("to"), expr.Text("text")),
		Examples: examples(
			`Convert("ãá", "aa", "São Tomás")`, "Sao Tomas",
			`Convert("()- ", "", "(11) 555-01")`, "1155501",
		),
		Unconfirmed: "As in server jobs, characters with no replacement are removed. " +
			"If from repeats a character, its first position is used.",
	},
}

func change(in inputs) ([]byte, error) {
	count := in.wholeOr(3, 0)
	if count <= 0 {
		count = math.MaxInt32
	}
	return replaceMatches(in, in.text(1), in.text(2), asCount(max(in.wholeOr(4, 1), 1)-1), asCount(count))
}

// asCount brings a count of matches within what any text can have.
func asCount(count int64) int { return int(min(count, math.MaxInt32)) }

func substitute(in inputs) ([]byte, error) {
	old, replacement, occurrence := in.text(1), in.text(2), asCount(max(in.whole(3), 0))
	total := bytes.Count(in.text(0), old)
	switch {
	case in.whole(5) == 0:
		return nil, errors.New("the flag of SubstituteString is 0, which is not supported: pass 1")
	case occurrence == 0:
		return replaceMatches(in, old, replacement, 0, total)
	case in.whole(4) != 0 && occurrence <= total:
		return replaceMatches(in, old, replacement, total-occurrence, 1)
	}
	return replaceMatches(in, old, replacement, occurrence-1, 1)
}

// replaceMatches builds the first argument with count occurrences of old replaced, after some that are skipped.
func replaceMatches(in inputs, old, replacement []byte, skipped, count int) (dst []byte, err error) {
	dst, text := in.buffer(), in.text(0)
	if growth := len(replacement) - len(old); growth > 0 && len(old) > 0 {
		// Text is counted only when it is long enough to matter.
		if in.checkRoom(dst, int64(len(text)), len(replacement)) != nil &&
			len(text)+growth*min(count, bytes.Count(text, old)-skipped) > expr.MaxTextBytes {
			return nil, expr.ErrTextTooLong
		}
	}
	for count > 0 && len(old) > 0 {
		before, after, found := bytes.Cut(text, old)
		if !found {
			break
		}
		dst, text = append(dst, before...), after
		if skipped > 0 {
			dst, skipped = append(dst, old...), skipped-1
		} else {
			dst, count = append(dst, replacement...), count-1
		}
	}
	return append(dst, text...), nil
}

// removed is what a character without a partner becomes.
const removed = -1

// characterMap is Convert's two lists as a table, kept for as long as they stay the same.
type characterMap struct {
	from, to []byte
	ascii    [utf8.RuneSelf]rune
	listed   map[rune]rune
}

func convert(call *expr.Call) (*expr.Node, error) {
	var table characterMap
	return builtText.orError(func(in inputs) ([]byte, error) {
		table.load(in.text(0), in.text(1))
		dst := in.buffer()
		for text := in.text(2); len(text) > 0; {
			r, size := utf8.DecodeRune(text)
			r, text = table.replacement(r), text[size:]
			if r != removed {
				dst = utf8.AppendRune(dst, r)
			}
			if err := in.checkRoom(dst, 0, 0); err != nil {
				return nil, err
			}
		}
		return dst, nil
	})(call)
}

func (m *characterMap) load(from, to []byte) {
	if m.listed == nil {
		m.listed = map[rune]rune{}
	} else if bytes.Equal(from, m.from) && bytes.Equal(to, m.to) {
		return
	}
	m.from, m.to = append(m.from[:0], from...), append(m.to[:0], to...)
	clear(m.listed)
	for c := range m.ascii {
		m.ascii[c] = rune(c)
	}
	for len(from) > 0 {
		r, size := utf8.DecodeRune(from)
		partner, partnerSize := utf8.DecodeRune(to)
		from, to = from[size:], to[partnerSize:]
		if partnerSize == 0 {
			partner = removed
		}
		if _, repeated := m.listed[r]; repeated {
			continue
		}
		m.listed[r] = partner
		if r < utf8.RuneSelf {
			m.ascii[r] = partner
		}
	}
}

func (m *characterMap) replacement(r rune) rune {
	if r < utf8.RuneSelf {
		return m.ascii[r]
	}
	if partner, ok := m.listed[r]; ok {
		return partner
	}
	return r
}
