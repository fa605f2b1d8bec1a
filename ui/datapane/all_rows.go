package datapane

import (
	"slices"

	"mapwright/runtime"
)

// ReadAllRows makes the preview read its sources to their ends.
func (p *Pane) ReadAllRows() { p.sample.SetSelectedIndex(slices.Index(samples, runtime.AllRows)) }
