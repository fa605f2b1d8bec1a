package model

import "slices"

// FileOption is the JSON key of a file's setting that only some formats, or only sources or targets, have.
type FileOption string

// The options.
const (
	OptionEscape        FileOption = "escape"
	OptionQuoting       FileOption = "quoting"
	OptionHeaderPrefix  FileOption = "header_prefix"
	OptionRagged        FileOption = "ragged"
	OptionTrim          FileOption = "trim"
	OptionKeepPadding   FileOption = "keep_padding"
	OptionNullCharacter FileOption = "null_character"
	OptionRepeatNull    FileOption = "repeat_null"
	OptionIndirect      FileOption = "indirect"
	OptionFooter        FileOption = "footer"
	OptionWidths        FileOption = "widths"
	OptionMerged        FileOption = "merged"
)

// optionRule is an option of one file.
type optionRule struct {
	option FileOption
	// drop resets the option, and reports whether it was set.
	drop    func() bool
	applies bool
	// purpose says where it does apply.
	purpose string
}

func dropping[T comparable](setting *T) func() bool {
	return func() bool {
		var unset T
		old := *setting
		*setting = unset
		return old != unset
	}
}

func (f *File) optionRules(kind *Kind) []optionRule {
	reads, delimited, fixed := kind.Stream == Originates, f.EffectiveFormat() == Delimited, f.EffectiveFormat() == Fixed
	isTable := delimited || fixed || f.EffectiveFormat() == Workbook
	return []optionRule{
		{OptionEscape, dropping(&f.Escape), delimited && reads, "a delimited source"},
		{OptionQuoting, dropping(&f.Quoting), delimited && !reads && f.Quote != NoQuote, "a delimited target that has a quote"},
		{OptionHeaderPrefix, dropping(&f.HeaderPrefix), (delimited || fixed) && f.Header == WithHeader, "delimited or fixed-width text with a header"},
		{OptionRagged, dropping(&f.Ragged), (delimited || fixed) && reads, "a delimited or fixed-width source"},
		{OptionTrim, dropping(&f.Trim), delimited && reads, "a delimited source"},
		{OptionKeepPadding, dropping(&f.KeepPadding), fixed && reads, "a fixed-width source"},
		{OptionNullCharacter, dropping(&f.NullCharacter), fixed, "a fixed-width file"},
		{OptionRepeatNull, dropping(&f.RepeatNull), fixed && f.NullCharacter != "", "a fixed-width file that has a null_character"},
		{OptionIndirect, dropping(&f.Indirect), reads, "a source"},
		{OptionFooter, dropping(&f.Footer), isTable && reads, "a delimited, fixed-width or workbook source"},
		{OptionWidths, dropping(&f.Widths), fixed, "a fixed-width file"},
		{OptionMerged, dropping(&f.Merged), f.EffectiveFormat() == Workbook && reads, "a workbook source"},
	}
}

// Allows reports whether an option has a meaning for the file of a source or target.
func (f File) Allows(option FileOption, kind *Kind) bool {
	return slices.ContainsFunc(f.optionRules(kind), func(rule optionRule) bool { return rule.option == option && rule.applies })
}

// Has reports whether an option is set.
func (f File) Has(option FileOption, kind *Kind) bool {
	return slices.ContainsFunc(f.optionRules(kind), func(rule optionRule) bool { return rule.option == option && rule.drop() })
}

// DropStrayOptions resets the options that have lost their meaning, as after a change of format.
func (f *File) DropStrayOptions(kind *Kind) {
	for _, rule := range f.optionRules(kind) {
		if !rule.applies {
			rule.drop()
		}
	}
}

// NeedsData reports whether the file is nowhere yet, as in an imported mapping.
func (f File) NeedsData() bool { return f.Needs != "" && f.Path == "" }

// declare checks what the files of a source and a target have in common.
func (f File) declare(o *Outline) {
	if f.NeedsData() {
		o.warn(At(FieldFile), "it needs data ("+f.Needs+"): choose a file, or give the run one for it")
	}
	for _, rule := range f.optionRules(o.Kind()) {
		if !rule.applies && rule.drop() {
			o.fail(At(FieldFile), "%q is for %s", rule.option, rule.purpose)
		}
	}
}
