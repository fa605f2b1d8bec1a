package inspector

import (
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/ui/form"
)

// otherFormats adds the field for the further date formats of a source's port, with one on each line.
func otherFormats(f *nodeForm, rules model.PortRules, id model.PortID) {
	f.When(func(n *model.Node) bool {
		port := n.Port(id)
		allowed, _ := rules.Fields(*port)
		return slices.Contains(allowed, model.FieldOtherFormats) && port.Type.Base.IsTemporal() ||
			len(port.OtherFormats) > 0
	}, func(f *nodeForm) {
		style := form.Style{
			Label: "Other date formats", Placeholder: "for mixed spellings, one on each line",
			Lines: 2, Place: id.At(model.FieldOtherFormats),
		}
		f.Parsed(style, func(n *model.Node) string { return strings.Join(n.Port(id).OtherFormats, "\n") },
			func(text string) (func(*model.Node), error) {
				var formats []string
				for line := range strings.Lines(text) {
					if format := strings.TrimSpace(line); format != "" {
						formats = append(formats, format)
					}
				}
				return func(n *model.Node) { n.Port(id).OtherFormats = formats }, nil
			})
	})
}
