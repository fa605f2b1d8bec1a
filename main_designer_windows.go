//go:build cgo

package main

import (
	"io"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// errorOutput returns where errors go, and a function that is called before the program ends with a failure.
// The designer has no console, so it shows them in a dialog.
func errorOutput() (output io.Writer, onFailure func()) {
	var messages strings.Builder
	return io.MultiWriter(&messages, os.Stderr), func() {
		if _, err := windows.GetConsoleCP(); err == nil {
			return
		}
		text := strings.ReplaceAll(strings.TrimPrefix(messages.String(), "mapwright: "), "\x00", "")
		// There is nowhere else to report a failure.
		_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr("Mapwright cannot start"),
			windows.MB_OK|windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}
