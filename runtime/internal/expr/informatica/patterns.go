package informatica

import (
	"fmt"
	"strings"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/pattern"
	"mapwright/runtime/internal/value"
)

var patternFunctions = []*expr.Function{
	{
		Name:    "REG_MATCH",
		Summary: "Tells whether all of text matches a regular expression in Perl's syntax.",
		Signatures: expr.Takes(withPattern(compileWholePattern, model.Integer, matchPattern),
			expr.Text("text"), expr.Text("pattern")),
		Examples: []expr.Example{
			{Expr: `REG_MATCH('90210', '\d{5}')`, Want: "1"},
			{Expr: `REG_MATCH('90210-1234', '\d{5}')`, Want: "0"},
		},
		Unconfirmed: `The pattern must match the whole text. \d, \w and \s stand for ASCII characters only.`,
	},
	{
		Name: "REG_EXTRACT",
		Summary: "Returns the text of a group in parentheses, from the first match of pattern, or NULL. " +
			"The default group is 1, and group 0 is the whole match. " +
			"If fromStart is true, the match must begin at the first character.",
		Signatures: expr.Takes(extractGroup, expr.Text("text"), expr.Text("pattern"),
			expr.Whole("group").Optional(), expr.Condition("fromStart").Optional()),
		Examples: []expr.Example{
			{Expr: `REG_EXTRACT('AB-123', '(\w+)-(\d+)', 2)`, Want: "123"},
			{Expr: `REG_EXTRACT('AB-123', '(\d+)', 1, TRUE)`, Want: "NULL"},
		},
		Unconfirmed: "Without fromStart the match may be anywhere in the text. " +
			"A pattern with no group returns the whole match, and a group number that the pattern does " +
			"not have is an error.",
	},
	{
		Name: "REG_REPLACE",
		Summary: "Replaces each match of pattern with new. " +
			"If count is above 0, it replaces only the first count matches. " +
			"In new, $1 to $9 stand for the pattern's groups and $0 for the match.",
		Signatures: expr.Takes(withPattern(compilePattern, model.String, replaceMatches),
			expr.Text("text"), expr.Text("pattern"), expr.Text("new"), expr.Whole("count").Optional()),
		Examples: []expr.Example{
			{Expr: `REG_REPLACE('a   b  c', '\s+', ' ')`, Want: "a b c"},
			{Expr: `REG_REPLACE('Li, Na', '(\w+), (\w+)', '$2 $1')`, Want: "Na Li"},
		},
		Unconfirmed: "The last argument is a count, and new may refer to groups.",
	},
}

// regularExpression is a compiled pattern, as one call uses it.
type regularExpression struct {
	*pattern.Perl
	source    string
	cancelled *atomic.Bool
}

// withPattern is the code of a function whose second argument is a pattern.
func withPattern(
	compile func(string) (*regularExpression, error), result model.Base, kernel expr.SettingKernel[*regularExpression],
) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		parse := func(source string) (*regularExpression, error) {
			p, err := compile(source)
			if err == nil {
				p.cancelled = call.Cancelled()
			}
			return p, err
		}
		return expr.Setting[*regularExpression]{Position: 1, Parse: parse}.Strict(result, kernel)(call)
	}
}

func compilePattern(source string) (*regularExpression, error) { return compileBetween("", source, "") }

func compileWholePattern(source string) (*regularExpression, error) {
	// Alone first, since the added parentheses would balance a pattern such as a)(b.
	if _, err := compilePattern(source); err != nil {
		return nil, err
	}
	return compileBetween(`\A(?:`, source, `)\z`)
}

func compileBetween(before, source, after string) (*regularExpression, error) {
	if len(source) > pattern.MaxBytes {
		return nil, fmt.Errorf("the pattern is longer than %d bytes", pattern.MaxBytes)
	}
	compiled, err := pattern.CompilePerl(before + source + after)
	if err != nil {
		return nil, fmt.Errorf("%s is not a regular expression: %s", value.Quote([]byte(source)), patternMistake(err))
	}
	return &regularExpression{Perl: compiled, source: source}, nil
}

// patternMistake returns the engine's reason without its copy of the pattern.
func patternMistake(err error) string {
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
	return reason
}

// each yields the matches in text.
func (p *regularExpression) each(text []byte, yield func(pattern.Match) bool) error {
	deadline := pattern.NewDeadline(text, p.cancelled)
	return pattern.Explain(p.Each(text, &deadline, yield), text, p.source)
}

func (p *regularExpression) checkGroup(group int64) error {
	if group < 0 || group > int64(p.Groups()) {
		return fmt.Errorf("the pattern %s has no group %d", value.Quote([]byte(p.source)), group)
	}
	return nil
}

func matchPattern(out *value.Column, args []*value.Column, row int, p *regularExpression) error {
	text := args[0].Text(row)
	deadline := pattern.NewDeadline(text, p.cancelled)
	matches, err := p.Matches(text, &deadline)
	out.SetBool(row, matches)
	return pattern.Explain(err, text, p.source)
}

func extractGroup(call *expr.Call) (*expr.Node, error) {
	if source, group := call.ConstantArg(1), call.ConstantArg(2); source != nil && group != nil {
		p, err := compilePattern(string(source.Text(0)))
		if err == nil {
			err = p.checkGroup(group.Int(0))
		}
		if err != nil {
			return nil, err
		}
	}
	return withPattern(compilePattern, model.String, extractFirstMatch)(call)
}

func extractFirstMatch(out *value.Column, args []*value.Column, row int, p *regularExpression) error {
	group := intOr(args, 2, row, int64(min(p.Groups(), 1)))
	if err := p.checkGroup(group); err != nil {
		return err
	}
	text := args[0].Text(row)
	out.SetNull(row)
	return p.each(text, func(match pattern.Match) bool {
		if taken, ok := match.Group(text, int(group)); ok && (match[0] == 0 || !isSet(args, 3, row)) {
			out.SetText(row, taken)
		}
		return false
	})
}

func replaceMatches(out *value.Column, args []*value.Column, row int, p *regularExpression) error {
	text, template, count := args[0].Text(row), args[2].Text(row), intOr(args, 3, row, 0)
	result, copied, replaced := newBuilder(out), 0, int64(0)
	err := p.each(text, func(match pattern.Match) bool {
		result.write(text[min(copied, match[0]):match[0]])
		result.writeTemplate(template, text, match)
		copied, replaced = match[1], replaced+1
		return replaced != count && !result.tooLong
	})
	if err != nil {
		return err
	}
	result.write(text[copied:])
	return result.finish(out, row)
}

// writeTemplate writes a replacement. A $ that names none of the pattern's groups stands for itself.
func (b *builder) writeTemplate(template, text []byte, match pattern.Match) {
	for len(template) > 0 && !b.tooLong {
		if len(template) > 1 && template[0] == '$' && int(template[1]-'0') < min(len(match)/2, 10) {
			taken, _ := match.Group(text, int(template[1]-'0'))
			b.write(taken)
			template = template[2:]
		} else {
			b.write(template[:1])
			template = template[1:]
		}
	}
}
