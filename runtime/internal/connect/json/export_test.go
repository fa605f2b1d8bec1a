package json

// What the tests outside the package need.
const (
	MaxDepth = maxDepth
)
