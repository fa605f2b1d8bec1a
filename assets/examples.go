package assets

import (
	"embed"

	"mapwright/model"
)

//go:embed examples/*.json
var examples embed.FS

// Example is a mapping that has its own sample rows, and so previews and runs anywhere.
type Example struct {
	Title, Gist string
	Mapping     *model.Mapping
}

// Examples returns the examples, from the simplest.
func Examples() []Example {
	return []Example{
		{"Split text", "SUBSTR and INSTR take phone numbers and email addresses apart.", example("split_text")},
		{"One file for each state", "A sorter, variables that remember the previous row, and a transaction control.",
			example("file_per_state")},
		{"Rows to columns", "Variables, a filter and a normalizer turn six rows into a workbook of two.",
			example("rows_to_columns")},
		{"Reverse words", "Two DataStage transformers, with a loop, stage variables and LastRowInGroup.",
			example("reverse_words")},
		{"Join with totals", "A joiner prices each order, and an aggregator adds up each category.",
			example("join_totals")},
		{"Share of the group", "A stream splits, and each row meets its group's total again in a joiner.",
			example("group_share")},
		{"Changing dimension", "A lookup, a router and a sequence find changed rows, and give new ones keys.",
			example("changing_dimension")},
	}
}

// example panics on a file that is missing or malformed, which no build that passes its tests has.
func example(name string) *model.Mapping {
	data, err := examples.ReadFile("examples/" + name + ".json")
	if err != nil {
		panic(err)
	}
	m, err := model.Decode(data)
	if err != nil {
		panic(err)
	}
	return m
}
