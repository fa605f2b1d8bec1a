package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestPortsForColumns(t *testing.T) {
	titles := []string{"Größe", "Unit price (€)", "2024", "and", "größe", "%"}
	types := make([]model.Type, len(titles))
	types[1].Base = model.Decimal
	assert.Equal(t, []model.Port{
		{Name: "Größe"},
		{Name: "Unit_price", Column: "Unit price (€)", Type: types[1]},
		{Name: "_2024", Column: "2024"},
		{Name: "_and", Column: "and"},
		{Name: "größe2", Column: "größe"},
		{Name: "COLUMN6", Column: "%"},
	}, model.PortsForColumns(titles, types))
}

func TestSuggestOffersOnlyANearSpelling(t *testing.T) {
	candidates := []string{"A", "AMOUNTS", "AMOUNT", "CUSTOMER"}
	for name, want := range map[string]string{
		"amout": `; did you mean "AMOUNT"?`, "CUSTMOER": `; did you mean "CUSTOMER"?`, "PRICE": "", "B": "", "": "",
	} {
		assert.Equal(t, want, model.Suggest(name, candidates), name)
	}
}

func TestExpandPath(t *testing.T) {
	m := &model.Mapping{Parameters: []model.Parameter{{Name: "DIR"}, {Name: "DAY"}}}
	value := func(parameter int) string { return []string{"data", "$$DIR"}[parameter] }
	for path, want := range map[string]string{
		"$$dir/in.csv": "data/in.csv", "#DIR#/#DAY#_1.csv": "data/$$DIR_1.csv", "no#1$$.csv": "no#1$$.csv",
	} {
		got, err := m.ExpandPath(path, value)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := m.ExpandPath("$$DAYS/$$DIR", value)
	assert.EqualError(t, err, `the mapping has no parameter "DAYS"; did you mean "DAY"?`)
}
