package mysql

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/sqlrun/language"
	"mapwright/runtime/internal/sqlrun/scalar"
	"mapwright/runtime/internal/value"
)

// specifier is a code of a format, with Go's layout for it and, if it can be read, the pattern of its text.
type specifier struct{ layout, pattern string }

const twoDigits = `\d\d?`

var (
	specifiers = map[string]specifier{
		"%Y": {"2006", `\d{4}|\d\d`}, "%y": {"06", `\d\d`}, "%m": {"01", twoDigits}, "%c": {"1", twoDigits},
		"%M": {"January", `[A-Za-z]+`}, "%b": {"Jan", `[A-Za-z]{3}`}, "%d": {"02", twoDigits}, "%e": {"2", twoDigits},
		"%H": {"15", twoDigits}, "%h": {"03", twoDigits}, "%I": {"03", twoDigits}, "%l": {"3", twoDigits},
		"%i": {"04", twoDigits}, "%s": {"05", twoDigits}, "%S": {"05", twoDigits}, "%p": {"PM", `(?i:[AP]M)`},
		"%f": {".000000", `\d{1,6}`}, "%W": {layout: "Monday"}, "%a": {layout: "Mon"}, "%j": {layout: "002"},
	}
	formatItem = lazyregexp.New(`(?s)%?.`)
	longForms  = map[string]string{"%T": "%H:%i:%s", "%r": "%h:%i:%s %p"}
)

// maxFormatBytes is the size of the longest format.
const maxFormatBytes = 1000

// dateFormat has specifiers and single characters.
type dateFormat struct{ items []string }

func compileFormat(source string) (*dateFormat, error) {
	if len(source) > maxFormatBytes {
		return nil, fmt.Errorf("the format %s is longer than %d bytes", builtin.Quote(source), maxFormatBytes)
	}
	f := &dateFormat{}
	for _, item := range formatItem().FindAllString(source, -1) {
		switch _, isKnown := specifiers[item]; {
		case longForms[item] != "":
			f.items = append(f.items, formatItem().FindAllString(longForms[item], -1)...)
		case item == "%%":
			f.items = append(f.items, "%")
		case item[0] == '%' && !isKnown:
			return nil, builtin.Unsupported("%s in the date format %s", item, builtin.Quote(source))
		default:
			f.items = append(f.items, item)
		}
	}
	return f, nil
}

func (f *dateFormat) write(t time.Time) scalar.Value {
	if f.items == nil {
		return builtin.Null
	}
	var text strings.Builder
	for _, item := range f.items {
		if known, found := specifiers[item]; found {
			item = strings.TrimPrefix(t.Format(known.layout), ".")
		}
		text.WriteString(item)
	}
	return scalar.Text(text.String())
}

func strToDate(call language.Call) (language.Bound, error) {
	t := preciseDatetime
	if format := call.Operands[1].Constant; format != nil && !strings.Contains(format.Text(), "%f") {
		if t = datetime; !strings.ContainsAny(format.Text(), "HhIlisSTr") {
			t = builtin.Date
		}
	}
	return builtin.WithCompiled(t, 1, compileReader,
		func(reader *regexp.Regexp, values []scalar.Value) (scalar.Value, error) {
			return readDate(reader, values[0].Text()), nil
		})(call)
}

// compileReader returns a pattern whose groups are named by the letters of their specifiers.
func compileReader(source string) (*regexp.Regexp, error) {
	f, err := compileFormat(source)
	if err != nil {
		return nil, err
	}
	var pattern, letters string
	for _, item := range f.items {
		// The text may end anywhere, and may have spaces before anything.
		switch known, found := specifiers[item]; {
		case found && known.pattern == "":
			return nil, builtin.Unsupported("reading a date with %s", item)
		case found:
			pattern, letters = pattern+`\s*(?:(?P<`+item[1:]+`>`+known.pattern+`)|$)`, letters+item[1:]
		case item != " ":
			pattern += `\s*(?:` + regexp.QuoteMeta(item) + `|$)`
		}
	}
	if !strings.ContainsAny(letters, "Yy") || !strings.ContainsAny(letters, "mcMb") ||
		!strings.ContainsAny(letters, "de") {
		return nil, builtin.Unsupported("the format %s, which lacks a part of the date,", builtin.Quote(source))
	}
	return regexp.Compile("^" + pattern)
}

func readDate(reader *regexp.Regexp, text string) scalar.Value {
	const noon, cutoff = 12, 70
	var year, month, day, hour, afternoon, minute, second, nanos int64
	for i, part := range reader.FindStringSubmatch(text) {
		switch n := builtin.Digits(part); reader.SubexpNames()[i] {
		case "Y", "y":
			if year = n; len(part) == 2 {
				year = 1900 + cutoff + (n+100-cutoff)%100
			}
		case "m", "c":
			month = n
		case "M", "b":
			month = int64(builtin.MonthNamed(part))
		case "d", "e":
			day = n
		case "H":
			hour = n
		case "h", "I", "l":
			if hour = n % noon; part != "" && (n < 1 || n > noon) {
				return builtin.Null
			}
		case "p":
			if strings.EqualFold(part, "PM") {
				afternoon = noon
			}
		case "i":
			minute = n
		case "s", "S":
			second = n
		case "f":
			nanos = builtin.Nanos(part)
		}
	}
	if m, ok := value.MomentOfParts(year, month, day, hour+afternoon, minute, second, nanos); ok {
		return scalar.Moment(m)
	}
	return builtin.Null
}
