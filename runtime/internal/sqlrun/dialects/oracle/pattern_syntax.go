package oracle

import (
	"fmt"
	"strings"
	"unicode"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/expr/pattern"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
)

// maxPatternBytes is Oracle's limit on a regular expression.
const maxPatternBytes = 512

var (
	// patternItem takes a whole list in brackets as one item.
	patternItem = lazyregexp.New(`(?s)\[\^?\]?(?:\[:\w+:\]|\[=.=\]|\[\.\w+\.\]|[^\]])*\]|\\.|\(\?|.`)
	listItem    = lazyregexp.New(`(?s)\[:\w+:\]|\[=.=\]|\[\.\w+\.\]|.`)

	// perlItems has what Perl writes in another way. Oracle's letters are those of any language.
	perlItems = map[string]string{`\w`: `[\p{L}\p{Nd}_]`, `\W`: `[^\p{L}\p{Nd}_]`, `\Z`: `(?=\n?\z)`}
	perlLists = map[string]string{
		"[:alpha:]": `\p{L}`, "[:upper:]": `\p{Lu}`, "[:lower:]": `\p{Ll}`, "[:digit:]": `0-9`, "[:alnum:]": `\p{L}0-9`,
		"[:space:]": `\t-\r `, "[:blank:]": `\t `, "[:xdigit:]": `0-9A-Fa-f`, "[:cntrl:]": `\p{Cc}`,
		"[:punct:]": `\p{P}\p{S}`, "[:graph:]": `\p{L}\p{M}\p{N}\p{P}\p{S}`,
		"[:print:]": `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}`,
		`\`:         `\\`, "[": `\[`, "]": `\]`,
	}
)

// compileRegexp translates Oracle's syntax, in which a backslash in brackets is itself, to Perl's.
func compileRegexp(source, flags string) (*pattern.Perl, error) {
	if len(source) > maxPatternBytes {
		return nil, fmt.Errorf("the regular expression %s is longer than %d bytes", builtin.Quote(source),
			maxPatternBytes)
	}
	translated, err := perlFlags(flags)
	for _, item := range patternItem().FindAllString(source, -1) {
		switch isEscape := item[0] == '\\' && len(item) > 1; {
		case err != nil:
		case perlItems[item] != "":
			translated += perlItems[item]
		case item[0] == '[' && len(item) > 1:
			item, err = perlList(item)
			translated += item
		case item == "(?", isEscape && isAlphanumeric(item[1:]) && !strings.ContainsAny(item, "dDsSAz123456789"):
			err = fmt.Errorf("the regular expression %s has %s, which Oracle does not give Perl's meaning",
				builtin.Quote(source), item)
		case strings.TrimSpace(item) != "" || !strings.Contains(flags, "x"):
			translated += item
		}
	}
	if err != nil {
		return nil, err
	}
	compiled, err := pattern.CompilePerl(translated)
	if err != nil {
		return nil, fmt.Errorf("%s is not a regular expression: %w", builtin.Quote(source), err)
	}
	return compiled, nil
}

func isAlphanumeric(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func perlFlags(flags string) (prefix string, err error) {
	if strings.Trim(flags, "icnmx") != "" {
		return "", fmt.Errorf("the flags %s are not all among i, c, n, m and x", builtin.Quote(flags))
	}
	if strings.LastIndex(flags, "i") > strings.LastIndex(flags, "c") {
		prefix += "(?i)"
	}
	if strings.Contains(flags, "n") {
		prefix += "(?s)"
	}
	if strings.Contains(flags, "m") {
		prefix += "(?m)"
	}
	return prefix, nil
}

func perlList(list string) (string, error) {
	var members strings.Builder
	for _, item := range listItem().FindAllString(list[1:len(list)-1], -1) {
		switch {
		case perlLists[item] != "":
			item = perlLists[item]
		case item[0] == '[':
			return "", builtin.Unsupported("%s in a regular expression", item)
		}
		members.WriteString(item)
	}
	return "[" + members.String() + "]", nil
}
