package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

const (
	contentTypesPart = "/[Content_Types].xml"
	// maxEditedElements bounds the memory of a part that is changed. Excel's 65,490 cell styles stay well below it.
	maxEditedElements = 1 << 20
)

// packageEdit is a set of changes to a workbook's archive. A part that it does not change is copied byte for byte.
type packageEdit struct {
	parts zipParts
	// changed has the parts that are changed in memory, and omitted those that are not copied. Both go by [partKey].
	changed map[string]changedPart
	omitted map[string]bool
	types   *etree.Element
}

type changedPart struct {
	name     string
	document *etree.Document
}

func newPackageEdit(parts zipParts) (p *packageEdit, err error) {
	p = &packageEdit{parts: parts, changed: map[string]changedPart{}, omitted: map[string]bool{}}
	p.types, err = p.change(contentTypesPart)
	return p, err
}

// change returns the root element of a part, which is saved as the caller leaves it.
func (p *packageEdit) change(name string) (*etree.Element, error) {
	if part, known := p.changed[partKey(name)]; known {
		return part.document.Root(), nil
	}
	document, err := p.parts.document(name)
	if err != nil {
		return nil, err
	}
	p.changed[partKey(name)] = changedPart{p.parts[partKey(name)].Name, document}
	return document.Root(), nil
}

func (p zipParts) document(name string) (*etree.Document, error) {
	elements := 0
	err := p.eachElement(name, maxPartBytes, func(*xmlStream, xml.StartElement) error {
		elements++
		if elements > maxEditedElements {
			return fmt.Errorf("the workbook's part %q has more than the limit of %d elements", name, maxEditedElements)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if elements == 0 {
		return nil, damaged(fmt.Errorf("its part %q is empty", name))
	}
	content, err := p.open(name, maxPartBytes)
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }() // It was only read.
	document := etree.NewDocument()
	_, err = document.ReadFrom(content)
	return document, damaged(err)
}

// create starts a part anew, and returns its root element.
func (p *packageEdit) create(name, tag, namespace string) *etree.Element {
	document := etree.NewDocument()
	document.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	p.changed[partKey(name)] = changedPart{strings.TrimPrefix(name, "/"), document}
	return addElement(&document.Element, tag, "xmlns", namespace)
}

// reserve returns an unused name for a new part of that kind, such as "worksheet". The pattern has a %d.
func (p *packageEdit) reserve(pattern, kind string) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf(pattern, number)
		if key := partKey(name); p.parts[key] == nil && !p.omitted[key] {
			p.omit(name)
			addElement(p.types, "Override", "PartName", name,
				"ContentType", "application/vnd.openxmlformats-officedocument.spreadsheetml."+kind+"+xml")
			return name
		}
	}
}

// omit removes a part, with its links and its content type.
func (p *packageEdit) omit(name string) {
	for _, key := range []string{partKey(name), partKey(linksPart(name))} {
		p.omitted[key] = true
		delete(p.changed, key)
	}
	removeElements(p.types, func(e *etree.Element) bool {
		return partKey(e.SelectAttrValue("PartName", "")) == partKey(name)
	})
}

// reachable returns the keys of the parts that links lead to from the start, without going on from those in ends.
func (p zipParts) reachable(start string, ends map[string]bool) (map[string]bool, error) {
	found := map[string]bool{}
	for pending := []string{start}; len(pending) > 0; pending = pending[1:] {
		links, err := p.optionalRelations(pending[0])
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			key := partKey(link.target)
			if !found[key] && !ends[key] {
				pending = append(pending, link.target)
			}
			found[key] = true
		}
	}
	return found, nil
}

// save writes every part that is not omitted. Those in filters, which may be large, are copied by their filter.
func (p *packageEdit) save(archive *zip.Writer, filters map[string]func(io.Writer) error) (err error) {
	for _, key := range slices.Sorted(maps.Keys(p.changed)) {
		part := p.changed[key]
		// Otherwise a line break in an attribute would be read back as a space.
		part.document.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
		err := addPart(archive, part.name, func(to io.Writer) error {
			_, err := part.document.WriteTo(to)
			return err
		})
		if err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.parts)) {
		switch file := p.parts[key]; {
		case p.omitted[key], p.changed[key].document != nil, file.FileInfo().IsDir():
		case filters[key] != nil:
			err = addPart(archive, file.Name, filters[key])
		default:
			err = archive.Copy(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addPart(archive *zip.Writer, name string, write func(io.Writer) error) error {
	to, err := archive.Create(name)
	if err != nil {
		return err
	}
	return write(to)
}

// addElement appends a child in its parent's namespace. The attributes alternate between names and values.
func addElement(parent *etree.Element, tag string, attributes ...string) *etree.Element {
	child := parent.CreateElement(tag)
	child.Space = parent.Space
	for pair := range slices.Chunk(attributes, 2) {
		child.CreateAttr(pair[0], pair[1])
	}
	return child
}

// ensureElement returns the child of that tag. A new one is placed after those that the schema puts before it.
func ensureElement(parent *etree.Element, tag string, earlier ...string) *etree.Element {
	if child := parent.SelectElement(tag); child != nil {
		return child
	}
	place := 0
	for sibling := range parent.ChildElementsSeq() {
		if slices.Contains(earlier, sibling.Tag) {
			place = sibling.Index() + 1
		}
	}
	child := etree.NewElement(tag)
	child.Space = parent.Space
	parent.InsertChildAt(place, child)
	return child
}

func removeElements(parent *etree.Element, remove func(*etree.Element) bool) {
	parent.Child = slices.DeleteFunc(parent.Child, func(token etree.Token) bool {
		child, ok := token.(*etree.Element)
		return ok && remove(child)
	})
	parent.ReindexChildren()
}

// numberAttribute returns -1 if the element has no such number.
func numberAttribute(e *etree.Element, name string) int {
	number, err := strconv.Atoi(e.SelectAttrValue(name, ""))
	if err != nil {
		return -1
	}
	return number
}

// nextNumber returns a number above that attribute of every child, and at least the given one.
func nextNumber(parent *etree.Element, attribute string, least int) int {
	for child := range parent.ChildElementsSeq() {
		least = max(least, numberAttribute(child, attribute)+1)
	}
	return least
}

// addLink adds a relationship from one part to another to the first one's links, and returns its id.
func addLink(links *etree.Element, kind, from, to string) string {
	taken := map[string]bool{}
	for link := range links.ChildElementsSeq() {
		taken[link.SelectAttrValue("Id", "")] = true
	}
	for number := 1; ; number++ {
		if id := "rId" + strconv.Itoa(number); !taken[id] {
			folder, _ := path.Split(from)
			addElement(links, "Relationship", "Id", id, "Type", kind, "Target", strings.TrimPrefix(to, folder))
			return id
		}
	}
}
