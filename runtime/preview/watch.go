package preview

import (
	"fmt"
	"os"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/job"
)

// ChangedSource returns a source whose files are no longer those that the rows were read from, or nil.
// It reads no rows, asks no server, and looks only at paths that the preview was allowed to open.
func (t *Tracing) ChangedSource() *model.Node {
	p := t.first
	for _, v := range p.previewed {
		if stamp, watched := p.stamps[v]; watched && stamp != p.stampOf(v, t.options) || p.job.HasGainedFile(v) {
			return v.Node
		}
	}
	if nodes := p.localNodes(p.previewed); len(nodes) > 0 && p.tables.folderStamp != p.stampOfTables(t.options) {
		return nodes[0].Node
	}
	return nil
}

// stampOf describes the files that a located source reads, so that a change to any of them changes the text.
func (p *preview) stampOf(source *model.Vertex, options Options) string {
	if p.isLocal(source) || job.ReadsSamples(source, true) {
		return ""
	}
	if input := p.Input(source); input.Query != nil {
		if input.Err != nil {
			return ""
		}
		key := database.SampleKey(input.Query.At, input.Query.Source)
		return string(key[:])
	}
	var stamp strings.Builder
	files, _, err := p.job.Paths.SourceFiles(source.Node, options.pathCheck(source))
	fmt.Fprintln(&stamp, err)
	for _, path := range files {
		// The times of a pipe or a device change without any new rows.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano(), info.Mode())
		}
	}
	return stamp.String()
}
