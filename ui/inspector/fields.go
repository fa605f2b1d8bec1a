package inspector

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

// styleOf returns the style of a setting's text field, with the label that messages use for it.
func styleOf(field model.Field, placeholder string, suggestions ...string) form.Style {
	return form.Style{Label: setting.Label(field), Placeholder: placeholder, Suggestions: suggestions}
}

// optionalCount adds a field for a number whose 0 means something other than leaving it out.
func optionalCount(f *nodeForm, style form.Style, at func(*model.Node) **int) *form.Field {
	get := func(n *model.Node) string {
		if count := *at(n); count != nil {
			return strconv.Itoa(*count)
		}
		return ""
	}
	return f.Parsed(style, get, func(text string) (func(*model.Node), error) {
		if strings.TrimSpace(text) == "" {
			return func(n *model.Node) { *at(n) = nil }, nil
		}
		count, err := form.ParseCount(text)
		return func(n *model.Node) { *at(n) = &count }, err
	})
}

// optionalNumber adds a field for a whole number that is left out when it is empty or equal to its placeholder.
func optionalNumber(f *nodeForm, style form.Style, at func(*model.Node) **int64) {
	get := func(n *model.Node) string {
		if *at(n) == nil {
			return ""
		}
		return strconv.FormatInt(**at(n), 10)
	}
	f.Parsed(style, get, func(text string) (func(*model.Node), error) {
		text = strings.TrimSpace(text)
		if text == "" || text == style.Placeholder {
			return func(n *model.Node) { *at(n) = nil }, nil
		}
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number that fits a bigint", text)
		}
		return func(n *model.Node) { *at(n) = &number }, nil
	})
}

func formulaStyle(label, placeholder string, place model.Place) form.Style {
	return form.Style{Label: label, Placeholder: placeholder, Lines: 2, Place: place}
}

func addFormula(f *nodeForm, style form.Style, at func(*model.Node) *string) *form.Formula {
	get := func(n *model.Node) string { return *at(n) }
	return form.AddFormula(f, style, get, func(n *model.Node, text string) { *at(n) = text })
}
