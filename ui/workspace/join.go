package workspace

import "mapwright/runtime/preview"

// JoinPart is a part of a joiner's Venn diagram.
type JoinPart uint8

// The parts. WholeJoin stands for none, and so for the rows that the joiner keeps.
const (
	WholeJoin JoinPart = iota
	MasterOnly
	Matches
	DetailOnly
)

// JoinState is what the preview knows of the selected joiner. Join is nil until it is known, or if Err says why not.
type JoinState struct {
	Join *preview.Join
	Err  error
	// Shown is the part whose rows are in the grid.
	Shown JoinPart
}
