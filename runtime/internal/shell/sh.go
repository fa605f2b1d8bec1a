package shell

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"mapwright/model/lazyregexp"
	"mapwright/model/mention"
)

// No value is written into a line of sh. It goes into the environment, and the line gets a reference to it, which the
// shell expands after it has parsed the line. To learn which quotes a reference needs, the line is first parsed with a
// marker in the place of each value.

// A marker is a value's index between two characters of Unicode's private use area.
const markerStart, markerEnd = "\ue000", "\ue001"

var (
	marker = regexp.MustCompile(markerStart + `\d+` + markerEnd)
	// markerInText also takes the characters before it that would change the meaning of a reference.
	markerInText = lazyregexp.New(`(?s)\\[^` + markerStart + `]|[\\$]?` + marker.String())
)

// maxNesting is the most brackets and backquotes of a line that has values. It bounds the parser's depth.
const maxNesting = 1000

// shLine is a line while its markers are replaced.
type shLine struct {
	// values has the variables by their markers.
	values map[string]mention.Piece
	// unplaced has the markers that have no reference yet.
	unplaced map[string]bool
	script   Script
	err      error
}

func forSh(pieces []mention.Piece) (*Script, error) {
	if len(pieces) == 1 {
		return &Script{text: pieces[0].Text}, nil
	}
	l := &shLine{values: map[string]mention.Piece{}, unplaced: map[string]bool{}}
	file, err := l.parse(pieces)
	if err != nil {
		return nil, err
	}
	if reader := l.codeReader(file); reader != "" {
		for _, piece := range pieces {
			if piece.IsValue() && !isPlain(piece.Text, plainMarks) {
				return nil, readAgainError(piece, reader)
			}
		}
	}
	l.place(file, unquoted)
	for i := range pieces {
		if l.unplaced[markerOf(i)] {
			l.fail("%s is in a place where the shell takes no value", pieces[i].Written)
		}
	}
	// The printer writes backquotes as $(...), in which quotes mean the same at every depth.
	var text strings.Builder
	if err := cmp.Or(l.err, syntax.NewPrinter().Print(&text, file)); err != nil {
		return nil, err
	}
	l.script.text = text.String()
	return &l.script, nil
}

func markerOf(index int) string { return markerStart + strconv.Itoa(index) + markerEnd }

func (l *shLine) parse(pieces []mention.Piece) (*syntax.File, error) {
	var marked strings.Builder
	for i, piece := range pieces {
		switch {
		case piece.IsValue():
			l.values[markerOf(i)] = piece
			marked.WriteString(markerOf(i))
		case strings.ContainsAny(piece.Text, markerStart+markerEnd):
			return nil, errors.New("a command with variables cannot have the characters U+E000 and U+E001")
		default:
			marked.WriteString(piece.Text)
		}
	}
	text := marked.String()
	if strings.Count(text, "(")+strings.Count(text, "{")+strings.Count(text, "`") > maxNesting {
		return nil, fmt.Errorf("a command with variables may have at most %d brackets", maxNesting)
	}
	// Comments are dropped, and the values in them too.
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), "")
	var kept strings.Builder
	if err == nil {
		err = syntax.NewPrinter().Print(&kept, file)
	}
	if err != nil {
		written := marker.ReplaceAllStringFunc(err.Error(), func(found string) string {
			return l.values[found].Written
		})
		return nil, fmt.Errorf("sh cannot read the command: %s", written)
	}
	for _, found := range marker.FindAllString(kept.String(), -1) {
		l.unplaced[found] = true
	}
	return file, nil
}

func (l *shLine) fail(format string, args ...any) { l.err = cmp.Or(l.err, fmt.Errorf(format, args...)) }

// quoting is what surrounds a place in a line.
type quoting uint8

const (
	unquoted quoting = iota
	// doubleQuoted is also the body of a here-document.
	doubleQuoted
	// inOperand is the word of ${NAME:-word} or ${NAME%word} within double quotes.
	inOperand
	arithmetic
)

// place replaces the markers under a node.
func (l *shLine) place(root syntax.Node, around quoting) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			if n.Value == "$" { // The parser may set it apart from a marker that follows.
				n.Value = `\$`
			}
			n.Value = markerInText().ReplaceAllStringFunc(n.Value, func(found string) string {
				return l.inText(found, around, found == n.Value)
			})
		case *syntax.SglQuoted:
			n.Value = marker.ReplaceAllStringFunc(n.Value, func(found string) string {
				if around == arithmetic {
					return found
				}
				return `'"` + l.reference(found) + `"'`
			})
		case *syntax.DblQuoted:
			for _, part := range n.Parts {
				l.place(part, keepArithmetic(around, doubleQuoted))
			}
		case *syntax.ParamExp:
			if n.Exp != nil && n.Exp.Word != nil {
				operand := inOperand
				if around == unquoted {
					operand = unquoted
				}
				l.place(n.Exp.Word, keepArithmetic(around, operand))
			}
		case *syntax.ArithmExp:
			if n.X != nil {
				l.place(n.X, arithmetic)
			}
		case *syntax.CmdSubst:
			n.Backquotes = false
			for _, statement := range n.Stmts {
				l.place(statement, unquoted)
			}
		case *syntax.Redirect:
			l.placeInRedirect(n)
		default:
			return true
		}
		return false
	})
}

func keepArithmetic(around, inner quoting) quoting {
	if around == arithmetic {
		return arithmetic
	}
	return inner
}

// inText replaces a match of markerInText.
func (l *shLine) inText(found string, around quoting, isWhole bool) string {
	before, _, isMarker := strings.Cut(found, markerStart)
	if !isMarker {
		return found
	}
	own := found[len(before):]
	// A backslash is text in double quotes. Outside them it would only have escaped the value's first character.
	if before == "$" || before == `\` && around != unquoted {
		before = `\` + before
	} else {
		before = ""
	}
	switch around {
	case arithmetic:
		return l.number(own, isWhole && own == found)
	case doubleQuoted:
		return before + l.reference(own)
	}
	return before + `"` + l.reference(own) + `"`
}

func (l *shLine) reference(marker string) string {
	delete(l.unplaced, marker)
	name := "MAPWRIGHT_VALUE_" + strconv.Itoa(len(l.script.environment)+1)
	l.script.environment = append(l.script.environment, name+"="+l.values[marker].Text)
	return "${" + name + "}"
}

// number writes a value for arithmetic, which evaluates whatever a reference gives. It has no leading zeros, which
// would make it octal.
func (l *shLine) number(marker string, isWhole bool) string {
	if !isWhole {
		return marker
	}
	delete(l.unplaced, marker)
	number, err := strconv.ParseInt(strings.TrimSpace(l.values[marker].Text), 10, 64)
	if err != nil {
		l.fail("%s is used in arithmetic, but its value is not a whole number", l.values[marker].Written)
	}
	return fmt.Sprintf("(%d)", number)
}

var hereDocumentEscaper = strings.NewReplacer(`\`, `\\`, "$", `\$`, "`", "\\`")

func (l *shLine) placeInRedirect(r *syntax.Redirect) {
	if r.Op != syntax.Hdoc && r.Op != syntax.DashHdoc {
		l.place(r.Word, unquoted)
		return
	}
	if r.Hdoc == nil {
		return
	}
	// The shell expands nothing after a quoted delimiter. So the quotes go, and the body is escaped instead.
	if isQuoted := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`); isQuoted {
		delimiter := strings.ReplaceAll(literalText(r.Word), `\`, "")
		if !marker.MatchString(r.Hdoc.Lit()) || delimiter == "" || !isPlain(delimiter, "_") {
			return
		}
		r.Word.Parts = []syntax.WordPart{&syntax.Lit{ValuePos: r.Word.Pos(), ValueEnd: r.Word.End(), Value: delimiter}}
		for _, part := range r.Hdoc.Parts {
			text, _ := part.(*syntax.Lit) // The body has nothing else.
			text.Value = hereDocumentEscaper.Replace(text.Value)
		}
	}
	l.place(r.Hdoc, doubleQuoted)
}
