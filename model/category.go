package model

// Category is the heading under which the palette lists a kind of node.
type Category string

// The categories. A kind that declares none is in CategoryRows.
const (
	CategoryData    Category = "Data"
	CategoryColumns Category = "Columns"
	CategoryRows    Category = ""
	CategoryCombine Category = "Combine"
	CategoryReshape Category = "Reshape"
	CategoryLoad    Category = "Load"
)

// Categories lists the categories in the palette's order.
func Categories() []Category {
	return []Category{CategoryData, CategoryColumns, CategoryRows, CategoryCombine, CategoryReshape, CategoryLoad}
}

// Title returns the category's heading.
func (c Category) Title() string {
	if c == CategoryRows {
		return "Rows"
	}
	return string(c)
}

// Kinds lists the kinds of the category that a user can add.
func (c Category) Kinds() []*Kind {
	var kinds []*Kind
	for _, kind := range Kinds() {
		if kind.Category == c {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
