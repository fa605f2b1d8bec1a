// Mapwright designs, previews and runs data mappings.
//
// The program only starts cli, and gives it ui as the designer in a build with cgo.
package main

import (
	"os"

	"mapwright/cli"
)

func main() {
	errors, onFailure := errorOutput()
	status := cli.Execute(os.Args[1:], os.Stdout, errors, openDesigner)
	if status != 0 {
		onFailure()
	}
	os.Exit(status)
}
