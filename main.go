// Mapwright designs, previews and runs data mappings.
//
// The program only starts cli, and gives it ui as the designer in a build with cgo.
package main

import (
	"os"

	"mapwright/cli"
)

func main() {
	os.Exit(cli.Execute(os.Args[1:], os.Stdout, os.Stderr, openDesigner))
}
