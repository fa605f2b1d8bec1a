// Package mention finds the variables in the text of a command or a mail.
package mention

import (
	"fmt"
	"strings"

	"mapwright/model/lazyregexp"
)

// Lookup gives the value of a variable, whose name has no $.
type Lookup func(name string) (value string, isKnown bool)

// Piece is some text as its author wrote it, or the value of one variable.
type Piece struct {
	Text string
	// Written is the variable as it was written, such as $$NAME. It is empty for the author's text.
	Written string
}

// IsValue reports whether the piece is a variable's value.
func (p Piece) IsValue() bool { return p.Written != "" }

// Name returns the variable's name.
func (p Piece) Name() string { return strings.TrimLeft(p.Written, "$") }

var pattern = lazyregexp.New(`\$\$?[\pL_][\pL\pN_]*`)

// Split cuts text at its variables. A $$NAME must be known. A $NAME that is not known is ordinary text.
func Split(text string, lookup Lookup) ([]Piece, error) {
	var pieces []Piece
	done := 0
	for _, at := range pattern().FindAllStringIndex(text, -1) {
		variable, isKnown := Piece{Written: text[at[0]:at[1]]}, false
		if lookup != nil {
			variable.Text, isKnown = lookup(variable.Name())
		}
		if isKnown {
			pieces, done = append(pieces, Piece{Text: text[done:at[0]]}, variable), at[1]
		} else if strings.HasPrefix(variable.Written, "$$") {
			return nil, fmt.Errorf("there is no variable or parameter %s", variable.Written)
		}
	}
	return append(pieces, Piece{Text: text[done:]}), nil
}

// Rename passes the name of each variable in a text to replace.
func Rename(text string, replace func(name string) string) string {
	return pattern().ReplaceAllStringFunc(text, func(written string) string {
		name := Piece{Written: written}.Name()
		return strings.TrimSuffix(written, name) + replace(name)
	})
}

// Join returns the text with the values in place.
func Join(pieces []Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.Text)
	}
	return text.String()
}
