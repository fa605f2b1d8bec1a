// Package assets holds the icons and examples that are built into the program, beside the JSON Schema of a mapping.
package assets

import "embed"

//go:embed icons/*.svg
var icons embed.FS

// Icon returns an SVG, or nil if there is none of that name. "app" is the application's icon, in colour.
// Each kind of node has a glyph under its name, made only of fills so that a theme can recolour it.
func Icon(name string) []byte {
	svg, err := icons.ReadFile("icons/" + name + ".svg")
	if err != nil {
		return nil
	}
	return svg
}
