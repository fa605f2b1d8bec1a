package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// TestImportedCommonPatterns runs what real mappings do, and tidy ones would not.
func TestImportedCommonPatterns(t *testing.T) {
	into := func(node string) string { return pcLinks("SQ_SALES", node, "SHOP AMOUNT") }
	computing := func(expression string, more ...string) string {
		return salesTo("V", append(more, into("E"), pcWrite("E", "OUT", "V"),
			pcStep("E", "Expression", pcThrough(saleFields), pcOutput("V", expression)))...)
	}
	router := func(condition string) string {
		return into("R") + pcStep("R", "Router", pc("GROUP", "G", `TYPE ="OUTPUT" `+pcExpression(condition)),
			pc("GROUP", "DEFAULT1", `TYPE ="OUTPUT/DEFAULT"`),
			pcPorts("INPUT", saleFields), pcPorts("OUTPUT", "SHOP1", `GROUP ="G" REF_FIELD ="SHOP"`))
	}
	for name, c := range map[string]struct{ objects, want string }{
		"a number as a condition": {
			computing("iif(AMOUNT = 7 and 30, 'y') -- it's so\r\n|| '--'"), "--\n--\ny--\n--\n--\n",
		},
		"DECODE of TRUE": {computing("Decode(TRUE, SHOP != 'b' AND SHOP <> 'a', 'big', 'small')"),
			"small\nsmall\nbig\nsmall\nsmall\n"},
		"an empty expression": {computing(""), "\n\n\n\n\n"},
		"a lookup that nothing uses": {computing("SHOP",
			pcStep("L", "Lookup Procedure", pcPorts("LOOKUP/OUTPUT", "K"), pcSet("Lookup table name=T"))),
			"b\na\nB\na\nb\n"},
		"a router group with no condition": {
			salesTo("SHOP", router(""), pcWrite("R", "OUT", "SHOP1>SHOP")), "b\na\nB\na\nb\n",
		},
		"a sequence straight into a routed target": {
			salesTo("N number, SHOP", router("SHOP = 'a'"), pcWrite("R", "OUT", "SHOP1>SHOP"),
				pcInto("Q", "OUT", "NEXTVAL>N"), pcStep("Q", "Sequence",
					pcSet("Start Value=0", "Current Value=41", "End Value=9223372036854775807"))), "41,a\n42,a\n"},
		"branches that meet in a rank": {
			salesTo("SHOP, V", into("E"), into("R"), pcLinks("E", "R", "V"), pcWrite("R", "OUT", "SHOP V"),
				pcStep("E", "Expression", pcThrough(saleFields), pcOutput("V", "UPPER(SHOP)")),
				pcStep("R", "Rank", pcThrough("SHOP"), pcThrough("V", `EXPRESSIONTYPE ="GROUPBY"`),
					pcThrough("AMOUNT decimal", `EXPRESSIONTYPE ="RANKPORT"`))), "a,A\nb,B\n"},
		"a distinct sorter with no key": {salesTo("SHOP", pcLinks("SQ_SALES", "S", "SHOP"), pcWrite("S", "OUT", "SHOP"),
			pcStep("S", "Sorter", pcThrough("SHOP"), pcSet("Distinct=YES", "Case Sensitive=YES"))), "B\na\nb\n"},
		"quoted text and a number wider than its field": {
			pcSource("SALES", "Flat File", saleFields, pcCommas) +
				pcTarget("SHOP, N number 1 0", `<FLATFILE DELIMITERS ="," QUOTE_CHARACTER ="DOUBLE"/>`) +
				pcMapping(pcRead("SALES", saleFields), pcWrite("SQ_SALES", "OUT", "SHOP AMOUNT>N")),
			"\"b\",10\n\"a\",3\n\"B\",7\n\"a\",\n\"b\",1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want,
				runImported(t, importObjects(t, c.objects), map[string]string{"sales.dat": saleRows})["out.out"])
		})
	}
}
