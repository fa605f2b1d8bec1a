package datastage

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// configured is the code of a function that has a setting.
func configured[R, T any](gives resultType[R], setting expr.Setting[T], compute func(inputs, T) (R, error)) expr.Code {
	return setting.Strict(gives.base, func(out *value.Column, args []*value.Column, row int, meaning T) error {
		computed, err := compute(inputs{out, args, row}, meaning)
		if err == nil {
			gives.set(out, row, computed)
		}
		return err
	})
}

// choice is one of the words that a setting may be.
type choice[T any] struct {
	word    string
	meaning T
}

// oneOf returns a setting that is one of some words, in any letter case. The first is the default.
func oneOf[T any](position int, noun string, choices []choice[T]) expr.Setting[T] {
	return expr.Setting[T]{
		Position: position,
		Default:  choices[0].meaning,
		Parse: func(text string) (meaning T, err error) {
			words := make([]string, len(choices))
			for i, c := range choices {
				if strings.EqualFold(strings.TrimSpace(text), c.word) {
					return c.meaning, nil
				}
				words[i] = strconv.Quote(c.word)
			}
			return meaning, fmt.Errorf("%s is not %s: use %s",
				value.Quote([]byte(text)), noun, english.WordSeries(words, "or"))
		},
	}
}
