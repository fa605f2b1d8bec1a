package xlsx

import (
	"slices"
	"strconv"

	"github.com/beevik/etree"
)

// cellStyle is how a written cell looks. The zero value is the workbook's default.
type cellStyle struct {
	format string
	isBold bool
}

// styleSheet finds styles in a workbook, and adds those that it lacks, so that repeated runs do not make it grow.
type styleSheet struct {
	root *etree.Element
	ids  map[cellStyle]int
}

// styleSections are the first children of a style sheet, in the order that the schema demands.
var styleSections = []string{"numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs"}

// newStyleSheet adds the defaults that every style refers to, if the workbook lacks them.
func newStyleSheet(root *etree.Element) *styleSheet {
	s := &styleSheet{root: root, ids: map[cellStyle]int{{}: 0}}
	isEmpty := func(section string) bool { return len(s.section(section).ChildElements()) == 0 }
	if isEmpty("fonts") {
		font := s.add("fonts", "font")
		addElement(font, "sz", "val", "11")
		addElement(font, "name", "val", "Calibri")
	}
	if isEmpty("fills") {
		addElement(s.add("fills", "fill"), "patternFill", "patternType", "none")
		addElement(s.add("fills", "fill"), "patternFill", "patternType", "gray125")
	}
	if isEmpty("borders") {
		s.add("borders", "border")
	}
	for _, section := range []string{"cellStyleXfs", "cellXfs"} {
		if isEmpty(section) {
			s.add(section, "xf", "numFmtId", "0", "fontId", "0", "fillId", "0", "borderId", "0")
		}
	}
	return s
}

func (s *styleSheet) section(name string) *etree.Element {
	return ensureElement(s.root, name, styleSections[:slices.Index(styleSections, name)]...)
}

func (s *styleSheet) add(section, tag string, attributes ...string) *etree.Element {
	parent := s.section(section)
	parent.CreateAttr("count", strconv.Itoa(len(parent.ChildElements())+1))
	return addElement(parent, tag, attributes...)
}

// keepOnce returns the place of a section's last entry, or removes it and returns that of an equal earlier one.
func (s *styleSheet) keepOnce(section string) int {
	parent := s.section(section)
	entries := parent.ChildElements()
	last := len(entries) - 1
	at := slices.IndexFunc(entries, func(e *etree.Element) bool { return isSameElement(e, entries[last]) })
	if at < last {
		parent.RemoveChild(entries[last])
		parent.CreateAttr("count", strconv.Itoa(last))
	}
	return at
}

func isSameElement(a, b *etree.Element) bool {
	return a.Tag == b.Tag && slices.EqualFunc(a.ChildElements(), b.ChildElements(), isSameElement) &&
		slices.EqualFunc(a.Attr, b.Attr, func(x, y etree.Attr) bool { return x.Key == y.Key && x.Value == y.Value })
}

// id returns the number by which a cell refers to a style.
func (s *styleSheet) id(style cellStyle) int {
	if id, known := s.ids[style]; known {
		return id
	}
	format, font := 0, 0
	if style.format != "" {
		format = s.formatID(style.format)
	}
	if style.isBold {
		font = s.boldFontID()
	}
	s.add("cellXfs", "xf", "numFmtId", strconv.Itoa(format), "fontId", strconv.Itoa(font),
		"fillId", "0", "borderId", "0", "xfId", "0", "applyNumberFormat", "1", "applyFont", "1")
	s.ids[style] = s.keepOnce("cellXfs")
	return s.ids[style]
}

func (s *styleSheet) formatID(code string) int {
	const firstCustomFormat = 164
	formats := s.section("numFmts")
	for format := range formats.ChildElementsSeq() {
		if format.SelectAttrValue("formatCode", "") == code {
			return numberAttribute(format, "numFmtId")
		}
	}
	id := nextNumber(formats, "numFmtId", firstCustomFormat)
	// Conditional formats define number formats too.
	for format := range s.root.FindElementsSeq("dxfs/dxf/numFmt") {
		id = max(id, numberAttribute(format, "numFmtId")+1)
	}
	s.add("numFmts", "numFmt", "numFmtId", strconv.Itoa(id), "formatCode", code)
	return id
}

func (s *styleSheet) boldFontID() int {
	plain, bold := s.section("fonts").ChildElements()[0], s.add("fonts", "font")
	addElement(bold, "b")
	for property := range plain.ChildElementsSeq() {
		if property.Tag != "b" {
			bold.AddChild(property.Copy())
		}
	}
	return s.keepOnce("fonts")
}
