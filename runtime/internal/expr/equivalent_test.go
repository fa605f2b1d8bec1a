package expr_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/informatica"
)

func TestEquivalentsReplaceUnknownFunctionsWithKnownOnes(t *testing.T) {
	for _, language := range []*expr.Language{informatica.Language, datastage.Language} {
		for _, equivalent := range language.Equivalents {
			for name := range strings.FieldsSeq(equivalent.Names) {
				assert.Nil(t, language.Function(name), name)
			}
			tree, err := syntax.Parse(strings.ReplaceAll(equivalent.Text, "$", "A"), language.Dialect)
			require.Nil(t, err, equivalent.Text)
			syntax.Walk(tree, func(e syntax.Expr) {
				_, isOperation := e.(*syntax.Operation)
				assert.False(t, isOperation, equivalent.Text)
				if call, ok := e.(*syntax.Call); ok {
					assert.NotNil(t, language.Function(call.Function.Text), equivalent.Text)
				}
			})
		}
	}
}
