package runtime_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"mapwright/model"
	"mapwright/runtime"
)

func Example() {
	mapping, err := model.Decode([]byte(`{
	  "version": 1,
	  "name": "area_codes",
	  "nodes": [
	    {"name": "PHONES", "kind": "source", "rows": [["209-555-1234"], ["415-555-0000"]], "ports": [{"name": "PHONE"}]},
	    {"name": "SPLIT", "kind": "expression", "ports": [
	      {"name": "PHONE"},
	      {"name": "AREA", "role": "output", "expr": "SUBSTR(PHONE, 1, 3)"}
	    ]},
	    {"name": "CODES", "kind": "target", "file": {"path": "codes.csv"}, "ports": [{"name": "AREA"}]}
	  ],
	  "links": [{"from": "PHONES.PHONE", "to": "SPLIT.PHONE"}, {"from": "SPLIT.AREA", "to": "CODES.AREA"}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "area-codes")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	report, err := runtime.Run(context.Background(), mapping, runtime.RunOptions{Options: runtime.Options{OutDir: dir}})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, file := range report.Files {
		content, _ := os.ReadFile(file.Path)
		fmt.Printf("%s has %d rows:\n%s", filepath.Base(file.Path), file.Rows, content)
	}
	// Output:
	// codes.csv has 2 rows:
	// AREA
	// 209
	// 415
}

func ExamplePreview() {
	const path = "testdata/scenarios/phone-parts/mapping.json"
	mapping, err := model.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	// The path tells where the mapping's relative paths start.
	options := runtime.PreviewOptions{Options: runtime.Options{Path: path}, Sample: 2}
	nodes, err := runtime.Preview(context.Background(), mapping, options)
	if err != nil {
		log.Fatal(err)
	}
	split := nodes[mapping.NodeNamed("SPLIT").ID]
	table := split.Outputs[0]
	for row := range table.Len() {
		fmt.Println(table.Cell(row, 0).Text, "is in area", table.Cell(row, 1).Text)
	}
	fmt.Println("There are more rows:", split.Partial)
	// Output:
	// 209-555-1234 is in area 209
	// 714-555-5678 is in area 714
	// There are more rows: true
}

func ExampleTracing_Explain() {
	const path = "testdata/scenarios/phone-parts/mapping.json"
	mapping, err := model.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	tracing, err := runtime.Trace(ctx, mapping, runtime.PreviewOptions{Options: runtime.Options{Path: path}})
	if err != nil {
		log.Fatal(err)
	}
	target := tracing.Nodes[mapping.NodeNamed("TGT").ID].Outputs[0]
	explanation, err := tracing.Explain(ctx, target.Spot(0, 1))
	if err != nil {
		log.Fatal(err)
	}
	for _, hop := range explanation.Trail {
		fmt.Printf("%s: %s is %s\n", hop.Row, hop.Column().Name, hop.Cell().Text)
		for _, evaluation := range hop.Evaluations {
			fmt.Println("  from", evaluation.Text)
		}
	}
	// Output:
	// TGT row 1: AREA_CODE is 209
	// SPLIT row 1: OUT_AREA_CODE is 209
	//   from SUBSTR(PHONE_NUMBER, 1, 3)
}

func ExampleRunTest() {
	mapping, err := model.Open("testdata/scenarios/phone-parts/mapping.json")
	if err != nil {
		log.Fatal(err)
	}
	result := runtime.RunTest(context.Background(), mapping, model.Test{
		Sources: map[string][]model.Row{"SRC": {{new("209 5551234")}}},
		Expect:  map[string][]model.Row{"TGT": {{new("209 5551234"), new("209"), new("555-1234")}}},
	})
	if result.Err != nil {
		log.Fatal(result.Err)
	}
	for _, difference := range result.Differences {
		fmt.Println(difference)
	}
	// Output:
	// TGT, row 1, MAIN_LINE: expected "555-1234", got "5551234"
}
