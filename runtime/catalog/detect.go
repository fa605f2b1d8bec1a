package catalog

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
)

// Detected is how a source reads a file, whether its settings say so or its reader finds that out.
type Detected = connect.Detected

// Detect returns how a source reads its [FirstFile]. It reads only the start of that file.
func Detect(m *model.Mapping, source model.NodeID, options job.Options) (Detected, error) {
	path, err := FirstFile(m, source, options)
	if err != nil {
		return Detected{}, err
	}
	node := m.Node(source)
	columns := slices.DeleteFunc(slices.Clone(node.Ports), func(p model.Port) bool { return p.Role == model.FileName })
	return plan.Safely(func() (Detected, error) {
		return formats.Detect(path, *node.File(), connect.FieldsOfPorts(columns))
	})
}
