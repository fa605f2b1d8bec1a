package datastage

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	resyntax "regexp/syntax"
	"strings"
	"time"
	"unicode/utf8"

	"mapwright/runtime/expr"
	"mapwright/runtime/value"
)

const linearPatterns = "Patterns have RE2's syntax, which is Perl's without back-references and look-around, " +
	"so that a match takes time in proportion to the text. A row that would take many seconds stops the run."

var patternFunctions = []*expr.Function{
	{
		Name: "RegexMatch", Summary: "Tells whether all of text matches a regular expression.",
		Signatures: expr.Takes(configured(aTruth, regularExpression("^(?:%s)$"), func(in inputs, p pattern) (bool, error) {
			if err := p.affords(in.text(0), 1); err != nil {
				return false, err
			}
			return p.Match(in.text(0)), nil
		}), expr.Text("text"), expr.Text("pattern")),
		Examples: examples(`RegexMatch("AB-12", "[A-Z]+-\d+")`, "1", `RegexMatch("AB-12", "\d+")`, "0"),
		Differs:  linearPatterns, Unconfirmed: "The pattern must cover the whole text.",
	},
	{
		Name: "RegexSearch", Summary: "Gives the position, from 0, of the first match of a regular expression in text.",
		Signatures: expr.Takes(configured(anInteger, regularExpression("%s"), searchPattern), expr.Text("text"), expr.Text("pattern")),
		Examples:   examples(`RegexSearch("AB-12", "\d+")`, "3"),
		Differs:    linearPatterns, Unconfirmed: absentBeforeZero,
	},
	{
		Name: "RegexReplace", Summary: "Replaces every match of a regular expression with new.",
		Signatures: expr.Takes(configured(builtText, regularExpression("%s"), replacePattern),
			expr.Text("text"), expr.Text("pattern"), expr.Text("new")),
		Examples: examples(`RegexReplace("AB-12", "\d", "#")`, "AB-##", `RegexReplace("AB-12", "(\w+)-(\w+)", "$2$1")`, "12AB"),
		Differs:  linearPatterns, Unconfirmed: "In new, $1 to $9 stand for the groups, $0 and $& for the match, and $$ for a dollar sign.",
	},
	{
		Name: "MatchField",
		Summary: "Gives the part of text that one element of a pattern matches, or empty text unless the pattern covers it all. " +
			"An element is quoted text, ... for anything, or a count (3, 2-4, or 0 for any) of A letters, N digits or X characters.",
		Signatures: expr.Takes(configured(copiedText, expr.Setting[pattern]{Position: 1, Parse: compileMatchPattern}, matchField),
			expr.Text("text"), expr.Text("pattern"), expr.Whole("element")),
		Examples:    examples(`MatchField("AB-123", "2A'-'0N", 3)`, "123"),
		Unconfirmed: "The elements are those of server jobs, without ~ and alternatives.",
	},
}

const (
	maxPatternBytes = 10_000
	// maxPatternSteps bounds the work on one row to a few seconds at the very worst.
	maxPatternSteps = 1 << 28
	maxPatternTime  = 2 * time.Second
	// maxGroupsFound bounds the memory of one row's matches.
	maxGroupsFound = 1 << 20
)

var errPatternTooSlow = &expr.Abort{Reason: "the text is too long for this regular expression to finish in reasonable time"}

// pattern is a regular expression with its size, which is the most steps that it takes for each byte.
type pattern struct {
	*regexp.Regexp
	size int
}

func (p pattern) affords(text []byte, passes int) error {
	if len(text) > maxPatternSteps/p.size/passes {
		return errPatternTooSlow
	}
	return nil
}

func regularExpression(frame string) expr.Setting[pattern] {
	return expr.Setting[pattern]{Position: 1, Parse: func(text string) (pattern, error) { return compilePattern(frame, text) }}
}

func compilePattern(frame, text string) (p pattern, err error) {
	if len(text) > maxPatternBytes {
		return p, fmt.Errorf("a pattern may have at most %d bytes", maxPatternBytes)
	}
	tree, err := resyntax.Parse(text, resyntax.Perl)
	if err != nil {
		return p, fmt.Errorf("%s is not a regular expression: %w", value.Quote([]byte(text)), err)
	}
	program, err := resyntax.Compile(tree.Simplify())
	if err != nil {
		return p, err
	}
	p.size = len(program.Inst)
	p.Regexp, err = regexp.Compile(fmt.Sprintf(frame, text))
	return p, err
}

func searchPattern(in inputs, p pattern) (int, error) {
	text := in.text(0)
	if err := p.affords(text, 1); err != nil {
		return 0, err
	}
	if match := p.FindIndex(text); match != nil {
		return utf8.RuneCount(text[:match[0]]), nil
	}
	return -1, nil
}

func replacePattern(in inputs, p pattern) (dst []byte, err error) {
	text := in.text(0)
	matches, err := p.findAll(text)
	if err != nil {
		return nil, err
	}
	dst, done := in.buffer(), 0
	for _, match := range matches {
		if dst, err = expand(in, append(dst, text[done:match[0]]...), match); err != nil {
			return nil, err
		}
		done = match[1]
	}
	return in.join(dst, text[done:])
}

// findAll returns every match with its groups. A match seldom costs a pass over the text, but each one may,
// and a search cannot be interrupted. So it asks for a safe number, and for twice as many while time remains.
func (p pattern) findAll(text []byte) ([][]int, error) {
	if err := p.affords(text, 1); err != nil {
		return nil, err
	}
	room, start := maxGroupsFound/(p.NumSubexp()+1), time.Now()
	for most := min(maxPatternSteps/p.size/max(len(text), 1), room); ; most = min(2*most, room) {
		if matches := p.FindAllSubmatchIndex(text, most+1); len(matches) <= most {
			return matches, nil
		}
		if most == room || time.Since(start) > maxPatternTime {
			return nil, errPatternTooSlow
		}
	}
}

// expand appends the replacement for one match, with its groups filled in.
func expand(in inputs, dst []byte, match []int) (_ []byte, err error) {
	for template := in.text(2); err == nil; {
		at := bytes.IndexByte(template, '$')
		if at < 0 || at == len(template)-1 {
			return in.join(dst, template)
		}
		piece, group := template[at:at+2], -1
		switch mark := piece[1]; {
		case mark == '$':
			piece = piece[1:]
		case mark == '&':
			group = 0
		case isDigit(mark):
			group = int(mark - '0')
		}
		if group >= 0 {
			piece = groupOf(in.text(0), match, group)
		}
		dst, err = in.join(dst, template[:at], piece)
		template = template[at+2:]
	}
	return nil, err
}

func groupOf(text []byte, match []int, group int) []byte {
	if group >= len(match)/2 || match[2*group] < 0 {
		return nil
	}
	return text[match[2*group]:match[2*group+1]]
}

var (
	matchElement = regexp.MustCompile(`^(?:0*(\d+)(?:-0*(\d+))?([ANXanx])|(\.\.\.)|'([^']*)'|"([^"]*)"|([^\d'"~]))`)
	matchClasses = map[string]string{"A": `\pL`, "N": `\d`, "X": `.`}
)

// compileMatchPattern turns a pattern of MatchField into a regular expression with one group for each element.
func compileMatchPattern(text string) (pattern, error) {
	var groups strings.Builder
	for rest := text; rest != "" && groups.Len() <= maxPatternBytes; {
		element := matchElement.FindStringSubmatch(rest)
		if element == nil {
			return pattern{}, errors.New(value.Quote([]byte(rest)) + " is not an element of a MatchField pattern, such as 3A, 0N or '-'")
		}
		least, most, class := element[1], element[2], matchClasses[strings.ToUpper(element[3])]
		switch rest = rest[len(element[0]):]; {
		case most != "":
			fmt.Fprintf(&groups, "(%s{%s,%s})", class, least, most)
		case element[4] != "", least == "0" && class == ".":
			groups.WriteString("(.*?)")
		case least == "0":
			fmt.Fprintf(&groups, "(%s*)", class)
		case least != "":
			fmt.Fprintf(&groups, "(%s{%s})", class, least)
		default:
			fmt.Fprintf(&groups, "(%s)", regexp.QuoteMeta(element[5]+element[6]+element[7]))
		}
	}
	return compilePattern("(?s)^%s$", groups.String())
}

func matchField(in inputs, p pattern) ([]byte, error) {
	// Every step copies the groups found so far.
	if err := p.affords(in.text(0), p.NumSubexp()+1); err != nil {
		return nil, err
	}
	return groupOf(in.text(0), p.FindSubmatchIndex(in.text(0)), asCount(max(in.whole(2), 1))), nil
}
