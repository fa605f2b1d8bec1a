package database

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/sqltext"
)

var (
	errSeveralStatements = errors.New("the query has several statements, and a source runs only one")
	ErrNotSelect         = errors.New("the query is not a SELECT, and a source only reads")
	errNUL               = errors.New("the query, or a parameter in it, has a NUL character")
)

// Query is one statement of a user's SQL, with the values to bind to it.
type Query struct {
	// Text has a gap for each argument.
	Text      string
	Arguments []Argument
}

const gap = "\x00"

// Argument is a parameter's value, or all the text of a literal that mentions parameters.
type Argument struct {
	Text string
	Base model.Base
	// asMoment has SQLite compare it with other text by the time that each stands for.
	asMoment bool
}

// sql fills each gap with a mark and its number.
func (q Query) sql(mark string) string {
	pieces := strings.Split(q.Text, gap)
	for i, a := range q.Arguments {
		pieces[i] += " " + mark + strconv.Itoa(i+1) + " "
		if a.asMoment {
			pieces[i] += "COLLATE " + timeCollation + " "
		}
	}
	return strings.Join(pieces, "")
}

// NewQuery takes the parameters out of a source's query. Value gives the text of each, by its index.
func NewQuery(m *model.Mapping, d *model.Database, value func(parameter int) string) (Query, error) {
	lexer := sqltext.PostgreSQL
	if d.Path != "" {
		lexer = sqltext.SQLite
	}
	parts, err := m.FillQuery(d.Query, lexer, value)
	if err != nil {
		return Query{}, err
	}
	b := queryBuilder{mapping: m, value: value, forSQLite: d.Path != ""}
	ended := false
	for _, part := range parts {
		ended = ended || part.Text == ";"
		switch {
		case strings.Contains(part.Text, gap):
			err = errNUL
		case !ended:
			err = b.add(part)
		case part.Text != ";" && !part.Kind.IsBlank():
			err = errSeveralStatements
		}
		if err != nil {
			return Query{}, err
		}
	}
	return Query{string(b.text), b.arguments}, nil
}

type queryBuilder struct {
	mapping   *model.Mapping
	value     func(parameter int) string
	forSQLite bool
	text      []byte
	arguments []Argument
	// word is the last part, if that was a word and only white space has followed it. It is at wordStart in text.
	word      string
	wordStart int
}

func (b *queryBuilder) add(part sqltext.Token) (err error) {
	start, text := len(b.text), part.Text
	switch {
	case part.Kind == sqltext.Parameter:
		text, err = b.mapping.ExpandToken(part, func(index int) string {
			base := b.mapping.Parameters[index].Type.Base
			return b.bind(Argument{b.value(index), base, b.forSQLite && base == model.Datetime})
		})
	case part.Kind == sqltext.String && b.forSQLite:
		text, err = b.sqliteLiteral(part)
	case part.Kind == sqltext.String:
		text, err = b.postgresLiteral(part)
	}
	b.text = append(b.text, text...)
	if part.Kind == sqltext.Word {
		b.word, b.wordStart = part.Text, start
	} else if strings.TrimSpace(part.Text) != "" {
		b.word = ""
	}
	return err
}

func (b *queryBuilder) bind(a Argument) string {
	b.arguments = append(b.arguments, a)
	return gap
}

// typedLiterals are the words that may come before a literal in standard SQL, but not in SQLite.
var typedLiterals = map[string]model.Base{
	"DATE": model.Date, "TIME": model.Time, "TIMESTAMP": model.Datetime, "TIMESTAMPTZ": model.Datetime,
	"DATETIME": model.Datetime,
}

// sqliteLiteral binds the whole of a literal that mentions a parameter. DATE '…' and its like become ISO text.
func (b *queryBuilder) sqliteLiteral(part sqltext.Token) (string, error) {
	body := strings.ReplaceAll(part.Text[1:len(part.Text)-1], "''", "'")
	text, err := b.mapping.ExpandToken(sqltext.Token{Kind: part.Kind, Text: body}, b.value)
	if err != nil {
		return "", err
	}
	if base, typed := typedLiterals[strings.ToUpper(b.word)]; typed {
		if t, ok := ParseISO(text, base); ok {
			b.text = b.text[:b.wordStart]
			return b.bind(Argument{t.Format(ISOLayouts[base]), base, true}), nil
		}
		if text != body {
			return "", fmt.Errorf(
				"%s %s in the query gives %q, which is not a %s in ISO form",
				b.word,
				part.Text,
				text,
				base,
			)
		}
	}
	if text == body {
		return part.Text, nil
	}
	return b.bind(Argument{Text: text}), nil
}

// asciiMark matches every ASCII character but the letters and digits.
var asciiMark = regexp.MustCompile(`[\x01-/:-@\[-\x60{-\x7f]`)

// postgresLiteral writes the values into a literal, since only a literal takes its type from its place,
// and INTERVAL '…' DAY takes no placeholder. Each mark in a value is written as its code,
// so none can end the literal.
func (b *queryBuilder) postgresLiteral(part sqltext.Token) (string, error) {
	escaped := part
	if part.Text[0] == '\'' {
		escaped.Text = " E" + strings.ReplaceAll(part.Text, `\`, `\\`)
	}
	text, err := b.mapping.ExpandToken(escaped, func(index int) string {
		return asciiMark.ReplaceAllStringFunc(
			b.value(index),
			func(mark string) string { return fmt.Sprintf(`\x%02x`, mark) },
		)
	})
	switch {
	case strings.Contains(text, gap):
		return "", errNUL
	case text == escaped.Text:
		return part.Text, err
	}
	return text, err
}
