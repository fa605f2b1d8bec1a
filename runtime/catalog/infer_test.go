package catalog_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/catalog"
	mt "mapwright/runtime/mappingtest"
)

func typedSource() *mt.Node {
	return mt.Source("N integer, PRICE decimal(8,2), NAME string(5), DAY date, AT datetime", "")
}

// inferred lists the automatic types, in the order of the nodes and their ports.
func inferred(t *testing.T, m *model.Mapping) string {
	m, err := m.With(catalog.InferTypes)
	require.NoError(t, err)
	var types []string
	for _, node := range m.Nodes {
		for _, list := range node.Lists() {
			for _, port := range *list.Ports {
				if port.AutoType {
					types = append(types, port.Type.String())
				}
			}
		}
	}
	return strings.Join(types, " ")
}

func TestInferTypes(t *testing.T) {
	computing := func(ports ...string) []*mt.Node { return mt.Chain(mt.Expression(ports...)) }
	for name, c := range map[string]struct {
		nodes []*mt.Node
		want  string
	}{
		"links, without lengths": {mt.Chain(mt.Target("N auto, PRICE auto, NAME auto")), "integer decimal(8,2) string"},
		"formulas": {
			computing("A auto = N / 2", "B auto = N > 1", "C auto = N || ''", "D auto = DAY"),
			"decimal integer string date",
		},
		"a chain of nodes": {
			mt.Chain(mt.Expression("A auto = N * 1e0"), mt.Expression("A auto", "B auto = A + 1").Named("NEXT"),
				mt.Target("B auto")),
			"double double double double",
		},
		"a type that the user set": {computing("V string := N", "O auto = V"), "string"},
		"a counter":                {computing("V auto := V + 1"), "bigint"},
		"a running total":          {computing("V auto := IIF(N = 0, 0, V + PRICE)"), "decimal"},
		"gathered text":            {computing("V auto := IIF(N = 0, N, V || N)"), "string"},
		"an initial value": {
			computing("V auto := V + 1; initial 0.5", "W auto := ; initial 1"), "decimal integer",
		},
		"variables further down":   {computing("A auto := B", "B auto := C", "C auto := DAY"), "date date date"},
		"a cycle":                  {computing("A auto := IIF(B = 3, 1, B + 1)", "B auto := A"), "bigint bigint"},
		"a variable not added yet": {computing("A auto := LATER + 1"), "bigint"},
		"a port that stays a NULL": {computing("A auto := NULL", "B auto = IIF(N, A, 1)"), "string string"},
		"a normalizer's numbers": {
			mt.Chain(mt.Normalizer("P auto <- N,PRICE"), mt.Target("P auto, GCID_P auto")), "decimal decimal integer",
		},
		"a normalizer's dates":      {mt.Chain(mt.Normalizer("P auto <- DAY,AT")), "datetime"},
		"a normalizer's mixed bag":  {mt.Chain(mt.Normalizer("P auto <- N,DAY", "Q auto <- N,NAME")), "string string"},
		"the port that names files": {mt.Chain(mt.Target("N, FileName auto <- N")), "string"},
		"aggregates": {
			mt.Chain(mt.Aggregator(mt.By(), "V auto := SUM(N)", "A auto = COUNT(*)", "B auto = AVG(N)",
				"C auto = MAX(DAY)", "D auto = STDDEV(N)", "E auto = V")),
			"bigint bigint decimal date double bigint",
		},
		"a call, and its lookup's input": {
			mt.Chain(mt.Lookup("SRC", mt.LookupOn(model.FirstMatch, "R_DAY", "N", "NAME"), "N auto", "NAME auto",
				"R_N auto", "R_DAY auto"),
				mt.Expression("O auto = :LKP.LKP(N, NAME)").From("SRC")),
			"integer string integer date date",
		},
		"a union's ports": {
			mt.Chain(mt.Reference("N double, DAY datetime, PRICE", ""),
				mt.Union([]string{"SRC", "REF"}, "N auto", "DAY auto", "PRICE auto", "AT auto"), mt.Target("N auto")),
			"double datetime string datetime double",
		},
		"a router's outputs": {mt.Chain(mt.Router("A: N"), mt.Target("DAY auto")), "date"},
		"generated numbers": {
			mt.Chain(mt.Rank(model.Rank{By: "N", Count: 1}), mt.Sequence(model.Sequence{}),
				mt.Target("RANKINDEX auto, NEXTVAL auto").From("RNK", "SEQ")), "integer bigint",
		},
		"a transformer": {mt.Chain(mt.Transformer(model.Transformer{
			StageVariables: mt.Ports("Ends auto = LastRowInGroup(in.N)",
				"Sum auto = IF Ends THEN 0 ELSE Sum + in.PRICE"),
			Loop:    &model.Loop{While: "Ends", Variables: mt.Ports("Letter auto = in.NAME[@ITERATION, 1]")},
			Outputs: mt.Out("", "O auto = Sum"),
		})), "bigint decimal string decimal"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, inferred(t, mt.New(t, append(mt.Chain(typedSource()), c.nodes...)...).Mapping))
		})
	}
}

func TestHalfTypedFormulaKeepsItsType(t *testing.T) {
	for _, text := range []string{"V +", "PRIC", "SUBST(NAME, 1)", "IIF(N)"} {
		m, err := mt.New(t, typedSource(),
			mt.Expression("V auto := V + PRICE", "O auto = V + 1")).With(catalog.InferTypes)
		require.NoError(t, err)
		node := m.NodeNamed("EXP")
		variable := &node.Ports[len(node.Ports)-2]
		variable.Expr = text
		assert.Equal(t, "decimal decimal", inferred(t, m), text)
		variable.Initial = "0"
		assert.Equal(t, "decimal decimal", inferred(t, m), "%s with an initial value", text)
	}
}
