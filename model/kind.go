package model

import "mapwright/model/syntax"

// Kind declares one kind of node. Checking, renaming, the palette and the inspector all work from it.
type Kind struct {
	// Name is the kind in the mapping file.
	Name    string
	Title   string
	Summary string
	// Prefix starts the name of a new node, as both vendors' naming habits have it.
	Prefix string
	// OtherNames are what PowerCenter, DataStage and SQL call the kind, or the nearest thing to it.
	OtherNames []string
	// Color is the kind's color as 0xRRGGBB, or 0 for the window's default. It must be dark enough for a white title,
	// and light enough for a dark canvas. Red and amber are reserved for problems.
	Color   uint32
	Stream  StreamRule
	Dialect syntax.Dialect
	// Ports are the rules for [Node.Ports].
	Ports PortRules
	// SideGroup is the group of the ports that take a second stream, in a kind that has one.
	SideGroup PortGroup

	codec settingsCodec
	// blank returns the settings of a node fresh from the palette.
	blank func() Settings
}

// StreamRule says what a kind of node does to the stream of rows that it is linked into.
type StreamRule uint8

// The rules.
const (
	// Originates has no input: it starts a stream from outside data.
	Originates StreamRule = iota
	// AddsColumns leaves the rows as they are, so its outputs stay in the stream of its inputs.
	AddsColumns
	// ChangesRows starts a new stream at each of its outputs.
	ChangesRows
	// Ends has no output.
	Ends
	// Supplies has neither input nor rows of its own: it adds columns to each stream that it is linked into.
	Supplies
)

// Settings is what a node holds besides its ports. Each kind has its own type.
type Settings interface {
	Kind() *Kind
	// clone returns a copy that shares nothing that an edit may change in place.
	clone() Settings
	// declare tells o the node's pins and expressions, and what is wrong with its settings.
	declare(o *Outline)
}

type (
	// withDropReason drops rows for a reason other than a condition. See [Node.DropReason].
	withDropReason interface{ dropReason() string }
	// withSampleCaveat gives other rows for a sample, and not just fewer. See [Node.SampleCaveat].
	withSampleCaveat interface{ sampleCaveat() string }
)

// AllKinds lists every kind that a mapping may have.
func AllKinds() []*Kind { return append(Kinds(), PlaceholderKind) }

// Kinds lists the kinds of node that a user can add, in the palette's order.
func Kinds() []*Kind {
	return []*Kind{
		SourceKind, TargetKind, ExpressionKind, FilterKind, RouterKind, SorterKind, AggregatorKind, RankKind,
		JoinerKind, LookupKind, UnionKind, NormalizerKind, SequenceKind, UpdateStrategyKind, TransactionControlKind, TransformerKind,
	}
}

// passingPorts are the rules of a kind that hands its input on without computing anything.
var passingPorts = PortRules{{Through, []Field{FieldDefault}}, {Input, []Field{FieldDefault}}}
