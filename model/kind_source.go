package model

import (
	"slices"

	"mapwright/model/syntax"
)

// SourceKind declares [Source].
var SourceKind = &Kind{
	Name: "source", Title: "Source", Prefix: "SRC", Color: 0x27804f,
	OtherNames: []string{"Source Qualifier", "SQ", "Sequential File", "Flat File", "CSV", "Read"},
	Summary:    "Reads rows from a file, a database, or sample rows that you type.",
	Stream:     Originates, Dialect: syntax.Informatica,
	Ports: PortRules{{Output, []Field{FieldColumn, FieldFormat, FieldWidth, FieldOffset, FieldImpliedScale}}, {Role: FileName}},
	codec: codecFor[Source](), blank: func() Settings { return &Source{} },
}

// Source reads rows into a mapping.
type Source struct {
	// Aliases are other names by which the command line finds it.
	Aliases []string `json:"aliases,omitempty"`
	File    File     `json:"file,omitzero"`
	// Database, unless it is nil, takes the place of the file.
	Database *Database `json:"database,omitzero"`
	// Rows are sample rows: the preview prefers them, and a run uses them only if no file or database is meant.
	// Edits replace them whole, so copies of a node can share them.
	Rows []Row `json:"rows,omitzero"`
}

// Kind implements [Settings].
func (*Source) Kind() *Kind { return SourceKind }

func (s *Source) clone() Settings {
	return &Source{slices.Clone(s.Aliases), s.File, s.Database.clone(), s.Rows}
}

// NeedsData reports whether the source stands for a file or a database that is nowhere yet.
func (s *Source) NeedsData() bool {
	return s.File.NeedsData() || s.Database != nil && s.Database.NeedsData()
}

func (s *Source) aliases() []string { return s.Aliases }

func (s *Source) file() *File { return &s.File }

func (s *Source) database() **Database { return &s.Database }

func (s *Source) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	if s.Database != nil {
		s.Database.declareSource(o)
	} else {
		s.File.declare(o)
	}
	s.declareFileNames(o)
	switch {
	case s.File.Path == "" && !s.File.NeedsData() && s.Rows == nil && s.Database == nil:
		o.fail(At(FieldFile), "choose a file, or type some sample rows")
	case len(o.Ports) == 0 && s.Database != nil && s.Database.Table == "" && s.Database.Query == "": // Choosing one fills them in.
	case len(o.Ports) == 0:
		o.fail(Place{}, "it has no ports: add one for each column to read")
	}
}

// declareFileNames turns the pins of filename ports around, since on a source they give the name rather than take it.
func (s *Source) declareFileNames(o *Outline) {
	columns := len(o.Ports)
	for i, port := range o.Ports {
		if port.Role != FileName {
			continue
		}
		o.Pins[i].In, o.Pins[i].Out = false, true
		switch place := (PortID{Index: i}).At(FieldRole); {
		case s.Database != nil:
			o.fail(place, "a table has no file to name")
		case port.Type.Base != String:
			o.fail(place, "the port that has the file's name must be a string")
		}
		if columns--; columns == 0 {
			o.fail(Place{}, "it has no column to read")
		}
	}
}
