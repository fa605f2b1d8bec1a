package fixed

// What the tests outside the package need.
var (
	ErrCutCharacter = errCutCharacter
	ErrCutNumber    = errCutNumber
	ErrNoGaps       = errNoGaps
)
