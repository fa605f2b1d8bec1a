package formula

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestOnlyWhatAnExpressionMayUseIsNamed(t *testing.T) {
	job := mt.New(t, mt.Reference("K, V", "z,x"), mt.Source("K, N integer", "a,0"),
		mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "R_V", "K"), "K"),
		mt.Expression("SO_FAR integer := SO_FAR + N", "OUT = N").From("SRC")).Declare("DAY date 2020-01-01")
	names := func(place model.Place) (texts []string) {
		for _, word := range NamesAt(model.Resolve(job.Mapping), job.NodeNamed("EXP").ID, place) {
			texts = append(texts, word.opening())
		}
		return texts
	}
	assert.Equal(t, []string{"K", "N", "SO_FAR", "$$DAY", ":LKP.LKP("},
		names(model.PortID{Index: 3}.At(model.FieldExpr)))
	assert.NotContains(t, names(model.PortID{Index: 2}.At(model.FieldInitial)), "N")
}
