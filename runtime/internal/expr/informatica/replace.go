package informatica

import (
	"bytes"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var replaceFunctions = []*expr.Function{
	{
		Name: "REPLACECHR",
		Summary: "Replaces each of the listed characters in text with the first character of new. " +
			"If new is empty or NULL, it removes them. " +
			"Letter case matters unless matchCase is 0 or NULL.",
		Signatures: expr.Takes(
			replaceCharacters,
			expr.Condition("matchCase"),
			expr.Text("text"),
			expr.Text("characters"),
			expr.Text("new"),
		),
		Examples: []expr.Example{
			{Expr: "REPLACECHR(1, '(555) 12-34', '() -', NULL)", Want: "5551234"},
			{Expr: "REPLACECHR(0, 'Abba', 'a', '*')", Want: "*bb*"},
		},
		Unconfirmed: "Only the first character of new is used. With NULL for characters, text stays as it is.",
	},
	{
		Name: "REPLACESTR",
		Summary: "Replaces each occurrence of old in text with new. You can give several old texts, " +
			"and the last argument is always new. If new is empty or NULL, it removes them. " +
			"Letter case matters unless matchCase is 0 or NULL.",
		Signatures: expr.Takes(
			replaceTexts,
			expr.Condition("matchCase"),
			expr.Text("text"),
			expr.Text("old"),
			expr.Text("new").Repeated(),
		),
		Examples: []expr.Example{
			{Expr: "REPLACESTR(1, '12 Main Street', 'Street', 'St')", Want: "12 Main St"},
			{Expr: "REPLACESTR(0, 'MRS. Ito, Mr. Li', 'Mrs. ', 'Mr. ', '')", Want: "Ito, Li"},
		},
		Unconfirmed: "Text is read once from the left, so a replacement is not searched again. " +
			"If two old texts match at the same position, the earlier argument wins. " +
			"An old text that is empty or NULL is ignored.",
	},
}

var replacedCharacters = expr.Setting[*charSet]{
	Position: 2,
	Parse:    func(text string) (*charSet, error) { return charSetOf(text), nil },
}

func replaceCharacters(call *expr.Call) (*expr.Node, error) {
	read, err := replacedCharacters.Reader(call)
	if err != nil {
		return nil, err
	}
	return call.Lenient(model.String, func(out *value.Column, args []*value.Column, row int) error {
		if args[1].IsNull(row) || args[2].IsNull(row) {
			out.Copy(row, args[1], row)
			return nil
		}
		set, err := read(args, row)
		if err != nil {
			return err
		}
		matchCase, replacement := expr.IsTrue(args[0], row), expr.Head(textOrEmpty(args[3], row), 1)
		result := newBuilder(out)
		for text := args[1].Text(row); len(text) > 0; {
			r, size := utf8.DecodeRune(text)
			if set.has(r) || !matchCase && set.hasInAnyCase(r) {
				result.write(replacement)
			} else {
				result.write(text[:size])
			}
			text = text[size:]
		}
		return result.finish(out, row)
	}), nil
}

// needle is one of the texts that REPLACESTR looks for.
type needle struct {
	text []byte
	// next is where it was last found, which saves searching again until that place is passed.
	next int
}

// scanner finds the needles in a haystack, from left to right. Its buffers serve row after row.
type scanner struct {
	haystack, folded []byte
	needles          []needle
}

func (s *scanner) reset(text []byte, olds []*value.Column, row int, matchCase bool) {
	s.folded, s.needles = s.folded[:0], s.needles[:0]
	s.haystack = s.searchable(text, matchCase)
	for _, old := range olds {
		if wanted := textOrEmpty(old, row); len(wanted) > 0 {
			s.needles = append(s.needles, needle{s.searchable(wanted, matchCase), -1})
		}
	}
}

func (s *scanner) searchable(text []byte, matchCase bool) []byte {
	if matchCase {
		return text
	}
	start := len(s.folded)
	s.folded = appendFolded(s.folded, text)
	return s.folded[start:]
}

// find returns the bounds of the first needle at or after an offset. Without one, both are the haystack's end.
func (s *scanner) find(from int) (start, end int) {
	start, end = len(s.haystack), len(s.haystack)
	for i := 0; i < len(s.needles) && start > from; i++ {
		n := &s.needles[i]
		if n.next < from {
			n.next = len(s.haystack)
			if offset := bytes.Index(s.haystack[from:], n.text); offset >= 0 {
				n.next = from + offset
			}
		}
		if n.next < start {
			start, end = n.next, n.next+len(n.text)
		}
	}
	return start, end
}

func replaceTexts(call *expr.Call) (*expr.Node, error) {
	var olds scanner
	return call.Lenient(model.String, func(out *value.Column, args []*value.Column, row int) error {
		out.SetNull(row)
		if args[1].IsNull(row) {
			return nil
		}
		last := len(args) - 1
		text, replacement := args[1].Text(row), textOrEmpty(args[last], row)
		olds.reset(text, args[2:last], row, expr.IsTrue(args[0], row))
		result := newBuilder(out)
		for from := 0; from < len(text) && !result.tooLong; {
			start, end := olds.find(from)
			result.write(text[from:start])
			if start < end {
				result.write(replacement)
			}
			from = end
		}
		return result.finish(out, row)
	}), nil
}
