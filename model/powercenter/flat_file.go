package powercenter

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// flatFile gives a source or target node the settings of an instance's flat file.
type flatFile struct {
	*instance
	node *model.Node
	// columns has the file's field for each of the node's ports.
	columns []*element
}

// fileSettings are a session's names for the settings of one kind of reader or writer.
type fileSettings struct{ directory, name, listed, command, defaultDirectory, extension string }

var (
	sourceFile = fileSettings{
		"Source file directory", "Source filename", "Source filetype", "Input Type", "$PMSourceFileDir", ".dat",
	}
	lookupFile = fileSettings{
		"Lookup source file directory", "Lookup source filename", "Lookup source filetype", "Input Type",
		"$PMLookupFileDir", ".dat",
	}
	targetFile = fileSettings{"Output file directory", "Output filename", "", "Output Type", "$PMTargetFileDir", ".out"}
)

// textFormatSettings say how a file formats its values. Exports have them on tables too, where they mean nothing.
var textFormatSettings = []string{"Datetime Format", "Decimal Separator", "Thousand Separator"}

// read makes a source read the file.
func (f flatFile) read(names fileSettings, stem string) {
	s, file, flat := f.settings, f.node.File(), f.settings.child("FLATFILE")
	f.setLayout()
	// PowerCenter reads a byte order mark in a single-byte code page as three characters, and the rest in that page
	// too.
	page := strings.ToLower(file.Encoding)
	if strings.HasPrefix(page, "windows-") || strings.HasPrefix(page, "iso-8859-") {
		file.Encoding += model.OnlyEncoding
	}
	file.Skip, file.Ragged = flat.number("SKIPROWS"), true
	file.Indirect = s.has(names.listed, "indirect")
	if file.Format == model.Delimited {
		file.Trim = flat.yes("STRIPTRAILINGBLANKS")
		file.Escape = unescape(flat.get("ESCAPE_CHARACTER"))
		file.MergeDelimiters = flat.yes("CONSECDELIMITERSASONE")
		if file.Escape != "" && flat.yes("KEEPESCAPECHAR") {
			f.needsWork(f.node.Name, "PowerCenter kept the escape character in the data, but here it is removed")
		}
	} else {
		file.KeepPadding = !flat.yes("STRIPTRAILINGBLANKS")
		if !flat.yes("LINESEQUENTIAL") && flat.number("PADBYTES") == 0 {
			file.Newline = model.NoNewline
		}
	}
	for index, field := range f.columns {
		port := &f.node.Ports[index]
		switch {
		case field.name() == "CurrentlyProcessedFileName" &&
			(s.yes(fileNamePortSetting) || field.number("FIELDPROPERTY")&fileNameProperty != 0):
			// The path here may be longer than it was on the server.
			*port = model.Port{Name: port.Name, Role: model.FileName}
		case file.Format == model.Fixed && field.get("PHYSICALOFFSET") != "":
			port.Width = cmp.Or(field.number("PHYSICALLENGTH"), port.Width)
			port.Offset = new(field.number("PHYSICALOFFSET"))
		}
	}
	s.skip(fileNamePortSetting, "Command Type")
	if s.has(names.command, "command") {
		s.skip(names.directory, names.name)
		f.readCommand()
		return
	}
	s.skip("Command")
	if s.get(names.name) == "" {
		f.needsData(f.node.Name, "no session names its file, so the name is a guess: choose the file")
	}
	file.Path = f.path(names, stem)
}

const (
	fileNamePortSetting = "Add Currently Processed Flat File Name Port"
	fileNameProperty    = 4096
)

func (c *converter) needsFile(node *model.Node, why string) {
	node.File().Needs = why
	c.needsData(node.Name, "%s: give it a file, or sample rows for a preview", why)
}

// setLayout sets what reading and writing a flat file have in common.
func (f flatFile) setLayout() {
	s, file, flat := f.settings, f.node.File(), f.settings.child("FLATFILE")
	*file = model.File{
		Format: model.Delimited, Header: model.NoHeader, Encoding: f.encoding(f.node.Name, flat.get("CODEPAGE")),
	}
	if flat.get("DELIMITED") == "NO" {
		file.Format = model.Fixed
		if multiBytePage().MatchString(file.Encoding) {
			file.Widths = model.WidthsInBytes
		}
		file.NullCharacter = nullCharacter(flat)
		file.RepeatNull = flat.yes("REPEATABLE") && file.NullCharacter != ""
	} else {
		f.setDelimiters(flat)
	}
	if s.get("Decimal Separator") == "," {
		file.DecimalSeparator = ","
	}
	if mark := s.get("Thousand Separator"); mark == "," || mark == "." {
		file.ThousandsSeparator = mark
	}
	format := s.get("Datetime Format")
	for index, field := range f.columns {
		port := &f.node.Ports[index]
		width := field.number("PRECISION")
		if port.Type.Base == model.Datetime {
			port.Format, width = dateFormat(cmp.Or(strings.TrimSpace(field.get("PICTURETEXT")), format))
		}
		if port.Type.Base.IsNumber() && strings.TrimSpace(field.get("PICTURETEXT")) != "" {
			f.needsWork(f.node.Name+"."+port.Name,
				"the field's own number format is not imported, so the file's separators apply")
		}
		if file.Format == model.Fixed {
			port.Width = width
		}
	}
}

func (f flatFile) setDelimiters(flat *element) {
	file := f.node.File()
	file.Delimiter = cmp.Or(unescape(flat.get("DELIMITERS")), ",")
	first, size := utf8.DecodeRuneInString(file.Delimiter)
	if size < len(file.Delimiter) && !flat.yes("MULTIDELIMITERSASAND") {
		// Any one of the characters ends a field, and the first is the one that is written.
		file.AnyDelimiter = f.node.Kind() == model.SourceKind && strings.Trim(file.Delimiter, string(first)) != ""
		if !file.AnyDelimiter {
			file.Delimiter = string(first)
		}
	}
	switch strings.ToUpper(flat.get("QUOTE_CHARACTER")) {
	case "DOUBLE":
	case "SINGLE":
		file.Quote = "'"
	default:
		file.Quote = model.NoQuote
	}
	if end := flat.number("ROWDELIMITER"); end != 0 && end != '\n' && end != '\r' {
		f.needsWork(f.node.Name,
			"in PowerCenter its rows ended with the character %d, but here they end with a line break", end)
	}
}

func nullCharacter(flat *element) string {
	text := flat.get("NULL_CHARACTER")
	code, err := strconv.ParseUint(text, 10, 8)
	if err == nil && strings.EqualFold(flat.get("NULLCHARTYPE"), "BINARY") {
		return string(rune(code))
	}
	return unescape(text)
}

var octal = lazyregexp.New(`\\[0-3][0-7][0-7]|\\t|\\\\`)

// unescape reads the characters that an export writes in octal, as \011 for a tab.
func unescape(text string) string {
	return octal().ReplaceAllStringFunc(text, func(escape string) string {
		r, _, _, _ := strconv.UnquoteChar(escape, 0)
		return string(r)
	})
}

var formatPrefix = lazyregexp.New(`^[A-Za-z]\s+(\d{1,4})\s+`)

// dateFormat takes apart a setting such as "A  19 mm/dd/yyyy hh24:mi:ss".
func dateFormat(setting string) (format string, width int) {
	if parts := formatPrefix().FindStringSubmatch(setting); parts != nil {
		width, _ = strconv.Atoi(parts[1])
		return setting[len(parts[0]):], width
	}
	if setting == "" {
		return defaultDateFormat, len("12/31/2000 23:59:59.000000")
	}
	return setting, len(setting)
}
