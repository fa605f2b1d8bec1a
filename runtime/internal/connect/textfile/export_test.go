package textfile

// What the tests outside the package need.
var (
	ErrNoLines = errNoLines
)

const (
	PendingBytes    = pendingBytes
	ShownCharacters = shownCharacters
)
