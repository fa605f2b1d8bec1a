package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

type mappingForm = form.Form[*model.Mapping]

// mappingPanel edits the mapping's own settings.
type mappingPanel struct {
	content fyne.CanvasObject
	tabs    *container.AppTabs
	forms   []*mappingForm
}

func newMappingPanel(i *Inspector) *mappingPanel {
	p := &mappingPanel{tabs: container.NewAppTabs()}
	add := func(title string, build func(*mappingForm)) {
		f := form.ForMapping(i.workspace)
		build(f)
		p.forms = append(p.forms, f)
		p.tabs.Append(container.NewTabItem(title, container.NewPadded(container.NewVScroll(inset(f.Container)))))
	}
	add("Mapping", mappingSettings)
	add("Parameters", i.parameters)
	p.tabs.OnSelected = func(*container.TabItem) { p.sync() }
	p.content = p.tabs
	return p
}

func (p *mappingPanel) sync() { p.forms[p.tabs.SelectedIndex()].Sync() }

// ShowParameters turns the mapping's own panel to them.
func (i *Inspector) ShowParameters() { i.mapping.tabs.SelectIndex(1) }

func mappingSettings(f *mappingForm) {
	f.Name(form.Style{Label: "Mapping name"}, func(m *model.Mapping) *string { return &m.Name })
	form.ChoiceAt(f, "A bad row", func(m *model.Mapping) *model.ErrorPolicy { return &m.OnError }, []form.Option[model.ErrorPolicy]{
		{Value: model.StopOnError, Label: "Stops the run"}, {Value: model.RejectOnError, Label: "Goes to the rejects file"},
	})
	form.ChoiceAt(f, "Conversions", func(m *model.Mapping) *model.Conversions { return &m.Conversions }, []form.Option[model.Conversions]{
		{Value: model.StrictConversions, Label: "Strict: a port refuses '12abc'"},
		{Value: model.PowerCenterConversions, Label: "PowerCenter: it takes 12"},
	})
	f.Hint("Functions follow their vendor under both: TO_DECIMAL('n/a') is 0, so test with IS_NUMBER.")
	f.Text(form.Style{Label: "Description", Lines: 6}, func(m *model.Mapping) *string { return &m.Description })
	f.Each(func(m *model.Mapping) int { return len(m.Notes) }, func(f *mappingForm, index int) {
		remove := form.NewIconButton("Remove the note", theme.DeleteIcon(), func() {
			f.Change(func(m *model.Mapping) { _ = model.RemoveNotes(m.NoteIDs()[index])(m) }) // which cannot fail
		})
		f.Text(form.Style{Label: "Note", Lines: 3, Beside: remove}, func(m *model.Mapping) *string { return &m.Notes[index].Text })
	})
	f.Add(container.NewHBox(widget.NewButtonWithIcon("Note", theme.ContentAddIcon(), func() {
		f.Change(func(m *model.Mapping) { m.Notes = append(m.Notes, model.Note{}) })
	})))
	f.Hint("Select a node to edit it and see its rows.")
}

func (i *Inspector) parameters(f *mappingForm) {
	f.Hint("Expressions and paths read a parameter as $$NAME or #NAME#. The designer uses its default; " +
		"mapwright run takes --param NAME=VALUE.")
	var last *form.Field
	f.Each(func(m *model.Mapping) int { return len(m.Parameters) }, func(f *mappingForm, index int) { last = i.parameter(f, index) })
	f.Add(container.NewHBox(widget.NewButtonWithIcon("Parameter", theme.ContentAddIcon(), func() {
		f.Change(func(m *model.Mapping) {
			for n := 1; ; n++ {
				name := "PARAMETER" + strconv.Itoa(n)
				if _, free := m.Parameter(name); free != nil {
					m.Parameters = append(m.Parameters, model.Parameter{Name: name, Default: new("")})
					return
				}
			}
		})
		last.Begin(i.window.Canvas())
	})))
}

// parameter adds the fields of one parameter, and returns the one for its name.
func (i *Inspector) parameter(f *mappingForm, index int) *form.Field {
	at := func(m *model.Mapping) *model.Parameter { return &m.Parameters[index] }
	remove := form.NewIconButton("Remove the parameter", theme.DeleteIcon(), func() {
		f.Change(func(m *model.Mapping) { m.Parameters = slices.Delete(m.Parameters, index, index+1) })
	})
	name := f.Edited(form.Style{Label: "Parameter", Beside: remove}, func(m *model.Mapping) string { return at(m).Name },
		func(text string) model.Edit { return model.RenameParameter(index, strings.TrimSpace(text)) })
	f.Parsed(typeStyle(model.Place{}), func(m *model.Mapping) string { return at(m).Type.String() },
		func(text string) (func(*model.Mapping), error) {
			parsed, err := model.ParseType(text)
			return func(m *model.Mapping) { at(m).Type = parsed }, err
		})
	value := f.Parsed(form.Style{Label: "Default"}, func(m *model.Mapping) string { return *cmp.Or(at(m).Default, new("")) },
		func(text string) (func(*model.Mapping), error) {
			return func(m *model.Mapping) { at(m).Default = &text }, nil
		})
	name.OnSubmitted = func(string) { value.Begin(i.window.Canvas()) }
	f.Check("Every run must give a value", func(m *model.Mapping) bool { return at(m).Default == nil }, func(m *model.Mapping, on bool) {
		if at(m).Default = new(""); on {
			at(m).Default = nil
		}
	})
	f.Add(widget.NewSeparator())
	return name
}
