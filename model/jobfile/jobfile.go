// Package jobfile tells the mappings and workflows in a folder from the other files there.
package jobfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mapwright/model/lazyregexp"
	"mapwright/model/workflow"
)

// IsLeftOut is true of the names of hidden files and folders, and of those in which runs keep their state.
func IsLeftOut(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".state")
}

// IsCandidate reports whether a file's name is like a job's.
func IsCandidate(name string) bool {
	return !IsLeftOut(name) && strings.EqualFold(filepath.Ext(name), ".json")
}

// A mapping has a version that is a number, and nodes. The nodes may come after many parameters.
var (
	versionKey = lazyregexp.New(`"version"\s*:\s*\d`)
	mappingKey = lazyregexp.New(`"(nodes|parameters)"\s*:\s*\[`)
)

// IsJob tells a job, even a broken one, from data that is JSON too.
func IsJob(path string) bool {
	if workflow.IsFile(path) {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return true // The caller then reports why it cannot be read.
	}
	defer func() { _ = file.Close() }()
	const enough = 256 << 10
	start, _ := io.ReadAll(transform.NewReader(io.LimitReader(file, enough), unicode.BOMOverride(transform.Nop)))
	return !bytes.HasPrefix(bytes.TrimSpace(start), []byte("[")) && versionKey().Match(start) &&
		mappingKey().Match(start)
}
