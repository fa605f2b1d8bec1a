package workspace

import (
	"path/filepath"
	"strconv"
	"strings"

	"mapwright/runtime"
	"mapwright/ui/setting"
)

// settingNames puts the runtime's advice, which names the mapping file's keys, in the words of the inspector.
var settingNames = []string{
	"set header to false", `untick "The first row is a header"`,
	"set the file's null to it", `type it into "NULL is written"`,
	"set the port's format", `set the port's "Date format"`,
	"set on_error to reject", `set the mapping's "A bad row" to "Goes to the rejects file"`,
	"set reject_limit", `set the mapping's "Reject limit"`,
	"set load_order", `set "Load order"`,
	"set skip", `set "Lines to skip"`,
	"set footer", `set "Footer lines"`,
	"set quote", `set "Quote"`,
	"set escape", `set "Escape", under "More settings",`,
	"set widths", `set "Widths count", under "More settings",`,
	"set ragged", `tick "Take short and long rows", under "More settings",`,
	"and thousands_separator", `and "Thousands"`,
	"set decimal_separator", `set "Decimal mark"`,
	"set thousands_separator", `set "Thousands"`,
	"set bind to position", `set "Match columns" to "By position"`,
	"set format to delimited", `set "Format" to "Delimited text"`,
}

// Explain words an error for the window. It names files from the mapping's folder, to leave room for the reason.
func (w *Workspace) Explain(err error) string {
	return relativePaths(strings.NewReplacer(settingNames...).Replace(setting.Describe(err)), w.Dir())
}

// relativePaths removes a folder from the start of each path in a message, whether the path is quoted or not.
func relativePaths(message, dir string) string {
	if filepath.Dir(dir) == dir {
		return message // A root starts every path.
	}
	prefix := dir + string(filepath.Separator)
	quotedPrefix := strings.TrimSuffix(strconv.Quote(prefix), `"`)
	return strings.NewReplacer(" "+prefix, " ", quotedPrefix, `"`).Replace(" " + message)[1:]
}

// FailureReason says why a row failed, without its place, and with each fix in the words of the inspector.
func FailureReason(failure *runtime.RowError) string { return setting.Describe(reasonError{failure}) }

// reasonError shortens the message of a row's error to its reason, and still unwraps to the cause.
type reasonError struct{ *runtime.RowError }

func (e reasonError) Error() string { return e.Reason() }
