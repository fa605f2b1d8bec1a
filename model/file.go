package model

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// File says where a source or target keeps its rows, and how they are written there.
// Every field's zero value is its default.
type File struct {
	// Path is relative to the mapping's folder. A source's may be a glob.
	Path string `json:"path,omitzero"`
	// Indirect says that a source's Path is a list of the files to read.
	Indirect bool `json:"indirect,omitzero"`
	// Needs says why there is no Path yet. It means nothing once there is one.
	Needs  string     `json:"needs,omitzero"`
	Format FileFormat `json:"format,omitzero"`
	// Delimiter is found from the header when it is empty.
	Delimiter string `json:"delimiter,omitzero"`
	// Quote is the character around a field that holds a delimiter, or [NoQuote]. Empty means a double quote.
	Quote   string  `json:"quote,omitzero"`
	Quoting Quoting `json:"quoting,omitzero"`
	// Escape makes plain text of a delimiter, a quote, a line break or itself.
	Escape string `json:"escape,omitzero"`
	Header Header `json:"header,omitzero"`
	// HeaderPrefix stands before the header's first name.
	HeaderPrefix string `json:"header_prefix,omitzero"`
	// Ragged has a source take rows with too few or too many fields.
	Ragged bool `json:"ragged,omitzero"`
	// Trim drops the spaces that end a delimited source's text, and KeepPadding keeps a fixed-width one's.
	Trim        bool `json:"trim,omitzero"`
	KeepPadding bool `json:"keep_padding,omitzero"`
	// Skip is the number of lines to pass over before the header or the first row.
	Skip int `json:"skip,omitzero"`
	// Footer is the number of lines to pass over at the end. If it is nil, a last line of totals is an error.
	Footer *int `json:"footer,omitzero"`
	// Widths is the unit of a fixed-width file's widths and offsets.
	Widths WidthUnit `json:"widths,omitzero"`
	Bind   Binding   `json:"bind,omitzero"`
	// Encoding is a name such as windows-1252. Empty means UTF-8.
	Encoding string `json:"encoding,omitzero"`
	// Null is the text that stands for NULL.
	Null string `json:"null,omitzero"`
	// NullCharacter starts a fixed-width field that is NULL, or with RepeatNull fills it.
	NullCharacter    string `json:"null_character,omitzero"`
	RepeatNull       bool   `json:"repeat_null,omitzero"`
	DecimalSeparator string `json:"decimal_separator,omitzero"`
	// ThousandsSeparator is the mark between a number's groups of digits.
	ThousandsSeparator string `json:"thousands_separator,omitzero"`
	Sheet              string `json:"sheet,omitzero"`
	// Merged is what a workbook source does with a number that is merged over several rows.
	Merged MergedNumbers `json:"merged,omitzero"`
	// Newline ends each written line. Empty means "\n". A source heeds only [NoNewline].
	Newline string `json:"newline,omitzero"`
	Append  bool   `json:"append,omitzero"`
	// ForTable is set on a file that a run was given in place of a database. It is never saved.
	ForTable bool `json:"-"`
	// IsLaterPart is set while a target continues a file that another target of the run began. It is never saved.
	IsLaterPart bool `json:"-"`
}

// NoNewline is the Newline of a fixed-width file whose records follow each other with nothing between them.
const NoNewline = "none"

// OnlyEncoding ends the Encoding of a source in which a byte order mark is text like any other.
const OnlyEncoding = " only"

// MisreadMark is a UTF-8 byte order mark read as Latin-1, which PowerCenter takes for part of a first column's name.
const MisreadMark = "ï»¿"

// NoQuote is the Quote of a file in which quotes are plain text.
const NoQuote = "none"

// Quoting is which values a delimited target puts in quotes.
type Quoting uint8

// The ways to quote. QuoteText quotes every string, and other values where they need it.
const (
	QuoteAsNeeded Quoting = iota
	QuoteText
)

var quotingNames = []string{"needed", "text"}

// MarshalText implements [encoding.TextMarshaler].
func (q Quoting) MarshalText() ([]byte, error) { return []byte(quotingNames[q]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (q *Quoting) UnmarshalText(text []byte) error { return parseEnum(q, quotingNames, text) }

// WidthUnit is what the widths of a fixed-width file count.
type WidthUnit uint8

// The units. UnstatedWidths count characters, but a source stops at lines that are plainly padded to bytes.
const (
	UnstatedWidths WidthUnit = iota
	WidthsInCharacters
	WidthsInBytes
)

var widthUnitNames = []string{"", "characters", "bytes"}

// MarshalText implements [encoding.TextMarshaler].
func (u WidthUnit) MarshalText() ([]byte, error) { return []byte(widthUnitNames[u]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (u *WidthUnit) UnmarshalText(text []byte) error { return parseEnum(u, widthUnitNames, text) }

// FileFormat is the layout of a data file.
type FileFormat uint8

// The formats. ByExtension leaves the choice to the file's name.
const (
	ByExtension FileFormat = iota
	Delimited
	Fixed
	Workbook
	JSON
	JSONLines
	Parquet
)

var fileFormatNames = []string{"", "delimited", "fixed", "xlsx", "json", "jsonl", "parquet"}

var formatsByExtension = map[string]FileFormat{
	".xlsx": Workbook, ".xlsm": Workbook, ".json": JSON, ".jsonl": JSONLines, ".ndjson": JSONLines, ".parquet": Parquet,
}

func (f FileFormat) String() string { return fileFormatNames[f] }

// MarshalText implements [encoding.TextMarshaler].
func (f FileFormat) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *FileFormat) UnmarshalText(text []byte) error { return parseEnum(f, fileFormatNames, text) }

// EffectiveFormat returns the format that is set, or else the one that the path's extension implies.
func (f File) EffectiveFormat() FileFormat {
	return cmp.Or(f.Format, formatsByExtension[f.Extension()], Delimited)
}

const gzipExtension = ".gz"

// IsGzipped reports whether the path ends in .gz.
func (f File) IsGzipped() bool { return strings.EqualFold(filepath.Ext(f.Path), gzipExtension) }

// Extension returns the path's extension in lower case, with its dot. That of a gzipped file is the one before .gz.
func (f File) Extension() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(f.Path), gzipExtension))
}

// Binding is how a source's ports find their columns.
type Binding uint8

// The bindings. A file with no header always binds by position.
const (
	BindByName Binding = iota
	BindByPosition
)

var bindingNames = []string{"name", "position"}

func (b Binding) String() string { return bindingNames[b] }

// MarshalText implements [encoding.TextMarshaler].
func (b Binding) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Binding) UnmarshalText(text []byte) error { return parseEnum(b, bindingNames, text) }

// Header says whether a file's first line names its columns.
// It is true or false in JSON, and a type of its own so that its zero value is the default.
type Header uint8

// The two settings of Header.
const (
	WithHeader Header = iota
	NoHeader
)

// MarshalJSON writes the setting as a boolean.
func (h Header) MarshalJSON() ([]byte, error) { return strconv.AppendBool(nil, h == WithHeader), nil }

// UnmarshalJSON reads the setting from a boolean.
func (h *Header) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "true":
		*h = WithHeader
	case "false":
		*h = NoHeader
	default:
		return fmt.Errorf("%s is not true or false", data)
	}
	return nil
}

// stemAndExtension cuts the file's name before its extension, which includes any .gz.
func (f File) stemAndExtension() (stem, extension string) {
	_, name := filepath.Split(f.Path)
	stem = name
	if f.IsGzipped() {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	return stem, name[len(stem):]
}
