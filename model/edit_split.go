package model

import (
	"fmt"
	"strings"

	"mapwright/model/syntax"
)

// SplitFiles has a target write one file for each value of one of its linked pins.
// A new expression node makes the names, so that the user can see how, and change them.
func SplitFiles(target NodeID, pin int, namer NodeID, at Position) Edit {
	return func(m *Mapping) error {
		v := Resolve(m).Vertex(target)
		if err := checkSplit(v, pin); err != nil {
			return err
		}
		feed, column := v.Feeds[pin], v.Port(v.Pins[pin].Port)
		key := Port{Name: "KEY", Role: Input, Type: column.Type, AutoType: column.AutoType}
		if v.Language() == syntax.Informatica {
			key.Default = column.Default
		}
		name := Port{Name: FileNamePort, Role: Output, Expr: fileNameFormula(*v.File(), key)}
		m.Nodes = append(m.Nodes, &Node{ID: namer, Name: m.freeNodeName("EXP_FILE_NAME"), Settings: &Expression{}, Ports: []Port{key, name}})
		return InTurn(
			MoveNodes(map[NodeID]Position{namer: at}),
			Connect(PinID{feed.Vertex.ID, feed.Pin}, PinID{namer, 0}),
			ChangeNode(target, func(n *Node) {
				// A column of data may have the usual name.
				free := freeName(FileNamePort, func(name string) bool { return indexOfPort(n.Ports, name) >= 0 })
				n.Ports = append(n.Ports, Port{Name: free, Role: FileName})
			}),
			Connect(PinID{namer, 1}, PinID{target, len(v.Pins)}))(m)
	}
}

func checkSplit(target *Vertex, pin int) error {
	switch {
	case target == nil || target.Kind() != TargetKind:
		return errNoSuchNode
	case !target.hasPins(pin):
		return errNoSuchPort
	case target.Feeds[pin].Vertex == nil:
		return fmt.Errorf("nothing is linked into %s, so it has no values to name files", target.PinName(pin))
	case target.Feeds[pin].Vertex.StreamRule() == Supplies:
		return fmt.Errorf("%s comes straight from a sequence: pass it through an expression first", target.PinName(pin))
	}
	for v := target.Stream.Vertex; v != nil; v = v.Stream.Vertex {
		if v.Kind() == TransactionControlKind {
			return fmt.Errorf("after %s each transaction goes to one file, whatever its rows' values: add a FileName column, and link a name into it", v.Name)
		}
	}
	return nil
}

// fileNameFormula starts each name as the target's own does, so that no value gives a hidden or reserved name, or a stranger's.
func fileNameFormula(file File, key Port) string {
	value := key.Name
	switch key.Type.Base {
	case String:
		value = "REG_REPLACE(" + value + `, '[^\pL\pM\pN -]', '_')`
	case Date:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD')"
	case Time:
		value = "TO_CHAR(" + value + ", 'HH24-MI-SS')"
	case Datetime:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD_HH24-MI-SS')"
	}
	stem, extension := file.stemAndExtension()
	start := strings.TrimSuffix(formulaOfPath(stem), "'") + "_'"
	return strings.TrimSuffix(start+" || "+value+" || "+formulaOfPath(extension), " || ''")
}

// formulaOfPath returns an expression for part of a path, which may have parameters. It ends with a literal.
func formulaOfPath(path string) string {
	quoted := "'" + strings.ReplaceAll(path, "'", "' || CHR(39) || '") + "'"
	return strings.TrimPrefix(parameterInPath.ReplaceAllString(quoted, "' || $$$$${1}${2} || '"), "'' || ")
}
