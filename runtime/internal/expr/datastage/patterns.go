package datastage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/pattern"
	"mapwright/runtime/internal/value"
)

const linearPatterns = "Patterns use RE2 syntax, which is Perl syntax without back-references and look-around. " +
	"So the time of a match is proportional to the length of the text. " +
	"A row that would take many seconds stops the run."

var patternFunctions = []*expr.Function{
	{
		Name:    "RegexMatch",
		Summary: "Tells whether all of text matches a regular expression.",
		Signatures: expr.Takes(withPattern(aBool, framed("^(?:%s)$"), matchPattern),
			expr.Text("text"), expr.Text("pattern")),
		Examples:    examples(`RegexMatch("AB-12", "[A-Z]+-\d+")`, "1", `RegexMatch("AB-12", "\d+")`, "0"),
		Differs:     linearPatterns,
		Unconfirmed: "The pattern must cover the whole text.",
	},
	{
		Name:    "RegexSearch",
		Summary: "Returns the position, from 0, of the first match of a regular expression in text.",
		Signatures: expr.Takes(withPattern(anInteger, framed("%s"), searchPattern),
			expr.Text("text"), expr.Text("pattern")),
		Examples:    examples(`RegexSearch("AB-12", "\d+")`, "3"),
		Differs:     linearPatterns,
		Unconfirmed: absentBeforeZero,
	},
	{
		Name:    "RegexReplace",
		Summary: "Replaces every match of a regular expression with new.",
		Signatures: expr.Takes(withPattern(builtText, framed("%s"), replacePattern),
			expr.Text("text"), expr.Text("pattern"), expr.Text("new")),
		Examples: examples(
			`RegexReplace("AB-12", "\d", "#")`, "AB-##",
			`RegexReplace("AB-12", "(\w+)-(\w+)", "$2$1")`, "12AB",
		),
		Differs:     linearPatterns,
		Unconfirmed: "In new, $1 to $9 stand for the groups, $0 and $& for the match, and $$ for a dollar sign.",
	},
	{
		Name: "MatchField",
		Summary: "Returns the part of text that one element of a pattern matches, or empty text if the pattern does " +
			"not match the whole text. An element is quoted text, or ... for any text, or a count followed by A " +
			"(letters), N (digits) or X (any characters). " +
			"A count is a number such as 3, a range such as 2-4, or 0 for any number.",
		Signatures: expr.Takes(withPattern(copiedText, compileMatchPattern, matchField),
			expr.Text("text"), expr.Text("pattern"), expr.Whole("element")),
		Examples:    examples(`MatchField("AB-123", "2A'-'0N", 3)`, "123"),
		Unconfirmed: "The elements are those of server jobs, without ~ and alternatives.",
	},
}

// maxPatternSteps bounds one search to a few seconds at the very worst.
const maxPatternSteps = 1 << 28

var errPatternTooSlow = &expr.Abort{
	Reason: "the text is too long for this regular expression to finish in reasonable time",
}

// regularExpression is a compiled pattern, as one call uses it.
type regularExpression struct {
	*pattern.Linear
	source    string
	cancelled *atomic.Bool
}

type patternCompiler func(text string) (*regularExpression, error)

// withPattern is the code of a function whose second argument is a pattern.
func withPattern[R any](
	gives resultType[R], compile patternCompiler, compute func(inputs, *regularExpression) (R, error),
) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		parse := func(text string) (*regularExpression, error) {
			p, err := compile(text)
			if err == nil {
				p.source, p.cancelled = text, call.Cancelled()
			}
			return p, err
		}
		return configured(gives, expr.Setting[*regularExpression]{Position: 1, Parse: parse}, compute)(call)
	}
}

// search runs a search of text, unless so many passes over it could take too long.
func (p *regularExpression) search(text []byte, passes int, run func(pattern.Deadline) error) error {
	if len(text) > maxPatternSteps/p.Size()/passes {
		return errPatternTooSlow
	}
	return pattern.Explain(run(pattern.NewDeadline(text, p.cancelled)), text, p.source)
}

func (p *regularExpression) first(text []byte, passes int) (match pattern.Match, err error) {
	err = p.search(text, passes, func(deadline pattern.Deadline) (err error) {
		match, err = p.Find(text, 0, &deadline)
		return err
	})
	return match, err
}

func framed(frame string) patternCompiler {
	return func(text string) (*regularExpression, error) { return compilePattern(frame, text) }
}

func compilePattern(frame, text string) (*regularExpression, error) {
	if len(text) > pattern.MaxBytes {
		return nil, fmt.Errorf("a pattern may have at most %d bytes", pattern.MaxBytes)
	}
	// Alone first, since the frame's parentheses would balance a pattern such as a)(b.
	if _, err := syntax.Parse(text, syntax.Perl); err != nil {
		return nil, fmt.Errorf("%s is not a regular expression: %w", value.Quote([]byte(text)), err)
	}
	compiled, err := pattern.CompileLinear(fmt.Sprintf(frame, text))
	return &regularExpression{Linear: compiled}, err
}

func matchPattern(in inputs, p *regularExpression) (matches bool, err error) {
	err = p.search(in.text(0), 1, func(deadline pattern.Deadline) (err error) {
		matches, err = p.Matches(in.text(0), &deadline)
		return err
	})
	return matches, err
}

func searchPattern(in inputs, p *regularExpression) (int, error) {
	match, err := p.first(in.text(0), 1)
	if match == nil {
		return -1, err
	}
	return utf8.RuneCount(in.text(0)[:match[0]]), nil
}

func replacePattern(in inputs, p *regularExpression) ([]byte, error) {
	text, dst, done := in.text(0), in.buffer(), 0
	var tooLong error
	err := p.search(text, 1, func(deadline pattern.Deadline) error {
		return p.Each(text, &deadline, func(match pattern.Match) bool {
			dst, tooLong = expand(in, append(dst, text[done:match[0]]...), match)
			done = match[1]
			return tooLong == nil
		})
	})
	if err := cmp.Or(err, tooLong); err != nil {
		return nil, err
	}
	return in.join(dst, text[done:])
}

// expand appends the replacement for one match, with its groups filled in.
func expand(in inputs, dst []byte, match pattern.Match) (_ []byte, err error) {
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
			piece, _ = match.Group(in.text(0), group)
		}
		dst, err = in.join(dst, template[:at], piece)
		template = template[at+2:]
	}
	return nil, err
}

var (
	matchElement = lazyregexp.New(`^(?:0*(\d+)(?:-0*(\d+))?([ANXanx])|(\.\.\.)|'([^']*)'|"([^"]*)"|([^\d'"~]))`)
	matchClasses = map[string]string{"A": `\pL`, "N": `\d`, "X": `.`}
)

// compileMatchPattern turns a pattern of MatchField into a regular expression with one group for each element.
func compileMatchPattern(text string) (*regularExpression, error) {
	var groups strings.Builder
	for rest := text; rest != "" && groups.Len() <= pattern.MaxBytes; {
		element := matchElement().FindStringSubmatch(rest)
		if element == nil {
			return nil, errors.New(value.Quote([]byte(rest)) +
				" is not an element of a MatchField pattern, such as 3A, 0N or '-'")
		}
		least, most, class := element[1], element[2], matchClasses[strings.ToUpper(element[3])]
		rest = rest[len(element[0]):]
		switch {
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

func matchField(in inputs, p *regularExpression) ([]byte, error) {
	// Every step copies the groups found so far.
	match, err := p.first(in.text(0), p.Groups()+1)
	field, _ := match.Group(in.text(0), asCount(max(in.whole(2), 1)))
	return field, err
}
