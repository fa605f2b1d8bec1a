package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func mappingWithParameters() *model.Mapping {
	m := mapping("",
		node("S", &model.Source{File: model.File{Path: "#day#/$$DAY.$$DAYS.csv"}}, "A"),
		expression("E", "A", "O output = 'é' || $$day || #DAY# || $DAY || $$DAYS || 'DAY' -- $$DAY"),
		filter("F", "A"))
	m.Parameters = []model.Parameter{{Name: "DAY"}, {Name: "DAYS"}}
	m.Tests = []model.Test{{Name: "one", Parameters: map[string]string{"day": "1", "DAYS": "2"}}}
	return m
}

func TestRenamingAParameterRewritesItsMentions(t *testing.T) {
	before := mappingWithParameters()
	m := edited(t, before, model.RenameParameter(0, "RUN_DATE"))
	assert.Equal(t, "RUN_DATE", m.Parameters[0].Name)
	assert.Equal(t, "#RUN_DATE#/$$RUN_DATE.$$DAYS.csv", m.NodeNamed("S").File().Path)
	assert.Equal(t, "'é' || $$RUN_DATE || #RUN_DATE# || $RUN_DATE || $$DAYS || 'DAY' -- $$DAY",
		m.NodeNamed("E").Ports[1].Expr)
	assert.Equal(t, map[string]string{"RUN_DATE": "1", "DAYS": "2"}, m.Tests[0].Parameters)
	assert.Same(t, before.NodeNamed("F"), m.NodeNamed("F"))
	assert.Equal(t, mappingWithParameters(), before)
}

func TestAParameterKeepsANameThatItsReferencesCanContain(t *testing.T) {
	for name, reason := range map[string]string{
		"days": "another parameter has this name",
		"":     "a name is needed",
		"A@B":  `the path of "S" reads the parameter`,
	} {
		assert.ErrorContains(t, refusal(t, mappingWithParameters(), model.RenameParameter(0, name)), reason)
	}
}
