package model

import (
	"fmt"
	"path/filepath"
	"strings"
)

// SplitFiles has a target write one file for each value of one of its linked pins.
// A new expression node makes the names, so that the user can see how, and change them.
func SplitFiles(target NodeID, pin int, namer NodeID, at Position) Edit {
	return func(m *Mapping) error {
		v := Resolve(m).Vertex(target)
		switch {
		case v == nil || v.Kind() != TargetKind:
			return errNoSuchNode
		case !v.hasPins(pin):
			return errNoSuchPort
		case v.Feeds[pin].Vertex == nil:
			return fmt.Errorf("nothing is linked into %s, so it has no values to name files", v.PinName(pin))
		}
		feed := v.Feeds[pin]
		key := Port{Name: "KEY", Role: Input, Type: feed.Type().WithoutLength(), AutoType: true}
		name := Port{Name: FileNamePort, Role: Output, Expr: fileNameFormula(v.Node, key)}
		m.Nodes = append(m.Nodes, &Node{ID: namer, Name: m.freeNodeName("EXP_FILE_NAME"), Settings: &Expression{}, Ports: []Port{key, name}})
		return InTurn(
			MoveNodes(map[NodeID]Position{namer: at}),
			Connect(PinID{feed.Vertex.ID, feed.Pin}, PinID{namer, 0}),
			ChangeNode(target, AddFileNamePort),
			ConnectNew(namer, []int{1}, target))(m)
	}
}

// fileNameFormula starts each name as the target's own does, so that no value gives a hidden or reserved name, or a stranger's.
func fileNameFormula(target *Node, key Port) string {
	stem, extension, dotted := strings.Cut(filepath.Base(target.File().Path), ".")
	if stem == "" || strings.ContainsAny(stem, `'$#`) {
		stem = strings.ToLower(TargetKind.Prefix)
	}
	if !dotted || strings.ContainsAny(extension, `'$#`) {
		extension = "csv"
	}
	value := key.Name
	switch key.Type.Base {
	case String:
		value = `REPLACECHR(1, ` + value + `, '/\:*?"<>|', '_')`
	case Date:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD')"
	case Time:
		value = "TO_CHAR(" + value + ", 'HH24-MI-SS')"
	case Datetime:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD_HH24-MI-SS')"
	}
	return fmt.Sprintf("'%s_' || %s || '.%s'", stem, value, extension)
}
