package delimited

// What the tests outside the package need.
var (
	ErrJoinedRows = errJoinedRows
	ErrStrayText  = errStrayText
	ErrUnclosed   = errUnclosed
)
