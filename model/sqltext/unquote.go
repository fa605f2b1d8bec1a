package sqltext

import (
	"strings"
	"unicode/utf8"
)

// Name returns the name that a Word or a QuotedName stands for.
func (t Token) Name() string {
	if t.Kind != QuotedName {
		return t.Text
	}
	closer := t.Text[len(t.Text)-1:]
	return strings.ReplaceAll(t.Text[1:len(t.Text)-1], closer+closer, closer)
}

// StringValue returns the text that a String or a DollarString stands for. Parameters in it stay as they are.
// It is false for one of PostgreSQL's escapes that give a character by its number, which are left to the server.
func (l Lexer) StringValue(t Token) (text string, ok bool) {
	switch first := t.Text[0]; {
	case t.Kind == DollarString:
		tag := len(dollarTag().FindString(t.Text))
		return t.Text[tag : len(t.Text)-tag], true
	case first == 'E' || first == 'e':
		return unescape(t.Text[1:], postgreSQLEscape)
	case first != '\'' && first != '"':
		inside := t.Text[strings.IndexByte(t.Text, '\'')+1 : len(t.Text)-1]
		_, size := utf8.DecodeRuneInString(inside)
		return inside[size : len(inside)-size], true
	case l.BackslashStrings:
		return unescape(t.Text, mySQLEscape)
	}
	return strings.ReplaceAll(t.Text[1:len(t.Text)-1], "''", "'"), true
}

// unescape takes the text with its quotes. Escape gives the meaning of the byte after a backslash.
func unescape(quoted string, escape func(byte) (string, bool)) (string, bool) {
	var text strings.Builder
	for i := 1; i < len(quoted)-1; i++ {
		switch quoted[i] {
		case '\\':
			i++
			meaning, ok := escape(quoted[i])
			if !ok {
				return "", false
			}
			text.WriteString(meaning)
		case quoted[0]:
			i++
			text.WriteByte(quoted[i])
		default:
			text.WriteByte(quoted[i])
		}
	}
	return text.String(), true
}

func postgreSQLEscape(letter byte) (string, bool) {
	if i := strings.IndexByte("bfnrt", letter); i >= 0 {
		return "\b\f\n\r\t"[i : i+1], true
	}
	return string([]byte{letter}), strings.IndexByte("01234567xuU", letter) < 0
}

// mySQLEscape keeps the backslash before the wildcards of LIKE, as MySQL does.
func mySQLEscape(letter byte) (string, bool) {
	if i := strings.IndexByte("0bnrtZ", letter); i >= 0 {
		return "\x00\b\n\r\t\x1a"[i : i+1], true
	}
	if letter == '%' || letter == '_' {
		return string([]byte{'\\', letter}), true
	}
	return string([]byte{letter}), true
}
