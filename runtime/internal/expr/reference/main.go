// Reference generates the manual's function pages from the functions' declarations.
// It uses only expr and the two languages.
package main

//go:generate go run . ../../../../docs/reference

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/informatica"
)

// marker ends the handwritten part of a page. Everything after it is generated.
const marker = "<!-- The rest is generated from the functions' declarations: " +
	"go generate ./runtime/internal/expr/reference -->\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference FOLDER")
	}
	pages, err := renderPages(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range pages {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// renderPages returns what each page should hold, by its path.
func renderPages(docs string) (map[string]string, error) {
	pages := map[string]string{}
	for name, generated := range map[string]string{
		"informatica-functions.md": functionPage(informatica.Language),
		"datastage-functions.md":   functionPage(datastage.Language),
		"differences.md": differences("Informatica", informatica.Language) +
			differences("DataStage", datastage.Language),
	} {
		path := filepath.Join(docs, name)
		old, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		written, _, found := strings.Cut(string(old), marker)
		if !found {
			return nil, fmt.Errorf("%q does not have the line %q", path, marker)
		}
		pages[path] = written + marker + generated
	}
	return pages, nil
}

func functionPage(language *expr.Language) string {
	var page strings.Builder
	for _, group := range language.Groups {
		fmt.Fprintf(&page, "\n## %s\n\n| Function | Rule | Examples |\n| --- | --- | --- |\n", group.Title)
		for _, function := range group.Functions {
			var usages, examples []string
			for _, usage := range function.Usage() {
				usages = append(usages, code(usage))
			}
			for _, example := range function.Examples {
				examples = append(examples, code(example.Expr)+" → "+code(example.Want))
			}
			row(&page, strings.Join(usages, "<br>"), rule(function), strings.Join(examples, "<br>"))
		}
	}
	page.WriteString("\n## Constants and variables\n\n| Name | Value |\n| --- | --- |\n")
	for _, constant := range language.Constants {
		row(&page, code(constant.Name), rule(constant))
	}
	return page.String()
}

func rule(function *expr.Function) string {
	if function.Differs != "" || function.Unconfirmed != "" {
		return prose(function.Summary) + " [†](differences.md)"
	}
	return prose(function.Summary)
}

func differences(vendor string, language *expr.Language) string {
	var page strings.Builder
	section := func(title string, note func(*expr.Function) string) {
		var notes []string
		names := map[string][]string{}
		for _, function := range slices.Concat(language.Functions(), language.Constants) {
			if text := note(function); text != "" {
				if names[text] == nil {
					notes = append(notes, text)
				}
				names[text] = append(names[text], code(function.Name))
			}
		}
		if notes != nil {
			fmt.Fprintf(&page, "\n## %s functions %s\n\n| Function | In Mapwright |\n| --- | --- |\n", vendor, title)
		}
		for _, text := range notes {
			row(&page, strings.Join(names[text], ", "), prose(text))
		}
	}
	section("that differ", func(f *expr.Function) string { return f.Differs })
	section("with unconfirmed rules", func(f *expr.Function) string { return f.Unconfirmed })
	return page.String()
}

func row(page *strings.Builder, cells ...string) {
	for _, cell := range cells {
		page.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	page.WriteString("|\n")
}

// code formats text as code. It adds quotes if the text is empty, or starts or ends with a space.
func code(text string) string {
	if text == "" || text != strings.TrimSpace(text) {
		text = `"` + text + `"`
	}
	return "`" + text + "`"
}

// prose escapes the characters that Markdown would take for formatting.
var prose = strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", "&lt;", "$", `\$`).Replace
