package expr_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
)

func TestLongChainsJoinEveryValueInOrder(t *testing.T) {
	const links = 150
	exprtest.AssertValues(t, informatica.Language, map[string]string{
		"N" + strings.Repeat(" || NOTEXT || UPPER(S) || '-'", links): "7" + strings.Repeat("SÃO PAULO-", links),
		"NOTEXT" + strings.Repeat(" || NOTEXT", links):               "NULL",
	})
	exprtest.AssertValues(t, datastage.Language, map[string]string{
		"N" + strings.Repeat(" : DIGITS", links):             "7" + strings.Repeat("12", links),
		"N : NOTEXT" + strings.Repeat(" : UpCase(S)", links): "NULL",
	})
}

// Long results pass their memory on to other calls, which must not happen while they are still needed.
func TestLongResultsLastUntilTheyAreRead(t *testing.T) {
	long := func(pad string) string { return "RPAD(S, 2000, '" + pad + "')" }
	decode := "DECODE(" + long("c") + ", " + long("a") + ", 'A', " + long("b") + ", 'B', " +
		long("c") + ", " + long("d") + ")"
	got := exprtest.Evaluate(t, informatica.Language, long("e")+" || "+decode+" || IIF(N = 7, "+long("f")+", '')")
	padded := func(pad string) string { return "São Paulo" + strings.Repeat(pad, 1991) }
	assert.Equal(t, padded("e")+padded("d")+padded("f"), got)
}

func TestAChangeOfCaseKeepsToTheLimitOnText(t *testing.T) {
	got := exprtest.Evaluate(t, informatica.Language, "LENGTH(UPPER(RPAD(S, 8000000, 'ɐ')))")
	assert.Contains(t, got, "the limit of 16 MiB")
}
