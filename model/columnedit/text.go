package columnedit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// UpperCase changes all letters to capitals.
func UpperCase() Formula { return calling("UPPER(%s)") }

// LowerCase changes all letters to small ones.
func LowerCase() Formula { return calling("LOWER(%s)") }

// ProperCase starts each word with a capital.
func ProperCase() Formula { return calling("INITCAP(%s)") }

// NullFor puts NULL in place of a text, such as n/a.
func NullFor(text string) Formula {
	return Formula{of: func(value string) string {
		return fmt.Sprintf("IIF(%s = %s, NULL, %[1]s)", value, quote(text))
	}}
}

// Trim removes the spaces around text. If some of the values have tabs or other white space there, it removes that too.
func Trim(values []string) Formula {
	hasOtherSpace := func(text string) bool { return strings.TrimSpace(text) != trimSpaces(text) }
	if slices.ContainsFunc(values, hasOtherSpace) {
		return calling(`REG_REPLACE(%s, '^[\s\pZ]+|[\s\pZ]+$', '')`)
	}
	return calling("LTRIM(RTRIM(%s))")
}

// trimSpaces does what LTRIM and RTRIM do together.
func trimSpaces(text string) string { return strings.Trim(text, " \u3000") }

// Split is a way to cut a column into several.
type Split struct {
	Delimiter rune
	// Parts is the number of new columns. The last one takes the rest of the text, so that nothing is lost.
	Parts int
	// trims is set if there are spaces beside the delimiter.
	trims bool
}

const (
	// delimiters has the likelier first.
	delimiters = "\t|;,/:@-_. "
	mostParts  = 10
)

// ProposeSplits lists the delimiters that at least a third of the values have.
func ProposeSplits(values []string) []Split {
	var splits []Split
	for _, delimiter := range delimiters {
		split, having := Split{Delimiter: delimiter}, 0
		for _, text := range values {
			parts := strings.Split(text, string(delimiter))
			if delimiter == ' ' {
				parts = strings.Fields(text)
			}
			if len(parts) > 1 {
				having, split.Parts = having+1, max(split.Parts, min(len(parts), mostParts))
				split.trims = split.trims || slices.ContainsFunc(parts, hasOuterSpace)
			}
		}
		if having > 0 && 3*having >= len(values) {
			splits = append(splits, split)
		}
	}
	return splits
}

func hasOuterSpace(text string) bool { return strings.Trim(text, " ") != text }

// Additions returns the new columns. A value with too few parts gives NULL in the later ones.
func (s Split) Additions() []Addition {
	delimiter := regexp.QuoteMeta(string(s.Delimiter))
	if !unicode.IsPrint(s.Delimiter) {
		delimiter = `\t`
	}
	start, part := "^", "[^"+strings.Replace(delimiter, `\|`, "|", 1)+"]*"
	if s.Delimiter == ' ' {
		start, part, delimiter = `^\s*`, `\S+`, `\s+`
	}
	additions := make([]Addition, s.Parts)
	for i := range additions {
		before := strings.Repeat(part+delimiter, i)
		if i > 2 {
			before = fmt.Sprintf("(?:%s){%d}", part+delimiter, i)
		}
		pattern := start + before + "(" + part + ")"
		if i == s.Parts-1 {
			pattern = "(?s)" + start + before + "(.*)"
		}
		template := "REG_EXTRACT(%s, '" + pattern + "')"
		if s.trims {
			template = "LTRIM(RTRIM(" + template + "))"
		}
		additions[i] = Addition{strconv.Itoa(i + 1), calling(template)}
	}
	return additions
}
