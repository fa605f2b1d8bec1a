package model

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"mapwright/model/lazyregexp"
)

const maxFileNameBytes = 255

// Windows keeps these names for devices, whatever extension follows.
var deviceName = lazyregexp.New(`(?i)^(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)`)

// CheckFileName reports why a computed name is not a plain file name.
// The rule is the same on every system, so a mapping that runs on one runs on all.
func CheckFileName(name string) error {
	if problem := fileNameProblem(name); problem != "" {
		return fmt.Errorf("%.300q is not a plain file name: %s", name, problem)
	}
	return nil
}

func fileNameProblem(name string) string {
	if i := strings.IndexAny(name, `/\`); i >= 0 {
		return fmt.Sprintf("it contains %c", name[i])
	}
	switch {
	case name == "":
		return "it is empty"
	case name == "." || name == "..":
		return "it means a folder"
	case strings.HasPrefix(name, "."):
		return "it starts with a dot, as hidden files and settings do"
	case len(name) > maxFileNameBytes:
		return fmt.Sprintf("it is longer than %d bytes", maxFileNameBytes)
	case !utf8.ValidString(name):
		return "it is not valid UTF-8"
	}
	return WindowsNameProblem(name)
}

// WindowsNameProblem says why a name would not be that of an ordinary file or folder on Windows, or is empty.
func WindowsNameProblem(name string) string {
	if i := strings.IndexAny(name, `<>:"|?*`); i >= 0 {
		return fmt.Sprintf("it contains %c", name[i])
	}
	switch {
	case strings.ContainsFunc(name, unicode.IsControl):
		return "it contains a control character"
	case strings.HasSuffix(name, "."):
		return "it ends with a dot"
	case strings.HasSuffix(name, " "):
		return "it ends with a space"
	case deviceName().MatchString(name):
		return "Windows keeps that name for a device"
	}
	return ""
}
