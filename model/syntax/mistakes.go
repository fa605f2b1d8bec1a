package syntax

import "strings"

func (p *parser) expect(spelling, wanted string) {
	if !p.accept(spelling) {
		p.unexpected(wanted)
	}
}

// close takes a closing bracket. Where the text ends without one, it is the opening bracket that is shown.
func (p *parser) close(open Token, closing, wanted string) {
	if p.peek().Kind == EndToken {
		p.fail(open.Span, "this %s is never closed", open.Text)
	}
	p.expect(closing, wanted)
}

// unexpected reports the next token, explaining the mistakes that people commonly make.
func (p *parser) unexpected(wanted string) {
	token := p.peek()
	previous := p.tokens[max(p.at-1, 0)]
	informatica := p.dialect == Informatica
	switch spelling := p.spelling(); {
	case token.Kind == InvalidToken:
		p.fail(token.Span, "%s", token.Value)
	case token.Kind == EndToken:
		p.fail(previous.Span, "%s must follow %s", wanted, previous.Text)
	case informatica && (spelling == "THEN" || p.at > 0 && strings.EqualFold(previous.Text, "IF")):
		p.fail(token.Span, "Informatica has no If Then Else: write IIF(condition, then, else), "+
			"or change the node's language to DataStage")
	case informatica && spelling == ":":
		p.fail(token.Span, "Informatica joins text with || rather than :")
	case informatica && token.Kind == StringToken && previous.Kind == StringToken &&
		previous.Span.To == token.Span.From:
		p.fail(token.Span, "a doubled quote is not a quote in Informatica: join CHR(39) to the text")
	case spelling == "=" && p.at > 0 && previous.Text == "=":
		p.fail(token.Span, "compare with a single =")
	case spelling == "IS":
		p.fail(token.Span, "there is no %s operator: test for NULL with ISNULL(value)", token.Text)
	case !informatica && spelling == "ELSE" && strings.HasPrefix(wanted, "an operator"):
		p.fail(token.Span, "this %s has no matching If", token.Text)
	case !informatica && (spelling == "MATCHES" || spelling == "MATCH" || spelling == "LIKE"):
		p.fail(token.Span, "there is no %s operator: write RegexMatch(text, pattern)", token.Text)
	case spelling == ")" && p.depth == 0:
		p.fail(token.Span, "this ) has no matching (")
	default:
		p.fail(token.Span, "found %s where %s should be", token.Text, wanted)
	}
}
