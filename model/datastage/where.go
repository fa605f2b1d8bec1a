package datastage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
)

// The limits of a Filter stage's clause.
const maxWhereBytes, maxWhereDepth = 100_000, 100

// whereClause turns a Filter stage's clause into the Transformer's language. In the clause, And and Or have the same
// rank, and NULL is a value below all others.
type whereClause struct {
	columns    []column
	parameters *parameters
	nullsLast  bool
	// isNeverNull asks for a condition that can be negated. Elsewhere NULL serves as false.
	isNeverNull bool

	words []string
	depth int
	err   error
}

var wordOfClause = lazyregexp.New(`'[^']*'|"[^"]*"|#[\w.$]+#|[-+]?\d[\d.]*|[\pL_$][\pL\pN_$#.]*|<>|!=|<=|>=|\S`)

func (w *whereClause) translate(text string) (string, error) {
	if len(text) > maxWhereBytes {
		return "", fmt.Errorf("a clause may have at most %d bytes", maxWhereBytes)
	}
	w.words = wordOfClause().FindAllString(text, -1)
	w.isNeverNull = w.isNeverNull || slices.ContainsFunc(w.words, func(word string) bool {
		return strings.EqualFold(word, "not")
	})
	condition := w.chain()
	if len(w.words) > 0 {
		w.fail("%q is not expected", w.words[0])
	}
	return condition, w.err
}

func (w *whereClause) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
	w.words = nil
}

func (w *whereClause) accept(word string) bool {
	isNext := len(w.words) > 0 && strings.EqualFold(w.words[0], word)
	if isNext {
		w.words = w.words[1:]
	}
	return isNext
}

func (w *whereClause) expect(word string) {
	if !w.accept(word) {
		w.fail("%q is missing", word)
	}
}

func (w *whereClause) take() string {
	if len(w.words) == 0 {
		w.fail("it ends too early")
		return ""
	}
	word := w.words[0]
	w.words = w.words[1:]
	return word
}

// chain = test { ( "and" | "or" ) test }
func (w *whereClause) chain() string {
	parts, last, openings := []string{w.test()}, "", 0
	for {
		operator := " And "
		if w.accept("or") {
			operator = " Or "
		} else if !w.accept("and") {
			return strings.Repeat("(", openings) + strings.Join(parts, "")
		}
		if last != "" && last != operator {
			parts, openings = append(parts, ")"), openings+1
		}
		parts, last = append(parts, operator, w.test()), operator
	}
}

// test = "not" test | "(" chain ")" | "true" | "false" | comparison
func (w *whereClause) test() string {
	if w.depth++; w.depth > maxWhereDepth {
		w.fail("a clause may nest at most %d deep", maxWhereDepth)
	}
	defer func() { w.depth-- }()
	switch {
	case w.accept("not"):
		return "Not(" + w.test() + ")"
	case w.accept("("):
		defer w.expect(")")
		return "(" + w.chain() + ")"
	case w.accept("true"):
		return "@TRUE"
	case w.accept("false"):
		return "@FALSE"
	}
	return w.comparison()
}

// comparison = value ( "is" [ "not" ] ( "null" | "true" | "false" ) | "between" value "and" value | "like" text |
// operator value )
func (w *whereClause) comparison() string {
	left := w.value()
	switch {
	case w.accept("is"):
		return w.is(left)
	case w.accept("not"):
		w.words = slices.Insert(w.words, 0, left.word)
		return "Not(" + w.test() + ")"
	case w.accept("between"):
		low := w.value()
		w.expect("and")
		return "(" + w.compare(left, ">=", low) + " And " + w.compare(left, "<=", w.value()) + ")"
	case w.accept("like"):
		return w.guarded(left, "RegexSearch("+left.text+", "+w.value().text+") >= 0", false)
	}
	operator := strings.Replace(w.take(), "!=", "<>", 1)
	if !slices.Contains([]string{"=", "<>", "<", "<=", ">", ">="}, operator) {
		w.fail("%q is not a comparison", operator)
	}
	return w.compare(left, operator, w.value())
}

func (w *whereClause) is(value operand) string {
	isNegated := w.accept("not")
	var test string
	switch word := strings.ToLower(w.take()); {
	case word == "null" && isNegated:
		return "IsNotNull(" + value.text + ")"
	case word == "null":
		return "IsNull(" + value.text + ")"
	case word == "true":
		test = w.guarded(value, value.text+" <> 0", false)
	case word == "false":
		test = w.guarded(value, value.text+" = 0", false)
	default:
		w.fail("%q cannot follow is", word)
	}
	if isNegated {
		return "Not(" + test + ")"
	}
	return test
}

// operand is a column or a constant.
type operand struct {
	word, text string
	isNullable bool
}

func (w *whereClause) value() operand {
	word := w.take()
	if found, ok := findColumn(w.columns, word[strings.LastIndexByte(word, '.')+1:]); ok && word != "" {
		return operand{word, found.name, found.isNullable}
	}
	switch {
	case len(word) > 1 && (word[0] == '\'' || word[0] == '"'):
		return operand{word: word, text: w.parameters.literal(word[1 : len(word)-1])}
	case isNumberOrParameter(word):
		return operand{word: word, text: w.parameters.inSetting(word)}
	}
	w.fail("its input has no column %q", word)
	return operand{}
}

// compare gives a comparison with NULL the result that it has where NULL is the lowest, or the highest, value.
func (w *whereClause) compare(left operand, operator string, right operand) string {
	holds := func(order int) bool {
		if w.nullsLast {
			order = -order
		}
		return strings.Contains(operator, [...]string{"<", "=", ">"}[order+1])
	}
	test := left.text + " " + operator + " " + right.text
	if left.isNullable && right.isNullable {
		return fmt.Sprintf("(If IsNull(%s) Then %s Else %s)", left.text,
			w.choice(right, holds(0), holds(-1)), "NullToValue("+test+", "+truth(holds(1))+")")
	}
	return w.guarded(right, w.guarded(left, test, holds(-1)), holds(1))
}

func (w *whereClause) choice(value operand, ifNull, otherwise bool) string {
	return fmt.Sprintf("(If IsNull(%s) Then %s Else %s)", value.text, truth(ifNull), truth(otherwise))
}

func truth(isTrue bool) string {
	if isTrue {
		return "@TRUE"
	}
	return "@FALSE"
}

// guarded returns a test that has a given result where a value is NULL.
func (w *whereClause) guarded(value operand, test string, ifNull bool) string {
	switch {
	case value.isNullable && ifNull:
		return "(IsNull(" + value.text + ") Or " + test + ")"
	case value.isNullable && w.isNeverNull:
		return "(IsNotNull(" + value.text + ") And " + test + ")"
	}
	return test
}

// literal returns an expression for a text, in which parameters have their values.
func (p *parameters) literal(text string) string {
	var parts []string
	add := func(plain string) {
		for i, piece := range strings.Split(plain, `"`) {
			if i > 0 {
				parts = append(parts, `'"'`)
			}
			if piece != "" {
				parts = append(parts, `"`+piece+`"`)
			}
		}
	}
	done := 0
	for _, at := range mentionInSetting().FindAllStringIndex(text, -1) {
		add(text[done:at[0]])
		parts, done = append(parts, p.inSetting(text[at[0]:at[1]])), at[1]
	}
	add(text[done:])
	return cmp.Or(strings.Join(parts, " : "), `""`)
}
