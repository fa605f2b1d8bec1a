package sqltext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lexer says how one database's SQL differs from the standard. The zero value reads standard SQL.
type Lexer struct {
	// BacktickNames allows `name`, and BracketNames allows [name].
	BacktickNames, BracketNames bool
	// HashInNames allows # in a name without quotes.
	HashInNames bool
	// EscapeStrings allows E'it\'s', and DollarStrings allows $tag$it's$tag$.
	EscapeStrings, DollarStrings bool
	// ReturnEndsComment is set if a carriage return ends a -- comment, as a line feed always does.
	ReturnEndsComment bool
}

// The lexers that are needed before any database is opened.
var (
	SQLite     = Lexer{BacktickNames: true, BracketNames: true}
	PostgreSQL = Lexer{EscapeStrings: true, DollarStrings: true, ReturnEndsComment: true}
)

// MaxBytes is the size of the longest text that is split.
const MaxBytes = 4 << 20

// ErrTooLong is the error for a text of more than [MaxBytes].
var ErrTooLong = fmt.Errorf("the SQL is longer than the limit of %d MiB: move a part of it into a view", MaxBytes>>20)

// Split returns the tokens of a text. Joined together, they are the whole text again.
// Its only error is [ErrTooLong], since the database is the one to report bad SQL.
func (l Lexer) Split(text string) ([]Token, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLong
	}
	s := scanner{Lexer: l, text: text, lastClosers: findLastClosers(text)}
	var tokens []Token
	for s.offset < len(text) {
		kind, length := s.next()
		tokens = append(tokens, Token{kind, text[s.offset : s.offset+length], s.offset})
		s.offset += length
	}
	return tokens, nil
}

var (
	parameter     = regexp.MustCompile(`^(?:` + ParameterPattern + `)`)
	number        = regexp.MustCompile(`^\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)
	dollarTag     = regexp.MustCompile(`^\$\w*\$`)
	longOperators = []string{"<=", ">=", "<>", "!=", "^=", "||", "::"}
)

type scanner struct {
	Lexer
	text   string
	offset int
	// lastClosers has the last offset of each mark that closes a token.
	// Without it, every opening mark that is never closed would cost a search to the end of the text.
	lastClosers map[string]int
}

func findLastClosers(text string) map[string]int {
	last := map[string]int{"*/": strings.LastIndex(text, "*/"), "]": strings.LastIndex(text, "]")}
	for offset := range len(text) {
		if text[offset] == '$' {
			last[dollarTag.FindString(text[offset:])] = offset
		}
	}
	return last
}

// next returns the kind and the length of the token at the offset.
func (s *scanner) next() (Kind, int) {
	rest := s.text[s.offset:]
	if kind, length := s.marked(rest); length > 0 {
		return kind, length
	}
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(first):
		return Space, spanOf(rest, unicode.IsSpace)
	case startsWord(first):
		return s.wordOrNumber(rest)
	}
	for _, operator := range longOperators {
		if strings.HasPrefix(rest, operator) {
			return Symbol, len(operator)
		}
	}
	return Symbol, size
}

// marked reads a token that starts with a mark of its own, such as a quote. The length is 0 if there is none.
func (s *scanner) marked(rest string) (Kind, int) {
	switch first := rest[0]; {
	case strings.HasPrefix(rest, "--"):
		return Comment, spanOf(rest, func(r rune) bool { return r != '\n' && (r != '\r' || !s.ReturnEndsComment) })
	case strings.HasPrefix(rest, "/*"):
		return Comment, s.enclosed("/*", "*/")
	case first == '\'':
		return String, quoted(rest, 0, false)
	case s.EscapeStrings && (strings.HasPrefix(rest, "E'") || strings.HasPrefix(rest, "e'")):
		return String, quoted(rest, 1, true)
	case first == '"', first == '`' && s.BacktickNames:
		return QuotedName, quoted(rest, 0, false)
	case first == '[' && s.BracketNames:
		return QuotedName, s.enclosed("[", "]")
	case first == '$', first == '#':
		return s.parameterOrDollarString(rest)
	}
	return Symbol, 0
}

func (s *scanner) parameterOrDollarString(rest string) (Kind, int) {
	if mention := parameter.FindString(rest); mention != "" {
		return Parameter, len(mention)
	}
	tag := dollarTag.FindString(rest)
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

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func (s *scanner) continuesWord(r rune) bool {
	return startsWord(r) || unicode.IsMark(r) || r == '$' || r == '#' && s.HashInNames
}

// wordOrNumber takes 2024_sales and 1$$PART for words, since a parameter may complete them.
func (s *scanner) wordOrNumber(rest string) (Kind, int) {
	if unicode.IsDigit(rune(rest[0])) {
		length := len(number.FindString(rest))
		if after, _ := utf8.DecodeRuneInString(rest[length:]); !s.continuesWord(after) {
			return Number, length
		}
	}
	return Word, spanOf(rest, s.continuesWord)
}

// spanOf returns the length of the start of the text in which every character belongs.
func spanOf(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}
