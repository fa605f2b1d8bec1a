package xlsx

import (
	"path"
	"strings"

	"mapwright/model/lazyregexp"
)

// references says what in a workbook refers to which sheets, tables and defined names.
// Each is known by its name in lower case, and a sheet's name is followed by "!".
type references struct {
	// dependents lists, for each name, the sheets, tables and defined names whose values are computed from it.
	dependents map[string]map[string]bool
	// isUsed also has the names that only a chart, a pivot table or a rule refers to.
	isUsed      map[string]bool
	hasFormulas bool
	texts       *usedTexts
}

// anySheet stands for a reference whose sheets are not named: INDIRECT, or a range of sheets such as Jan:Dec!A1.
const anySheet = "!"

func sheetReference(name string) string { return strings.ToLower(name) + "!" }

// formulaWords finds quoted text, which is then ignored, and every name.
var formulaWords = lazyregexp.New(`"[^"]*"|'(?:[^']|'')*'!|[\pL\pM\pN_.\\]+(?::[\pL\pM\pN_.\\]+!|!)?`)

// findReferences reads every part that can hold a formula, other than the omitted ones.
// Only the wanted names are noted, because most words of a formula are cells and functions.
func (b *book) findReferences(wanted, omitted map[string]bool) (*references, error) {
	r := &references{dependents: map[string]map[string]bool{}, isUsed: map[string]bool{}, texts: b.newUsedTexts()}
	sheets := map[string]string{}
	for _, sheet := range b.sheets {
		sheets[partKey(sheet.part)] = sheetReference(sheet.name)
	}
	for key := range b.parts {
		isText := key == partKey(targetOf(b.links, "sharedStrings")) || strings.Contains(key, "pivotcacherecords")
		if omitted[key] || isText || path.Ext(key) != ".xml" && sheets[key] == "" {
			continue
		}
		inCells := false
		err := b.parts.eachTag(key, func(tag xmlTag) {
			switch name, isClosing := tag.name(); {
			case string(name) == "sheetData":
				inCells = !isClosing && !tag.isEmptyElement()
			case isClosing:
			case inCells && string(name) == "f":
				r.hasFormulas = true
				r.addFormula(sheets[key], tag.text(), wanted)
			case inCells:
				r.texts.visit(name, tag)
			default:
				r.addSetting(string(name), tag, wanted)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// addSetting notes the references of a tag that is not in a cell.
func (r *references) addSetting(name string, tag xmlTag, wanted map[string]bool) {
	switch name {
	case "definedName":
		r.addFormula(strings.ToLower(tag.attribute("name")), tag.text(), wanted)
	case "f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula":
		r.addFormula("", tag.text(), wanted)
	case "worksheetSource":
		r.isUsed[strings.ToLower(tag.attribute("name"))] = true
		r.isUsed[sheetReference(tag.attribute("sheet"))] = true
	case "tableSlicerCache":
		r.isUsed[tableNumberReference(tag.attribute("tableId"))] = true
	}
}

// tableNumberReference is how a slicer refers to a table.
func tableNumberReference(id string) string { return "#" + id }

func (r *references) addFormula(owner, formula string, wanted map[string]bool) {
	for _, word := range formulaWords().FindAllString(strings.ToLower(formula), -1) {
		if quoted, isQuoted := strings.CutPrefix(word, "'"); isQuoted {
			word = strings.ReplaceAll(strings.TrimSuffix(quoted, "'!"), "''", "'") + "!"
		}
		first, last, isRange := strings.Cut(word, ":")
		switch {
		case isRange && wanted[last]:
			r.isUsed[first+"!"], r.isUsed[last] = true, true
			r.addDependent(anySheet, owner)
		case word == "indirect":
			r.addDependent(anySheet, owner)
		case wanted[word]:
			r.isUsed[word] = true
			r.addDependent(word, owner)
		}
	}
}

func (r *references) addDependent(name, dependent string) {
	if r.dependents[name] == nil {
		r.dependents[name] = map[string]bool{}
	}
	r.dependents[name][dependent] = true
}

// affectedBy returns all whose values may change with those of the changed names.
func (r *references) affectedBy(changed []string) map[string]bool {
	affected := map[string]bool{}
	for changed = append(changed, anySheet); len(changed) > 0; changed = changed[1:] {
		for dependent := range r.dependents[changed[0]] {
			if !affected[dependent] {
				affected[dependent], changed = true, append(changed, dependent)
			}
		}
	}
	return affected
}
