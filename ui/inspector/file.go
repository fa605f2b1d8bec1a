package inspector

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func pathOf(n *model.Node) *string { return &n.File().Path }

func hasHeader(n *model.Node) bool { return n.File().Header == model.WithHeader }

func setHeader(file *model.File, on bool) {
	file.Header = model.NoHeader
	if on {
		file.Header = model.WithHeader
	}
}

// inFormat returns a test of whether a node's file has one of some formats.
func inFormat(formats ...model.FileFormat) func(*model.Node) bool {
	return func(n *model.Node) bool { return slices.Contains(formats, n.File().EffectiveFormat()) }
}

var (
	// isTable is true of the formats that have columns under a header, where the others have named values.
	isTable = inFormat(model.Delimited, model.Fixed, model.Workbook)
	isLines = inFormat(model.Delimited, model.Fixed)
	isText  = inFormat(model.Delimited, model.Fixed, model.JSON, model.JSONLines)
)

// startDir is where a picker for the node's file opens.
func (p *nodePanel) startDir() string {
	dir := filepath.Dir(*p.current().Path())
	if !filepath.IsAbs(dir) {
		return filepath.Join(p.workspace.Dir(), dir)
	}
	return dir
}

// A tab cannot be seen or typed in a field, so it is written as a word.
const tabName = "tab"

// textLayout adds the settings that sources and targets share, each for the formats that have it, and returns their
// fields.
func textLayout(f *nodeForm, defaultDelimiter string, hasMarks func(*model.Node) bool) (fields []*form.Field) {
	f.When(inFormat(model.Delimited), func(f *nodeForm) {
		delimiter := f.Parsed(form.Style{
			Label: setting.Label(model.FieldDelimiter), Placeholder: defaultDelimiter,
			Suggestions: []string{",", ";", "|", tabName},
		},
			func(n *model.Node) string { return strings.ReplaceAll(n.File().Delimiter, "\t", tabName) },
			func(text string) (func(*model.Node), error) {
				return func(n *model.Node) {
					n.File().Delimiter = strings.NewReplacer(tabName, "\t", `\t`,
						"\t").Replace(text)
				}, nil
			})
		fields = append(fields, delimiter, f.Text(form.Style{
			Label: setting.Label(model.FieldQuote), Placeholder: `"`, Suggestions: []string{`"`, "'", model.NoQuote},
		},
			func(n *model.Node) *string { return &n.File().Quote }))
	})
	f.When(isText, func(f *nodeForm) {
		fields = append(fields, f.Name(form.Style{
			Label: setting.Label(model.FieldEncoding), Placeholder: "UTF-8",
			Suggestions: []string{
				"UTF-8", "windows-1252", "ISO-8859-1", "windows-1250", "windows-1251", "UTF-16LE", "Shift_JIS",
				"GBK", "IBM037",
			},
		}, func(n *model.Node) *string { return &n.File().Encoding }))
	})
	f.When(hasMarks, func(f *nodeForm) {
		fields = append(fields,
			f.Text(form.Style{Label: setting.Label(model.FieldNull), Placeholder: "as an empty field"},
				func(n *model.Node) *string { return &n.File().Null }),
			f.Name(form.Style{
				Label: setting.Label(model.FieldDecimalSeparator), Placeholder: ".", Suggestions: []string{".", ","},
			},
				func(n *model.Node) *string { return &n.File().DecimalSeparator }))
	})
	return fields
}

func formatChoice(f *nodeForm) {
	form.ChoiceAt(f, setting.Label(model.FieldFileFormat),
		func(n *model.Node) *model.FileFormat { return &n.File().Format }, setting.Formats)
}

// fixedWidthSettings adds a port's place in a fixed-width file.
// In other formats they show only while one is set, so that it can be cleared.
func fixedWidthSettings(f *nodeForm, id model.PortID) {
	f.When(func(n *model.Node) bool {
		port := n.Port(id)
		return n.File() != nil && inFormat(model.Fixed)(n) && port.Role != model.FileName || port.Width != 0 ||
			port.Offset != nil || port.ImpliedScale != 0
	}, func(f *nodeForm) {
		f.Count(form.Style{
			Label: setting.Label(model.FieldWidth), Placeholder: "in characters or bytes",
			Place: id.At(model.FieldWidth),
		},
			func(n *model.Node) *int { return &n.Port(id).Width })
		optionalCount(f,
			form.Style{
				Label: setting.Label(model.FieldOffset), Placeholder: "after the previous port",
				Place: id.At(model.FieldOffset),
			},
			func(n *model.Node) **int { return &n.Port(id).Offset })
		f.When(func(n *model.Node) bool { return n.Port(id).Type.Base.IsNumber() || n.Port(id).ImpliedScale != 0 },
			func(f *nodeForm) {
				f.Count(form.Style{
					Label: setting.Label(model.FieldImpliedScale), Placeholder: "decimal places, with no point",
					Place: id.At(model.FieldImpliedScale),
				},
					func(n *model.Node) *int { return &n.Port(id).ImpliedScale })
			})
	})
}

// optionalCount adds a field for a number whose 0 means something other than leaving it out.
func optionalCount(f *nodeForm, style form.Style, at func(*model.Node) **int) *form.Field {
	return f.Parsed(style,
		func(n *model.Node) string {
			if count := *at(n); count != nil {
				return strconv.Itoa(*count)
			}
			return ""
		},
		func(text string) (func(*model.Node), error) {
			if strings.TrimSpace(text) == "" {
				return func(n *model.Node) { *at(n) = nil }, nil
			}
			count, err := form.ParseCount(text)
			return func(n *model.Node) { *at(n) = &count }, err
		})
}

// storedPath is a chosen path as the mapping keeps it. It stays absolute until the mapping has a folder.
func (p *nodePanel) storedPath(path string) string {
	if p.workspace.Path() == "" {
		return path
	}
	return model.PathFrom(p.workspace.Dir(), path)
}
