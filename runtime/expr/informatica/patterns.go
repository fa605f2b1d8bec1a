package informatica

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"mapwright/model"
	"mapwright/runtime/expr"
	"mapwright/runtime/value"
)

// The limits of a regular expression. They keep one that backtracks without end from hanging a run.
const (
	maxPatternBytes   = 10_000
	maxBacktrackSlots = 4 << 20
	matchTimeout      = 2 * time.Second
)

var patternFunctions = []*expr.Function{
	{
		Name: "REG_MATCH", Summary: "Tells whether all of text matches a regular expression in Perl's syntax.",
		Signatures:  expr.Takes(wholePattern.Strict(model.Integer, matchPattern), expr.Text("text"), expr.Text("pattern")),
		Examples:    []expr.Example{{Expr: `REG_MATCH('90210', '\d{5}')`, Want: "1"}, {Expr: `REG_MATCH('90210-1234', '\d{5}')`, Want: "0"}},
		Unconfirmed: `The pattern must match the whole text. \d, \w and \s stand for ASCII characters only.`,
	},
	{
		Name: "REG_EXTRACT",
		Summary: "Gives what a group in parentheses took in the first match of pattern, or NULL. The group is the first unless given, " +
			"and 0 is the whole match. With a true fromStart, the match must begin at the first character.",
		Signatures: expr.Takes(extractGroup, expr.Text("text"), expr.Text("pattern"),
			expr.Whole("group").Optional(), expr.Condition("fromStart").Optional()),
		Examples: []expr.Example{
			{Expr: `REG_EXTRACT('AB-123', '(\w+)-(\d+)', 2)`, Want: "123"}, {Expr: `REG_EXTRACT('AB-123', '(\d+)', 1, TRUE)`, Want: "NULL"},
		},
		Unconfirmed: "Without fromStart the match may be anywhere in the text. A pattern with no group gives the whole match, " +
			"and asking for a group that it lacks is an error.",
	},
	{
		Name: "REG_REPLACE",
		Summary: "Puts new in place of each match of pattern, or of the first count if that is above 0. " +
			"In new, $1 to $9 stand for the pattern's groups and $0 for the match.",
		Signatures: expr.Takes(partialPattern.Strict(model.String, replaceMatches),
			expr.Text("text"), expr.Text("pattern"), expr.Text("new"), expr.Whole("count").Optional()),
		Examples: []expr.Example{
			{Expr: `REG_REPLACE('a   b  c', '\s+', ' ')`, Want: "a b c"}, {Expr: `REG_REPLACE('Li, Na', '(\w+), (\w+)', '$2 $1')`, Want: "Na Li"},
		},
		Unconfirmed: "The last argument is a count, and new may refer to groups.",
	},
}

// pattern is a compiled regular expression, with room for the text that it is working on.
type pattern struct {
	source string
	engine *regexp2.Regexp
	groups int
	runes  []rune
}

var (
	partialPattern = expr.Setting[*pattern]{Position: 1, Parse: compilePattern}
	wholePattern   = expr.Setting[*pattern]{Position: 1, Parse: compileWholePattern}
)

func compilePattern(source string) (*pattern, error) { return compileBetween("", source, "") }

func compileWholePattern(source string) (*pattern, error) {
	// Alone first, since the added parentheses would balance a pattern such as a)(b.
	if _, err := compilePattern(source); err != nil {
		return nil, err
	}
	return compileBetween(`\A(?:`, source, `)\z`)
}

func compileBetween(before, source, after string) (*pattern, error) {
	if len(source) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern is longer than %d bytes", maxPatternBytes)
	}
	// The RE2 option brings the engine nearer to Perl: [[:alpha:]], (?P<name>) and an ASCII \d.
	engine, err := regexp2.Compile(before+source+after,
		regexp2.RE2, regexp2.OptionMaintainCaptureOrder(), regexp2.OptionMaxBacktrackingStackSize(maxBacktrackSlots))
	if err != nil {
		return nil, fmt.Errorf("%s is not a regular expression: %s", value.Quote([]byte(source)), patternMistake(err))
	}
	engine.MatchTimeout = matchTimeout
	return &pattern{source: source, engine: engine, groups: len(engine.GetGroupNumbers()) - 1}, nil
}

// patternMistake returns the engine's reason without its copy of the pattern.
func patternMistake(err error) string {
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
	return reason
}

// decode returns the characters of text, which are valid until the next call.
func (p *pattern) decode(text []byte) []rune {
	runes := p.runes[:0]
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		runes, text = append(runes, r), text[size:]
	}
	// Many patterns may be cached, so none holds on to a large buffer.
	const mostKept = 10_000
	if len(runes) <= mostKept {
		p.runes = runes
	}
	return runes
}

// explain turns the engine's error into one that stops the run, since more rows would only meet the limit again.
func (p *pattern) explain(err error, text []byte) error {
	if err == nil {
		return nil
	}
	limit := fmt.Sprintf("%d million places to backtrack to", maxBacktrackSlots>>20)
	if errors.Is(err, regexp2.ErrMatchTimeout) {
		limit = fmt.Sprintf("%g seconds", matchTimeout.Seconds())
	}
	return &expr.Abort{Reason: fmt.Sprintf("matching %s against the pattern %s passed the limit of %s",
		value.Quote(text), value.Quote([]byte(p.source)), limit)}
}

func (p *pattern) checkGroup(group int64) error {
	if group < 0 || group > int64(p.groups) {
		return fmt.Errorf("the pattern %s has no group %d", value.Quote([]byte(p.source)), group)
	}
	return nil
}

func matchPattern(out *value.Column, args []*value.Column, row int, p *pattern) error {
	matches, err := p.engine.MatchRunes(p.decode(args[0].Text(row)))
	out.SetBool(row, matches)
	return p.explain(err, args[0].Text(row))
}

func extractGroup(call *expr.Call) (*expr.Node, error) {
	if source, group := call.Known(1), call.Known(2); source != nil && group != nil {
		p, err := compilePattern(string(source.Text(0)))
		if err == nil {
			err = p.checkGroup(group.Int(0))
		}
		if err != nil {
			return nil, err
		}
	}
	return partialPattern.Strict(model.String, extractFirstMatch)(call)
}

func extractFirstMatch(out *value.Column, args []*value.Column, row int, p *pattern) error {
	group := intOr(args, 2, row, int64(min(p.groups, 1)))
	if err := p.checkGroup(group); err != nil {
		return err
	}
	runes, result, found := p.decode(args[0].Text(row)), newBuilder(out), false
	err := p.engine.FindRunesMatches(runes, 0, func(match regexp2.MatchView) bool {
		if start, _, _ := match.GroupRange(0); start == 0 || !isSet(args, 3, row) {
			found = result.writeGroup(runes, match, int(group))
		}
		return false
	})
	if out.SetNull(row); !found {
		return p.explain(err, args[0].Text(row))
	}
	return result.finish(out, row)
}

func replaceMatches(out *value.Column, args []*value.Column, row int, p *pattern) error {
	runes, result := p.decode(args[0].Text(row)), newBuilder(out)
	template, count := args[2].Text(row), intOr(args, 3, row, 0)
	// The engine's limit is for each match, and a text may have millions.
	began, late := time.Now(), false
	copied, replaced := 0, int64(0)
	err := p.engine.FindRunesMatches(runes, 0, func(match regexp2.MatchView) bool {
		start, length, _ := match.GroupRange(0)
		result.writeRunes(runes[min(copied, start):start])
		result.writeTemplate(template, runes, match)
		copied, replaced, late = start+length, replaced+1, time.Since(began) > matchTimeout
		return replaced != count && !late && !result.tooLong
	})
	if late {
		err = regexp2.ErrMatchTimeout
	}
	if err != nil {
		return p.explain(err, args[0].Text(row))
	}
	result.writeRunes(runes[copied:])
	return result.finish(out, row)
}

func (b *builder) writeRunes(runes []rune) {
	var encoded [utf8.UTFMax]byte
	for i := 0; i < len(runes) && !b.tooLong; i++ {
		b.write(utf8.AppendRune(encoded[:0], runes[i]))
	}
}

// writeGroup reports whether the group had a part in the match.
func (b *builder) writeGroup(runes []rune, match regexp2.MatchView, group int) bool {
	start, length, ok := match.GroupRange(group)
	b.writeRunes(runes[start : start+length])
	return ok
}

// writeTemplate writes a replacement. A $ that names none of the pattern's groups stands for itself.
func (b *builder) writeTemplate(template []byte, runes []rune, match regexp2.MatchView) {
	for len(template) > 0 && !b.tooLong {
		if len(template) > 1 && template[0] == '$' && int(template[1]-'0') < min(match.GroupCount(), 10) {
			b.writeGroup(runes, match, int(template[1]-'0'))
			template = template[2:]
		} else {
			b.write(template[:1])
			template = template[1:]
		}
	}
}
