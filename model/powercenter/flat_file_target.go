package powercenter

import (
	"strings"

	"mapwright/model"
)

func (f flatFile) write() {
	s, file := f.settings, f.node.File()
	f.setLayout()
	if file.Format == model.Delimited && file.Quote != model.NoQuote {
		file.Quoting = model.QuoteText
	}
	if s.has("Header Options", "field names") {
		file.Header, file.HeaderPrefix = model.WithHeader, "#"
	}
	if s.has("Line Endings", "windows") || s.has("Line Endings", "dos") {
		file.Newline = "\r\n"
	}
	file.Append = s.yes("Append if Exists")
	for index, field := range f.columns {
		if field.yes("ISFILENAMEFIELD") {
			model.TargetKind.Ports.SetRole(&f.node.Ports[index], model.FileName)
		}
	}
	if s.get(targetFile.name) == "" {
		f.note(f.node.Name,
			"no session names its file or asks for a header, so it has PowerCenter's default name and no header")
	}
	file.Path = f.path(targetFile, f.name)
	f.reportCommands()
}

// reportCommands reports the shell commands that took part in writing a file.
func (f flatFile) reportCommands() {
	s := f.settings
	report := func(setting string, inUse bool) {
		if s.get(setting) != "" && inUse {
			f.needsWork(f.name, "its %s is neither run nor copied, so it only writes its rows to its file",
				strings.ToLower(setting))
		}
	}
	merges := !s.has("Merge Type", "no merge")
	report("Command", s.has(targetFile.command, "command"))
	report("Header Command", s.has("Header Options", "command"))
	report("Footer Command", true)
	report("Merge Command", merges)
	if merges && s.get("Merge Type") != "" {
		f.note(f.name, "it writes one file under its output name, and no merged file")
	}
}
