package model

import (
	"slices"
	"strings"
	"time"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
)

var startTimeInSQL = lazyregexp.New(`(?i)\$\$\$SessStartTime\b`)

// StartingAt puts in the time at which the run started, for PowerCenter's $$$SessStartTime.
func (s SQL) StartingAt(start time.Time) SQL {
	if !strings.Contains(s.Text, "$$$") {
		return s
	}
	text := start.Format(time.DateTime)
	if s.Dialect == sqltext.Oracle || s.Dialect == sqltext.SQLServer {
		text = start.Format("01/02/2006 15:04:05")
	}
	s.changes = slices.Clip(s.changes)
	for _, mention := range slices.Backward(startTimeInSQL().FindAllStringIndex(s.Text, -1)) {
		s.changes = append(s.changes, textChange{mention[0], mention[1] - mention[0], len(text)})
	}
	s.Text = startTimeInSQL().ReplaceAllLiteralString(s.Text, text)
	return s
}

// Fill puts in the text of each parameter of the type sql. The other parameters are left to be bound.
// SQL that is to run must have been through [SQL.StartingAt].
func (s SQL) Fill(m *Mapping, value func(parameter int) string) (SQL, error) {
	s = s.StartingAt(time.Time{})
	tokens, err := s.Dialect.Lexer().Split(s.Text)
	if err != nil {
		return s, err
	}
	var filled strings.Builder
	s.changes = slices.Clip(s.changes)
	for i, token := range tokens {
		text := s.withoutEscape(m, tokens[i:])
		if holdsParameters(token) && strings.ContainsAny(text, "$#") {
			text = m.fillMentions(text, value)
		}
		if text != token.Text {
			s.changes = append(s.changes, textChange{filled.Len(), len(token.Text), len(text)})
		}
		filled.WriteString(text)
	}
	s.Text = filled.String()
	return s.withoutEmptyWhere(), nil
}

const whereWord = " WHERE "

// withoutEmptyWhere blanks the word WHERE if a filter has nothing but empty parameters, as PowerCenter does.
func (s SQL) withoutEmptyWhere() SQL {
	start, end := s.beforeFilter, len(s.Text)-s.afterFilter
	if start > end || !strings.HasSuffix(s.Text[:start], whereWord) || strings.TrimSpace(s.Text[start:end]) != "" {
		return s
	}
	s.Text = s.Text[:start-len(whereWord)] + strings.Repeat(" ", len(whereWord)) + s.Text[start:]
	return s
}
