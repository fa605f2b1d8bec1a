package copybook

import (
	"strings"

	"mapwright/model/lazyregexp"
)

// word is a name, a number, a picture or a literal, or the period that ends an entry.
type word struct {
	text string
	line int
}

const period = "."

// margins are the columns of a line that hold code.
type margins uint8

const (
	// cardMargins has sequence numbers in columns 1 to 6, an indicator in 7, and anything from 73 on.
	cardMargins margins = iota
	// leftMargin is the same for lines that have grown past column 72.
	leftMargin
	noMargins
)

const indicatorColumn, lastColumn, tabWidth = 6, 72, 8

// listingLine matches the lines that speak only to the compiler.
var listingLine = lazyregexp.New(`(?i)^\s*(?:\*|>>|\$SET\b|(?:EJECT|SKIP[123])\s*\.?\s*$)`)

// code returns the part of a line that is code, and whether it continues the line before.
func (m margins) code(line string, number int) (code string, continues bool, err error) {
	if m == noMargins {
		return line, false, nil
	}
	var columns []rune
	for _, r := range line {
		if r != '\t' {
			columns = append(columns, r)
			continue
		}
		columns = append(columns, []rune(strings.Repeat(" ", tabWidth-len(columns)%tabWidth))...)
	}
	if m == cardMargins {
		columns = columns[:min(len(columns), lastColumn)]
	}
	if len(columns) <= indicatorColumn {
		return "", false, nil
	}
	isNumbered := !startsEntry().MatchString(string(columns[:indicatorColumn+1]))
	switch indicator := columns[indicatorColumn]; {
	case strings.ContainsRune("*/$", indicator), isNumbered && strings.ContainsRune("Dd", indicator):
		return "", false, nil
	case !isNumbered || indicator != ' ' && indicator != '-':
		return "", false, errorAt(number, "%s, unlike the lines above it", leftOfMargin)
	default:
		return string(columns[indicatorColumn+1:]), indicator == '-', nil
	}
}

// startsEntry matches the start of a line in free format, which would pass for a sequence number.
var startsEntry = lazyregexp.New(`^ *\d\d? +\pL`)

// wordsOf returns the words of all lines, without the comments.
func wordsOf(text string, m margins) (words []word, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if strings.HasPrefix(line, "*") {
			continue
		}
		code, continues, err := m.code(strings.TrimRight(line, " \t\r\n\x1a\x00"), number)
		if err != nil {
			return nil, err
		}
		if listingLine().MatchString(code) {
			continue
		}
		before := len(words)
		words = appendWords(words, code, number)
		if continues && before > 0 && len(words) > before && words[before].text != period {
			// No literal's value matters, and no longer word is valid, so the length may be bounded.
			if last := &words[before-1]; len(last.text) < maxNumberSymbols {
				last.text += words[before].text
			}
			words = append(words[:before], words[before+1:]...)
		}
	}
	return words, nil
}

// wordPattern matches a comment, a literal that may go on in the next line, or anything else between spaces.
var wordPattern = lazyregexp.New(`\*>.*|[A-Za-z]{0,2}(?:(?:'[^']*'?)+|(?:"[^"]*"?)+)|[^\s\x{a0}]+`)

func appendWords(words []word, code string, line int) []word {
	for _, text := range wordPattern().FindAllString(code, -1) {
		if strings.HasPrefix(text, "*>") {
			break
		}
		endsEntry := false
		if !isLiteral(text) {
			text, endsEntry = strings.CutSuffix(text, period)
			if !endsEntry {
				text = strings.TrimRight(text, ",;")
			}
		}
		if text != "" {
			words = append(words, word{text, line})
		}
		if endsEntry {
			words = append(words, word{period, line})
		}
	}
	return words
}

func isLiteral(text string) bool { return strings.ContainsAny(text, `'"`) }
