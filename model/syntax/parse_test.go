package syntax_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model/syntax"
)

// show prints a tree with every operation in brackets.
func show(e syntax.Expr) string {
	list := func(head string, items []syntax.Expr) string {
		parts := []string{head}
		for _, item := range items {
			parts = append(parts, show(item))
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
	switch e := e.(type) {
	case *syntax.Number:
		return e.Text
	case *syntax.String:
		return "«" + e.Value + "»"
	case *syntax.Name:
		return strings.TrimPrefix(e.Qualifier.Text+"."+e.Word.Text, ".")
	case *syntax.Parameter:
		return "param:" + e.Name
	case *syntax.Star:
		return "*"
	case *syntax.Group:
		return show(e.Inner)
	case *syntax.Operation:
		return list(string(e.Operator), e.Operands)
	case *syntax.Call:
		return list(strings.TrimPrefix(e.Namespace+":"+e.Function.Text, ":"), e.Arguments)
	}
	return "empty"
}

var trees = map[syntax.Dialect]map[string]string{
	syntax.Informatica: {
		"8 + (5 - 2) * 8":           "(+ 8 (* (- 5 2) 8))",
		"10 - 4 - 3":                "(- (- 10 4) 3)",
		"NOT a = b":                 "(= (NOT a) b)",
		"'a' || 1 + 2":              "(|| «a» (+ 1 2))",
		"a = b < c":                 "(= a (< b c))",
		"a or b AND c ^= -.5e-3":    "(OR a (AND b (<> c (unary - .5e-3))))",
		"5 --3\n // more\n + 1":     "(+ 5 1)",
		"'a--b'":                    "«a--b»",
		"INSTR(E, ‘@’)":             "(INSTR E «@»)",
		"'it’s' || ’x’ || 'y’":      "(|| (|| «it’s» «x») «y»)",
		"“both”":                    "«both»",
		":LKP.rate(a, $$LOW, #Hi#)": "(LKP:rate a param:LOW param:Hi)",
		"COUNT(*) + RAND()":         "(+ (COUNT *) (RAND))",
		"größe$#@1\u00a0% 2":        "(% größe$#@1 2)",
		"  -- nothing":              "empty",
	},
	syntax.DataStage: {
		"link.word[n+1-@ITERATION,1]":           "([ ] link.word (- (+ n 1) @ITERATION) 1)",
		`"n" : 2 + 2 : 'x' = y`:                 "(= (|| (|| «n» (+ 2 2)) «x») y)",
		"If a Then If b Then 1 Else 2 Else 3":   "(If a (If b 1 2) 3)",
		"IF a THEN b:in.c ELSE “”":              "(If a (|| b in.c) «»)",
		"x : If a Then 1 Else 2 : y":            "(|| x (If a 1 (|| 2 y)))",
		"-2 ^ 2 * 3 ** 4":                       "(* (^ (unary - 2) 2) (^ 3 4))",
		"Not a = b And Not(c) = d":              "(AND (NOT (= a b)) (= (NOT c) d))",
		"a # b | a =< b & a NE #Set.name#":      "(OR (<> a b) (AND (<= a b) (<> a param:Set.name)))",
		"5 --3":                                 "(- 5 (unary - 3))",
		"EQ(a, b) : Trim(s)[2][1] : s[',',2,1]": "(|| (|| (EQ a b) ([ ] ([ ] (Trim s) 2) 1)) ([ ] s «,» 2 1))",
	},
}

func TestParseBuildsTrees(t *testing.T) {
	for dialect, cases := range trees {
		for text, want := range cases {
			tree, err := syntax.Parse(text, dialect)
			require.Nil(t, err, text)
			assert.Equal(t, want, show(tree), text)
		}
	}
}

func TestParsePointsAtTheMistake(t *testing.T) {
	for _, c := range []struct {
		dialect           syntax.Dialect
		text, at, message string
	}{
		{syntax.Informatica, "1 +", "+", "a value must follow +"},
		{syntax.Informatica, "SUBSTR(a, 1", "(", "never closed"},
		{syntax.Informatica, "(é))", ")", "has no matching ("},
		{syntax.Informatica, "'é' || 'x", "'x", "no closing quote"},
		{syntax.Informatica, `a = "x"`, `"x"`, "write 'x'"},
		{syntax.Informatica, "'it''s'", "'s'", "CHR(39)"},
		{syntax.Informatica, "IF a THEN b ELSE c", "a", "IIF("},
		{syntax.Informatica, "a : b", ":", "with ||"},
		{syntax.Informatica, "a == b", "=", "single ="},
		{syntax.Informatica, "a IS NULL", "IS", "ISNULL"},
		{syntax.Informatica, "a – 1", "–", "not a minus sign"},
		{syntax.Informatica, "f(a b)", "b", "found b where an operator, a comma or ) should be"},
		{syntax.Informatica, "a AND OR b", "OR", "found OR where a value"},
		{syntax.DataStage, "If a Then 1", "If", "no Else"},
		{syntax.DataStage, "IF a THEN 1 ELSE 2 ELSE 3", "ELSE", "this ELSE has no matching If"},
		{syntax.DataStage, "If a 1 Else 2", "1", "where Then should be"},
		{syntax.DataStage, "a || b", "||", "with :"},
		{syntax.DataStage, "in.", ".", "a name must follow ."},
		{syntax.DataStage, strings.Repeat("(", 600) + "1", "(", "nest at most"},
		{syntax.DataStage, strings.Repeat(" ", 200_000) + "1", "1", "at most 200000 characters"},
	} {
		tree, err := syntax.Parse(c.text, c.dialect)
		require.NotNil(t, err, c.text)
		assert.Nil(t, tree)
		assert.Contains(t, err.Message, c.message)
		assert.Equal(t, c.at, string([]rune(c.text)[err.Span.From:err.Span.To]), c.message)
	}
}

func TestTreesKeepTheirPlaceInCharacters(t *testing.T) {
	const text = "'é' ||\n  UPPER(größe)"
	tree, err := syntax.Parse(text, syntax.Informatica)
	require.Nil(t, err)
	var parts []string
	var last syntax.Span
	syntax.Walk(tree, func(e syntax.Expr) {
		last = e.Extent()
		parts = append(parts, string([]rune(text)[last.From:last.To]))
	})
	assert.Equal(t, []string{text, "'é'", "UPPER(größe)", "größe"}, parts)
	line, column := last.Position(text)
	assert.Equal(t, [2]int{2, 9}, [2]int{line, column})
}

func TestNames(t *testing.T) {
	for _, name := range []string{"a", "_1", "Größe", "नाम", "A$#@"} {
		assert.True(t, syntax.IsName(name), name)
	}
	for _, name := range []string{"", "1a", "a b", "a.b", "$a"} {
		assert.False(t, syntax.IsName(name), name)
	}
	assert.True(t, syntax.SameName("ΟΔΟΣ", "οδος"))
	assert.False(t, syntax.SameName("a", "á"))
}

func FuzzInformatica(f *testing.F) { fuzzParser(f, syntax.Informatica) }
func FuzzDataStage(f *testing.F)   { fuzzParser(f, syntax.DataStage) }

// fuzzParser checks that any text gives a tree or an error, and that each of their spans is within the text.
func fuzzParser(f *testing.F, dialect syntax.Dialect) {
	for _, cases := range trees {
		for text := range cases {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		inText := func(span syntax.Span) {
			assert.True(t, 0 <= span.From && span.From < span.To && span.To <= utf8.RuneCountInString(text), span)
		}
		tree, err := syntax.Parse(text, dialect)
		if err != nil {
			inText(err.Span)
		}
		syntax.Walk(tree, func(e syntax.Expr) { inText(e.Extent()) })
	})
}
