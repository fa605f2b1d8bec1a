package parquetfile

import (
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

// Leaf is an element of the schema that has values.
type Leaf struct {
	Element format.SchemaElement
	levels
}

// levels are the definition level at which an element is present, and the repetition level at which it repeats.
type levels struct{ definition, repetition int }

// Column is a column as people see it: a leaf, or a whole list or map. A struct is a column for each of its fields.
type Column struct {
	// Name is the dotted path.
	Name string
	// FirstLeaf and EndLeaf are the range of the file's leaves that the column has.
	FirstLeaf, EndLeaf int
	// nested is nil for a column of one value in each row.
	nested *node
}

// IsNested reports whether the column is a list or a map.
func (c Column) IsNested() bool { return c.nested != nil }

// node is an element of the schema, with its descendants.
type node struct {
	format.SchemaElement
	levels
	children           []*node
	firstLeaf, endLeaf int
}

// readNode reads the element that elements starts with and its descendants, and returns the elements after them.
func (f *File) readNode(
	elements []format.SchemaElement, parent levels, depth int,
) (*node, []format.SchemaElement, error) {
	if len(elements) == 0 || depth > maxDepth {
		return nil, nil, errNotParquet
	}
	n, rest := &node{SchemaElement: elements[0], levels: parent, firstLeaf: len(f.Leaves)}, elements[1:]
	if depth > 0 && n.RepetitionType.V != format.Required {
		n.definition++
	}
	if depth > 0 && n.isRepeated() {
		n.repetition++
	}
	if depth > 0 && n.NumChildren.V == 0 && n.Type.Valid {
		f.Leaves = append(f.Leaves, Leaf{n.SchemaElement, n.levels})
	}
	for range n.NumChildren.V {
		child, after, err := f.readNode(rest, n.levels, depth+1)
		if err != nil {
			return nil, nil, err
		}
		// A group with no leaf stores nothing, not even whether it is NULL.
		rest = after
		if child.endLeaf > child.firstLeaf {
			n.children = append(n.children, child)
		}
	}
	n.endLeaf = len(f.Leaves)
	return n, rest, nil
}

func (f *File) addColumns(group *node, prefix string) {
	for _, n := range group.children {
		switch column := (Column{Name: prefix + n.Name, FirstLeaf: n.firstLeaf, EndLeaf: n.endLeaf}); {
		case n.isRepeated(), n.isList(), n.isMap():
			column.nested = n
			f.Columns = append(f.Columns, column)
		case len(n.children) == 0:
			f.Columns = append(f.Columns, column)
		default:
			f.addColumns(n, column.Name+".")
		}
	}
}

func (n *node) isRepeated() bool { return n.RepetitionType.V == format.Repeated }

// wraps reports whether the node is a group around one repeated element, and has one of those old annotations.
func (n *node) wraps(annotations ...deprecated.ConvertedType) bool {
	annotation := n.ConvertedType.V
	switch n.LogicalType.Value.(type) {
	case *format.ListType:
		annotation = deprecated.List
	case *format.MapType:
		annotation = deprecated.Map
	}
	return len(n.children) == 1 && n.children[0].isRepeated() && slices.Contains(annotations, annotation)
}

// isMap is also true for MAP_KEY_VALUE, which some writers put in the place of MAP.
func (n *node) isMap() bool {
	return n.wraps(deprecated.Map, deprecated.MapKeyValue) && len(n.children[0].children) == 2
}

// isList is also true for a map of keys alone.
func (n *node) isList() bool {
	return n.wraps(deprecated.List, deprecated.Map, deprecated.MapKeyValue) && !n.isMap()
}

// listElement returns the element of a standard list, which is the only field of the repeated group.
// It returns nil for a list of two levels, whose repeated field is itself the element.
func (n *node) listElement() *node {
	repeated := n.children[0]
	if len(repeated.children) != 1 || repeated.children[0].isRepeated() ||
		repeated.Name == "array" || repeated.Name == n.Name+"_tuple" {
		return nil
	}
	return repeated.children[0]
}
