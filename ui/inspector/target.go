package inspector

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/picker"
)

func targetEditor() editor {
	return editor{
		pages:   []page{dataPage("Writes", targetFile, targetTable)},
		buttons: func(p *portsPage) []fyne.CanvasObject { return []fyne.CanvasObject{fileNameButton(p.head)} },
	}
}

func namesFiles(n *model.Node) bool {
	return slices.ContainsFunc(n.Ports, func(port model.Port) bool { return port.Role == model.FileName })
}

func fileNameButton(f *nodeForm) *widget.Button {
	button := widget.NewButton("Add FileName column", func() { f.Change(model.AddFileNamePort) })
	f.Follow(func(n *model.Node) { form.SetEnabled(button, !namesFiles(n) && !usesDatabase(n)) })
	return button
}

func (p *nodePanel) splitChoice(f *nodeForm) {
	list := form.NewSelect("Split by", nil, func(pin int) {
		p.OnSplit(p.id, pin)
		p.sync()
	})
	list.PlaceHolder = "A file for each value of…"
	f.Follow(func(n *model.Node) {
		list.Options = portNames(n)
		list.Display(-1)
		form.SetEnabled(list, len(n.Ports) > 0)
	})
	f.Row("Split by", list)
}

func targetFile(p *nodePanel, f *nodeForm) {
	browse := widget.NewButton("Browse…", func() {
		options := picker.Options{
			Title: "Choose the file to write", Action: "Choose", Dir: p.startDir(), Name: filepath.Base(p.current().File().Path),
			Extensions: []string{".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".parquet", ".gz"},
		}
		picker.Save(p.window, options, func(path string) {
			f.Change(func(n *model.Node) { n.File().Path = p.storedPath(path) })
		})
	})
	f.Name(form.Style{Label: "File", Beside: browse, Place: model.At(model.FieldFile)}, pathOf)
	f.When(func(n *model.Node) bool { return n.File().Extension() == ".xls" }, func(f *nodeForm) {
		f.Row("", &widget.Button{Text: "Write .xlsx instead", Importance: widget.HighImportance, OnTapped: func() {
			f.Change(func(n *model.Node) {
				file := n.File()
				file.Path, file.Format = strings.TrimSuffix(file.Path, filepath.Ext(file.Path))+".xlsx", model.ByExtension
			})
		}})
	})
	f.When(func(n *model.Node) bool { return !namesFiles(n) }, func(f *nodeForm) {
		p.splitChoice(f)
		f.Row("", fileNameButton(f))
	})
	f.When(namesFiles, func(f *nodeForm) {
		f.Hint("The value linked into the FileName column names each file, extension and all, in the folder of the file above, whose own name is not used.")
	})
	formatChoice(f)
	f.When(isTable, func(f *nodeForm) {
		f.Check("Write a header", hasHeader, func(n *model.Node, on bool) { setHeader(n.File(), on) })
	})
	f.When(inFormat(model.Workbook), func(f *nodeForm) {
		f.Text(form.Style{Label: "Sheet", Placeholder: "Sheet1"}, func(n *model.Node) *string { return &n.File().Sheet })
	})
	textLayout(f, "comma, or tab for .tsv", isLines)
	f.When(isLines, func(f *nodeForm) { thousandsField(f) })
	f.When(isText, func(f *nodeForm) {
		form.ChoiceAt(f, "Line ends", func(n *model.Node) *string { return &n.File().Newline }, []form.Option[string]{
			{Value: "", Label: "LF (Linux, macOS)"}, {Value: "\r\n", Label: "CRLF (Windows)"}, {Value: "\r", Label: "CR"},
			{Value: model.NoNewline, Label: "None (fixed width only)"},
		})
	})
	f.When(func(n *model.Node) bool { return isLines(n) || inFormat(model.JSONLines)(n) || n.File().Append }, func(f *nodeForm) {
		f.CheckAt("Append to the file", func(n *model.Node) *bool { return &n.File().Append })
	})
	addRareOptions(f)
}
