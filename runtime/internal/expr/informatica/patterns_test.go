package informatica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
)

func TestNestedRepeatsTakeLinearTime(t *testing.T) {
	const start = "International Business Machines of the Southern Hemisphere, "
	const name = "'" + start + "Inc'"
	exprtest.AssertValues(t, informatica.Language, map[string]string{
		`REG_MATCH(` + name + `, '(\w+\s?)+')`:                    "0",
		`REG_EXTRACT(` + name + `, '(\w+\s?)+$')`:                 "Inc",
		`REG_REPLACE(` + name + `, '(\w+\s?)+$', '[$1]')`:         start + "[Inc]",
		`REG_MATCH(RPAD('a', 200000, 'ab ') || '!', '(\w+\s?)+')`: "0",
	})
}

func TestARunawayMatchNamesItsLimit(t *testing.T) {
	got := exprtest.Evaluate(t, informatica.Language, `REG_MATCH(RPAD(S, 2000000, 'ab'), '(.|x)*(?!$)')`)
	assert.Contains(t, got, `against the pattern "(.|x)*(?!$)" exceeded the limit of`)
}
