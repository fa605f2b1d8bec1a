//go:build !cgo

package main

import "errors"

func openDesigner(string) error {
	return errors.New(
		`this build has no designer: use "mapwright run MAPPING" here, or build with cgo as the README says`)
}
