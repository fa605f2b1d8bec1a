package xml

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
)

// element sums up all the elements of a file that have one path. The root's parent is the document.
type element struct {
	name   string
	parent *element
	// children and attributes are in the order that they first come.
	children   []*element
	attributes []string
	// named has the children, and "@" with each attribute's name as a key without a value.
	named map[string]*element
	// count is that in the file, and most the largest in one parent. values counts all elements and attributes inside.
	count, most, values int64
	// hasText says that one has text other than white space, and isMixed that one has both that and children.
	hasText, isMixed bool

	// inParent counts those in the parent whose own count was parentCount.
	inParent, parentCount int64
}

// outliner builds the outline of a file.
type outliner struct {
	stream   *stream
	document *element
	open     []openElement
	// names counts the different paths, and values the elements and attributes so far.
	names  int
	values int64
}

type openElement struct {
	*element
	valuesBefore         int64
	sawText, sawChildren bool
}

var errManyNames = fmt.Errorf("the file has more than the limit of %d different paths", connect.MaxColumns)

func newOutliner(in *connect.Input) (*outliner, error) {
	content, err := textfile.OpenAgain(in)
	if err != nil {
		return nil, err
	}
	o := &outliner{document: &element{named: map[string]*element{}}}
	o.open = []openElement{{element: o.document}}
	o.stream, err = newStream(content, in.File)
	return o, err
}

// readOutline reads all of a file without moving its handle, and returns the document.
func readOutline(ctx context.Context, in *connect.Input) (*element, error) {
	o, err := newOutliner(in)
	const checkEvery = 1024
	for steps := 0; err == nil; steps++ {
		if err = o.stream.step(o); steps%checkEvery == 0 {
			err = cmp.Or(ctx.Err(), err)
		}
	}
	if !connect.IsEnd(err) {
		return nil, err
	}
	return o.document, nil
}

func listRowPaths(in *connect.Input) (paths []connect.RowPath, err error) {
	o, err := newOutliner(in)
	for err == nil && o.stream.tokens.offset() < connect.ListedBytes {
		err = o.stream.step(o)
	}
	if err != nil && !connect.IsEnd(err) {
		return nil, err
	}
	for _, e := range o.document.below() {
		if e.repeats() || e.isStructured() {
			paths = append(paths, connect.RowPath{Path: e.path(), Rows: e.count, IsPartial: err == nil})
		}
	}
	return paths, nil
}

func (o *outliner) start(start xml.StartElement) error {
	parent := &o.open[len(o.open)-1]
	e := parent.named[start.Name.Local]
	if e == nil {
		e = &element{name: start.Name.Local, parent: parent.element, named: map[string]*element{}}
		parent.children, parent.named[e.name] = append(parent.children, e), e
		o.names++
	}
	if e.parentCount != parent.count {
		e.inParent, e.parentCount = 0, parent.count
	}
	e.count, e.inParent, parent.sawChildren = e.count+1, e.inParent+1, true
	e.most = max(e.most, e.inParent)
	o.open = append(o.open, openElement{element: e, valuesBefore: o.values})
	o.values += 1 + int64(len(start.Attr))
	for _, a := range start.Attr {
		if len(a.Name.Local) > maxNameBytes {
			return errLongName
		}
		if _, isKnown := e.named["@"+a.Name.Local]; !isKnown && isData(a) {
			e.attributes, e.named["@"+a.Name.Local] = append(e.attributes, a.Name.Local), nil
			o.names++
		}
	}
	if o.names > connect.MaxColumns {
		return errManyNames
	}
	return nil
}

// isData is false for the attributes that only tell a parser about the document.
func isData(a xml.Attr) bool {
	isAboutSchema := slices.Contains([]string{"nil", "schemaLocation", "noNamespaceSchemaLocation"}, a.Name.Local)
	return !isDeclaration(a) && (a.Name.Space == "" || !isAboutSchema)
}

func (o *outliner) text(text []byte) error {
	open := &o.open[len(o.open)-1]
	open.sawText = open.sawText || len(trimSpaces(text)) > 0
	return nil
}

func (o *outliner) end() error {
	open := o.open[len(o.open)-1]
	o.open = o.open[:len(o.open)-1]
	open.values += o.values - open.valuesBefore
	open.hasText, open.isMixed = open.hasText || open.sawText, open.isMixed || open.sawText && open.sawChildren
	return nil
}

func (e *element) repeats() bool { return e.most > 1 }

func (e *element) isStructured() bool { return len(e.named) > 0 }

// below lists all the elements inside, each before its children.
func (e *element) below() (all []*element) {
	for _, child := range e.children {
		all = append(append(all, child), child.below()...)
	}
	return all
}

func (e *element) levels() []name {
	if e.parent == nil {
		return nil
	}
	return append(e.parent.levels(), name{local: e.name})
}

func (e *element) path() string { return strings.Join(localNames(e.levels()), "/") }
