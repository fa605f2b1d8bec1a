package expr_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/informatica"
	"mapwright/runtime/internal/value"
)

func stopped(language *expr.Language) expr.Scope {
	return expr.Scope{
		Language: language, Mapping: &model.Mapping{}, Repeatable: true,
		Started: time.Date(1987, time.June, 5, 4, 3, 2, 123456789, time.UTC),
	}
}

// twoRows gives the values of the last of a node's formulas.
func twoRows(t *testing.T, scope expr.Scope, name string, formulas ...string) [2]string {
	node := &model.Node{Name: name, Dialect: scope.Language.Dialect, Settings: &model.Expression{}}
	for _, text := range formulas {
		node.Port(node.AddPort(model.Section{}, model.Output)).Expr = text
	}
	program, problems := expr.Compile(model.OutlineOf(node).Formulas[len(formulas)-1], scope, model.Type{})
	require.Empty(t, problems)
	result := value.NewColumn(model.String, 2)
	require.Empty(t, program.Assign(result, &expr.Frame{Rows: 2}, value.All(2)))
	return [2]string{result.Format(0), result.Format(1)}
}

func TestRepeatableScopeStopsEveryClock(t *testing.T) {
	for language, cases := range map[*expr.Language]map[string]string{
		informatica.Language: {
			"SYSDATE":        "1987-06-05 04:03:02",
			"SESSSTARTTIME":  "1987-06-05 04:03:02",
			"SYSTIMESTAMP()": "1987-06-05 04:03:02.123456",
			"SYSTIMESTAMP(IIF(RAND() < 1, 'MS', 'SS'))": "1987-06-05 04:03:02.123",
			"TO_DATE('24', 'YY')":                       "1924-01-01 00:00:00",
		},
		datastage.Language: {
			"CurrentDate()": "1987-06-05", "CurrentTime()": "04:03:02", "CurrentTimeMS()": "04:03:02.123456",
			"CurrentTimestamp()": "1987-06-05 04:03:02", "CurrentTimestampMS()": "1987-06-05 04:03:02.123456",
			"TimeDate()": "04:03:02 05 Jun 1987", "DSJobStartDate": "1987-06-05",
		},
	} {
		for text, want := range cases {
			assert.Equal(t, [2]string{want, want}, twoRows(t, stopped(language), "EXP", text), text)
		}
	}
}

func TestRandomValuesRepeatOnlyInARepeatableScope(t *testing.T) {
	for text, language := range map[string]*expr.Language{
		"RAND()": informatica.Language, "UUID4()": informatica.Language,
		"Rand()": datastage.Language, "Random()": datastage.Language, "Rnd(1000000000000)": datastage.Language,
	} {
		scope := stopped(language)
		first := twoRows(t, scope, "EXP", text)
		assert.NotEqual(t, first[0], first[1], "%s in the next row", text)
		assert.Equal(t, first, twoRows(t, scope, "exp", "1", "  "+text), "%s after other edits", text)
		assert.NotEqual(t, first, twoRows(t, scope, "OTHER", text), "%s in another node", text)
		assert.NotEqual(t, first, twoRows(t, scope, "EXP", text, text), "%s in another port", text)
		assert.Equal(t, [2]string{"0", "0"}, twoRows(t, scope, "EXP", text+" = "+text))

		scope.Repeatable = false
		first = twoRows(t, scope, "EXP", text)
		assert.NotEqual(t, first, twoRows(t, scope, "EXP", text), "%s in a run", text)
	}
}

func TestRandomUUIDHasItsVersion(t *testing.T) {
	id := uuid.MustParse(twoRows(t, stopped(informatica.Language), "EXP", "UUID4()")[0])
	assert.Equal(t, uuid.Version(4), id.Version())
	assert.Equal(t, uuid.RFC4122, id.Variant())
}
