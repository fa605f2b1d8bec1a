package sqltext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"mapwright/model/lazyregexp"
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
	// AlternativeQuotes allows q'[it's]'. BackslashStrings allows 'it\'s' and "it's".
	AlternativeQuotes, BackslashStrings bool
	// NestedComments lets /* */ hold another such comment.
	NestedComments bool
	// MySQLComments lets # start a comment, and needs white space after --.
	MySQLComments bool
}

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
	s := scanner{Lexer: l, text: text, lastClosers: findLastClosers(text), unclosed: map[string]bool{}}
	var tokens []Token
	for s.offset < len(text) {
		kind, length := s.next()
		tokens = append(tokens, Token{kind, text[s.offset : s.offset+length], s.offset})
		s.offset += length
	}
	return tokens, nil
}

var (
	parameter     = lazyregexp.New(`^(?:` + ParameterPattern + `)`)
	number        = lazyregexp.New(`^\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)
	dollarTag     = lazyregexp.New(`^\$\w*\$`)
	longOperators = []string{"<=", ">=", "<>", "!=", "^=", "||", "::"}
)

type scanner struct {
	Lexer
	text   string
	offset int
	// lastClosers has the last offset of each mark that closes a token.
	// Without it, every opening mark that is never closed would cost a search to the end of the text.
	lastClosers map[string]int
	// unclosed has the marks for which a search has already reached the end of the text.
	unclosed map[string]bool
}

func findLastClosers(text string) map[string]int {
	last := map[string]int{"*/": strings.LastIndex(text, "*/")}
	for offset := range len(text) {
		if text[offset] == '$' {
			last[dollarTag().FindString(text[offset:])] = offset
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

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func (s *scanner) continuesWord(r rune) bool {
	return startsWord(r) || unicode.IsMark(r) || r == '$' || r == '#' && s.HashInNames
}

// wordOrNumber takes 2024_sales and 1$$PART for words, since a parameter may complete them.
func (s *scanner) wordOrNumber(rest string) (Kind, int) {
	if unicode.IsDigit(rune(rest[0])) {
		length := len(number().FindString(rest))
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
