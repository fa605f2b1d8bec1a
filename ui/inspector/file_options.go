package inspector

import (
	"slices"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

// rareOption is a setting that few files need.
type rareOption struct {
	option model.FileOption
	add    func(*nodeForm)
}

func rareCheck(option model.FileOption, label string, at func(*model.File) *bool) rareOption {
	return rareOption{option, func(f *nodeForm) {
		f.CheckAt(label, func(n *model.Node) *bool { return at(n.File()) })
	}}
}

func rareText(option model.FileOption, label, suggestion string, at func(*model.File) *string) rareOption {
	return rareOption{option, func(f *nodeForm) {
		f.Text(form.Style{Label: label, Placeholder: "none", Suggestions: []string{suggestion}},
			func(n *model.Node) *string { return at(n.File()) })
	}}
}

var rareOptions = []rareOption{
	rareText(model.OptionHeaderPrefix, "Header prefix", "#", func(file *model.File) *string {
		return &file.HeaderPrefix
	}),
	rareText(model.OptionEscape, setting.Label(model.FieldEscape), `\`, func(file *model.File) *string {
		return &file.Escape
	}),
	rareText(model.OptionNullCharacter, "NULL character", "*", func(file *model.File) *string {
		return &file.NullCharacter
	}),
	rareCheck(model.OptionRepeatNull, "It fills the field", func(file *model.File) *bool { return &file.RepeatNull }),
	{model.OptionQuoting, func(f *nodeForm) {
		form.ChoiceAt(f, "Put in quotes", func(n *model.Node) *model.Quoting { return &n.File().Quoting },
			[]setting.Option[model.Quoting]{
				{Value: model.QuoteAsNeeded, Label: "What needs them"}, {Value: model.QuoteText, Label: "All text"},
			})
	}},
	{model.OptionWidths, func(f *nodeForm) {
		form.ChoiceAt(f, setting.Label(model.FieldWidths),
			func(n *model.Node) *model.WidthUnit { return &n.File().Widths }, setting.WidthUnits)
	}},
	{model.OptionMerged, func(f *nodeForm) {
		form.ChoiceAt(f, setting.Label(model.FieldMerged), func(n *model.Node) *model.MergedNumbers {
			return &n.File().Merged
		},
			setting.MergedNumbers)
	}},
	rareCheck(model.OptionRagged, setting.Label(model.FieldRagged), func(file *model.File) *bool {
		return &file.Ragged
	}),
	rareCheck(model.OptionTrim, "Drop spaces after text", func(file *model.File) *bool { return &file.Trim }),
	rareCheck(model.OptionKeepPadding, "Keep spaces after text", func(file *model.File) *bool {
		return &file.KeepPadding
	}),
	rareCheck(model.OptionIndirect, "The file is a list of files", func(file *model.File) *bool {
		return &file.Indirect
	}),
}

// addRareOptions hides the options that apply but are not in use. One that is set always shows, so that it can be
// cleared, and stays until the user leaves the node.
func addRareOptions(f *nodeForm) {
	var unfolded bool
	wasSet := map[model.FileOption]bool{}
	shows := func(n *model.Node, option model.FileOption) bool {
		isSet := n.File().Has(option, n.Kind())
		wasSet[option] = wasSet[option] || isSet
		return isSet || (unfolded || wasSet[option]) && n.File().Allows(option, n.Kind())
	}
	for _, rare := range rareOptions {
		f.When(func(n *model.Node) bool { return shows(n, rare.option) }, rare.add)
	}
	f.When(func(n *model.Node) bool {
		return slices.ContainsFunc(rareOptions, func(rare rareOption) bool {
			return n.File().Allows(rare.option, n.Kind()) && !shows(n, rare.option)
		})
	}, func(more *nodeForm) {
		more.Row("", &widget.Button{Text: setting.MoreSettings, Icon: theme.MenuDropDownIcon(),
			Importance: widget.LowImportance, OnTapped: func() {
				unfolded = true
				f.Sync()
			}})
	})
}
