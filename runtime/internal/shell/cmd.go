package shell

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"mapwright/model/lazyregexp"
	"mapwright/model/mention"
)

// cmdReaders finds what reads its arguments as code a second time.
var cmdReaders = lazyregexp.New(`(?i)(?:^|[\s&|(@"'\\])` +
	`(cmd|%comspec%|call|start|for|forfiles|set|powershell|pwsh|wsl|bash|sh|ssh|plink)(?:\.exe)?(?:$|[\s"/])`)

// forCmd writes the values into a line of cmd.exe, in double quotes unless they are plain.
//
// The environment is no safe way there: %NAME% is filled in before the line is parsed, and !NAME! is parsed again in a
// pipe or a batch file. Quotes hold in all of these, but nothing in them can escape " % ! ^ or a line break.
func forCmd(pieces []mention.Piece) (*Script, error) {
	var line cmdLine
	reader := cmdReaders().FindStringSubmatch(mention.Join(pieces))
	for i, piece := range pieces {
		isSpecial := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`"%!^`, r) }
		switch {
		case !piece.IsValue() && strings.Contains(piece.Text, "\n"):
			return nil, errors.New("cmd.exe runs only one line: join the lines with &&")
		case !piece.IsValue():
			line.write(piece.Text)
		case line.isEscaped:
			return nil, fmt.Errorf("%s cannot follow a ^", piece.Written)
		case strings.ContainsFunc(piece.Text, isSpecial):
			return nil, fmt.Errorf(`the value of %s has a line break or one of " %% ! ^, `+
				"which cmd.exe cannot pass on as text", piece.Written)
		case reader != nil && !isPlain(piece.Text, plainMarks+`\`):
			return nil, readAgainError(piece, reader[1])
		default:
			line.writeValue(piece.Text, pieces[i+1].Text)
		}
	}
	return &Script{text: line.text}, nil
}

// cmdLine follows the quotes of a line, as cmd.exe does.
type cmdLine struct {
	text                string
	isQuoted, isEscaped bool
}

func (l *cmdLine) write(text string) {
	l.text += text
	for _, r := range text {
		if r == '"' && !l.isEscaped {
			l.isQuoted = !l.isQuoted
		}
		l.isEscaped = r == '^' && !l.isEscaped && !l.isQuoted
	}
}

func (l *cmdLine) writeValue(value, next string) {
	needsQuotes := !l.isQuoted && (value == "" || !isPlain(value, plainMarks+`\`))
	if needsQuotes {
		l.writeQuote()
	}
	l.write(value)
	if needsQuotes {
		l.writeQuote()
	} else if strings.HasPrefix(next, `"`) {
		l.doubleBackslashes()
	}
}

func (l *cmdLine) writeQuote() {
	l.doubleBackslashes()
	l.write(`"`)
}

// doubleBackslashes comes before a quote, which a program would take for text after an odd number of backslashes.
func (l *cmdLine) doubleBackslashes() { l.text += l.text[len(strings.TrimRight(l.text, `\`)):] }
