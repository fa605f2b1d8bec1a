package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
)

// comments has the doc comments of a package, by "Type" and by "Type.Field".
type comments map[string]*ast.CommentGroup

func readComments(dir string) (comments, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	found := comments{}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				found.addTypes(group)
			}
		}
	}
	return found, nil
}

func (c comments) addTypes(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		declared := spec.(*ast.TypeSpec)
		c[declared.Name.Name] = cmp.Or(declared.Doc, group.Doc)
		structure, ok := declared.Type.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range structure.Fields.List {
			for _, name := range field.Names {
				c[declared.Name.Name+"."+name.Name] = field.Doc
			}
		}
	}
}

// annotate gives s the description and the markers in the comment of a type or a field.
// It reports whether the comment has the marker "required".
func (c comments) annotate(s *schema, name string) (required bool, err error) {
	comment := c[name]
	if comment == nil {
		return false, nil
	}
	s.Description = description(comment.Text(), name[strings.LastIndex(name, ".")+1:])
	for _, line := range comment.List {
		marker, isMarker := strings.CutPrefix(line.Text, "//schema:")
		if !isMarker {
			continue
		}
		if marker == "required" {
			required = true
		} else if err := applyMarker(s, marker); err != nil {
			return false, fmt.Errorf("%s: %q: %w", name, line.Text, err)
		}
	}
	return required, nil
}

// description turns "Skip is the number of lines." into "The number of lines."
func description(comment, goName string) string {
	paragraph, _, _ := strings.Cut(comment, "\n\n")
	words := strings.Fields(paragraph)
	for _, skipped := range []string{goName, "is", "are"} {
		if len(words) > 1 && words[0] == skipped {
			words = words[1:]
		}
	}
	text := strings.Join(words, " ")
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

func applyMarker(s *schema, marker string) error {
	keyword, value, _ := strings.Cut(marker, " ")
	switch keyword {
	case "default":
		return json.Unmarshal([]byte(value), &s.Default)
	case "minimum":
		return json.Unmarshal([]byte(value), &s.Minimum)
	case "maximum":
		return json.Unmarshal([]byte(value), &s.Maximum)
	case "examples":
		return json.Unmarshal([]byte("["+value+"]"), &s.Examples)
	case "also":
		s.Enum = append(s.Enum, "")
		return json.Unmarshal([]byte(value), &s.Enum[len(s.Enum)-1])
	}
	return errors.New("this marker is not known")
}
