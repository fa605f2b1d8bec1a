package exchange_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model/exchange"
)

func TestEqualFindingsAreMergedAndTheWorstComesFirst(t *testing.T) {
	var findings exchange.Findings
	findings.Add(exchange.Ready, "", "it was renamed")
	for _, subject := range []string{"A", "B", "A"} {
		findings.Add(exchange.NeedsData, subject, "it needs a file")
	}
	assert.Equal(t, []exchange.Finding{
		{Status: exchange.NeedsData, Subjects: []string{"A", "B"}, Text: "it needs a file"}, {Text: "it was renamed"},
	}, findings.List())
}

func TestALongListOfNamesIsShortened(t *testing.T) {
	assert.Equal(t, "a, b, c, d, e, f and g", exchange.ListNames(strings.Fields("a b c d e f g")))
	assert.Equal(t, "a, b, c, d, e, f and 2 more", exchange.ListNames(strings.Fields("a b c d e f g h")))
}
