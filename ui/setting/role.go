package setting

import "mapwright/model"

var roleLabels = map[model.Role]string{
	model.Through: "Input and output", model.Input: "Input", model.Output: "Output",
	model.Variable: "Variable", model.FileName: "Names the file",
}

// RoleLabel names the role of a port.
func RoleLabel(role model.Role) string { return roleLabels[role] }
