//go:build cgo

package main

import (
	"mapwright/cli"
	"mapwright/ui"
)

func openDesigner(path string) error { return ui.Run(path, cli.Version) }
