package postgres

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/database"
)

type sqlDialect struct{ database.StandardSQL }

var dialect sqlDialect

func (sqlDialect) Lexer() sqltext.Lexer { return sqltext.PostgreSQL.Lexer() }

func (sqlDialect) Placeholder(number int) string { return "$" + strconv.Itoa(number) }

// WriteValue binds a parameter, but writes values into a string. Only a string takes its type from its place,
// and INTERVAL '…' DAY takes no placeholder.
func (sqlDialect) WriteValue(b *database.QueryBuilder, token sqltext.Token) error {
	if token.Kind == sqltext.Parameter {
		_, err := b.BindParameter(token)
		return err
	}
	escapeString := token.Text
	if token.Text[0] == '\'' {
		escapeString = " E" + strings.ReplaceAll(token.Text, `\`, `\\`)
	}
	text, err := b.Expand(escapeString, escapeMarks)
	if text == escapeString {
		text = token.Text
	}
	b.Write(text)
	return err
}

// asciiMark matches every ASCII character but NUL, the letters and the digits.
var asciiMark = lazyregexp.New(`[\x01-/:-@\[-\x60{-\x7f]`)

// escapeMarks writes each mark as its code, so that no value can end the E'…' string that it is in.
func escapeMarks(value string) string {
	return asciiMark().ReplaceAllStringFunc(value, func(mark string) string { return fmt.Sprintf(`\x%02x`, mark) })
}
