package sqltext

import (
	"strings"

	"mapwright/model/lazyregexp"
)

// marked reads a token that starts with a mark of its own, such as a quote. The length is 0 if there is none.
func (s *scanner) marked(rest string) (Kind, int) {
	switch first := rest[0]; {
	case s.startsLineComment(rest):
		return Comment, spanOf(rest, func(r rune) bool { return r != '\n' && (r != '\r' || !s.ReturnEndsComment) })
	case strings.HasPrefix(rest, "/*") && s.NestedComments:
		return Comment, s.nestedComment(rest)
	case strings.HasPrefix(rest, "/*"):
		return Comment, s.enclosed("/*", "*/")
	case first == '\'', first == '"' && s.BackslashStrings:
		return String, s.quotedString(rest)
	case s.AlternativeQuotes && strings.IndexByte("nNqQ", first) >= 0:
		return String, s.alternativeString(rest)
	case s.EscapeStrings && (strings.HasPrefix(rest, "E'") || strings.HasPrefix(rest, "e'")):
		return String, quoted(rest, 1, true)
	case first == '"', first == '`' && s.BacktickNames:
		return QuotedName, quoted(rest, 0, false)
	case first == '[' && s.BracketNames:
		return QuotedName, s.bracketed(rest)
	case first == '$', first == '#':
		return s.parameterOrDollarString(rest)
	}
	return Symbol, 0
}

func (s *scanner) startsLineComment(rest string) bool {
	if !s.MySQLComments {
		return strings.HasPrefix(rest, "--")
	}
	return strings.HasPrefix(rest, "--") && (len(rest) == 2 || rest[2] <= ' ') ||
		rest[0] == '#' && !parameter().MatchString(rest)
}

// search runs a search for the end of a token, unless one for the same mark has failed before.
func (s *scanner) search(mark string, length func() int) int {
	if s.unclosed[mark] {
		return 0
	}
	found := length()
	s.unclosed[mark] = found == 0
	return found
}

func (s *scanner) quotedString(rest string) int {
	return s.search(rest[:1], func() int { return quoted(rest, 0, s.BackslashStrings) })
}

func (s *scanner) nestedComment(rest string) int {
	return s.search("/*", func() int {
		for i, depth := 0, 0; i+1 < len(rest); i++ {
			switch rest[i : i+2] {
			case "/*":
				depth, i = depth+1, i+1
			case "*/":
				depth, i = depth-1, i+1
			}
			if depth == 0 {
				return i + 1
			}
		}
		return 0
	})
}

var alternativeStart = lazyregexp.New(`^[nN]?[qQ]'[^\s]`)

func (s *scanner) alternativeString(rest string) int {
	opener := alternativeStart().FindString(rest)
	if opener == "" {
		return 0
	}
	closer := opener[strings.IndexByte(opener, '\'')+1:] + "'"
	if pair := strings.IndexByte("[{(<", closer[0]); pair >= 0 {
		closer = "]})>"[pair:pair+1] + "'"
	}
	return s.search("q", func() int {
		if inside := strings.Index(rest[len(opener):], closer); inside >= 0 {
			return len(opener) + inside + len(closer)
		}
		return 0
	})
}

// bracketed returns the length of [name], in which ]] stands for one bracket.
func (s *scanner) bracketed(rest string) int {
	return s.search("[", func() int {
		for i := 1; i < len(rest); i++ {
			switch {
			case strings.HasPrefix(rest[i:], "]]"):
				i++
			case rest[i] == ']':
				return i + 1
			}
		}
		return 0
	})
}

func (s *scanner) parameterOrDollarString(rest string) (Kind, int) {
	if mention := parameter().FindString(rest); mention != "" {
		return Parameter, len(mention)
	}
	tag := dollarTag().FindString(rest)
	if tag == "" || !s.DollarStrings {
		return Symbol, 0
	}
	if length := s.enclosed(tag, tag); length > 0 {
		return DollarString, length
	}
	return Symbol, len(tag)
}

// enclosed returns the length from the opener at the offset to the end of the next closer, or 0 if none follows.
func (s *scanner) enclosed(opener, closer string) int {
	inside := s.offset + len(opener)
	if s.lastClosers[closer] < inside {
		return 0
	}
	return len(opener) + strings.Index(s.text[inside:], closer) + len(closer)
}

// quoted returns the length up to the quote that closes the one at start, or 0 if none does.
// A doubled quote closes nothing.
func quoted(text string, start int, backslashes bool) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && backslashes, text[i] == quote && i+1 < len(text) && text[i+1] == quote:
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return 0
}
