// Package locale keeps Fyne from logging an error under the locale C.UTF-8, which most servers and containers have.
// Import it for that effect. It may use only cmp, os and strings, for the reason below.
//
// The init function of Fyne's package lang reads the locale from the environment. It cannot parse "C.UTF-8" as a
// language, and writes three lines about that to standard error. They would come before the output of every
// command, even one that opens no window. Fyne 2.8 has no setting, hook or build tag for this, and main starts too
// late to change the environment or the logger. Only an init function that runs earlier can help.
//
// This one does run earlier. The Go specification ("Program initialization") sorts packages by import path, and
// always initialises the first one whose imports are done. Package lang imports text/template, which sorts after
// this package, so it must wait. A test of the real binary fails if that order ever changes.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	locale := cmp.Or(os.Getenv("LANGUAGE"), os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if strings.HasPrefix(locale, "C.") {
		_ = os.Setenv("LANGUAGE", "en") // The name is valid.
	}
}
