package job

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/textfile"
)

// Paths computes where a mapping's nodes keep their rows, with the parameters filled in. It opens no data.
type Paths struct {
	options    Options
	mapping    *model.Mapping
	parameters *parameterValues
	// started is when the job began, or the time at which the options stop the clock.
	started time.Time
	places  map[*model.Vertex]Place
	// madeUpSources lists the sources to which mapping has given made-up files.
	madeUpSources []model.NodeID
}

// NewPaths reads the options' parameters.
func NewPaths(m *model.Mapping, options Options) (*Paths, error) {
	parameters, err := readParameters(m, options)
	return &Paths{options, m, parameters, cmp.Or(options.Clock, time.Now()), map[*model.Vertex]Place{}, nil}, err
}

func (p *Paths) withOutDir(dir string) *Paths {
	other := &Paths{p.options, p.mapping, p.parameters, p.started, map[*model.Vertex]Place{}, p.madeUpSources}
	other.options.OutDir = dir
	return other
}

// InDir returns the folder in which the sources' relative paths start.
func (p *Paths) InDir() string { return p.options.inDir() }

// OutDir returns the folder in which the targets' relative paths start.
func (p *Paths) OutDir() string { return p.options.outDir() }

// expand fills in the parameters of a path or a name.
func (p *Paths) expand(text string) (string, error) {
	var missing error
	expanded, err := p.mapping.ExpandPath(text, p.parameterText(&missing))
	return p.onOwnDrive(expanded), errors.Join(err, missing)
}

// onOwnDrive completes a path such as \data\in.csv on Windows, where it is not absolute, but does not start in the
// mapping's folder either.
func (p *Paths) onOwnDrive(path string) string {
	if path == "" || !os.IsPathSeparator(path[0]) || filepath.IsAbs(path) {
		return path
	}
	dir, _ := filepath.Abs(p.InDir()) // Without a working folder there is no drive to add.
	return filepath.VolumeName(dir) + path
}

// parameterText returns a function that gives each parameter's value. It sets missing if one has none.
func (p *Paths) parameterText(missing *error) func(index int) string {
	return func(index int) string {
		if p.parameters.start[index].IsNull(0) {
			*missing = NoValueError(p.mapping.Parameters[index])
		}
		return p.parameters.start[index].Format(0)
	}
}

// PathCheck may refuse a path before anything opens it.
type PathCheck func(path string) error

// AnyPath refuses no path.
func AnyPath(string) error { return nil }

// LocalPath refuses a network path. It looks only at how the path is written.
func LocalPath(path string) error {
	slashed := strings.ReplaceAll(path, `\`, "/")
	if strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		return fmt.Errorf("%s: %w", path, ErrNetworkPath)
	}
	return nil
}

// SourceFiles returns the files that a source reads, and the lists that name them if it is indirect.
// A source without a path has none.
func (p *Paths) SourceFiles(source *model.Node, check PathCheck) (files, lists []string, err error) {
	file := source.File()
	if file.NeedsData() {
		return nil, nil, NeedsFileError(source)
	}
	if source.HasCommand() {
		return nil, nil, commandNotRunError(source)
	}
	if file.Path == "" {
		return nil, nil, nil
	}
	pattern, err := p.expand(file.Path)
	if err != nil {
		return nil, nil, err
	}
	if pattern == "" {
		return nil, nil, fmt.Errorf("its path %q is empty when the parameters are filled in", file.Path)
	}
	if err := check(pattern); err != nil {
		return nil, nil, err
	}
	matches, err := p.matches(pattern)
	if err != nil || !file.Indirect {
		return matches, nil, err
	}
	for _, list := range matches {
		listed, err := textfile.Listed(list, check)
		if err != nil {
			return nil, matches, err
		}
		files = append(files, listed...)
	}
	return files, matches, nil
}

// TargetFile returns the path and settings of one of a target's files. A name replaces the path's last element.
func (p *Paths) TargetFile(target *model.Vertex, name string) (string, model.File, error) {
	file, err := p.FileSettings(target.Node, AnyPath)
	if file.NeedsData() {
		err = NeedsFileError(target.Node)
	}
	if err != nil {
		return "", file, err
	}
	path, err := p.expand(file.Path)
	if err != nil {
		return "", file, err
	}
	file.Path = path
	if name != "" {
		path = filepath.Join(filepath.Dir(path), name)
	}
	path = p.writtenAt(path)
	// A file's format must match its name, if the name has a known extension.
	named := model.File{Path: name}
	switch {
	case named.HasKnownExtension():
		file.Path = name
	case named.IsGzipped():
		file.Path = name + file.Extension() + ".gz"
	case name != "":
		file.Path = name + file.Extension()
	}
	if problems := formats.CheckFile(file, true); problems != nil {
		return "", file, fmt.Errorf("%s: %w", path, problems[0].Err)
	}
	return path, file, nil
}

const rejectsSuffix = ".rejects.csv"

// BaseName returns the start of the names of the files that are kept for the mapping.
func (p *Paths) BaseName() string {
	own := strings.TrimSuffix(filepath.Base(p.options.Path), filepath.Ext(p.options.Path))
	return fileStem(p.mapping.Name, own)
}

// RunName is [Paths.BaseName], except that each session of a mapping has one of its own.
func (p *Paths) RunName() string {
	if p.options.Session == nil {
		return p.BaseName()
	}
	return fileStem(p.options.Session.Name, p.BaseName())
}

func fileStem(names ...string) string {
	for _, name := range names {
		if model.CheckFileName(name) == nil && model.CheckFileName(name+rejectsSuffix) == nil {
			return name
		}
	}
	return "mapping"
}

// RealPath gives the same text for all the paths that lead to a file, which need not exist.
// It does not touch the network.
func RealPath(path string) string {
	full, err := filepath.Abs(path)
	if err != nil || LocalPath(path) != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(full); err == nil {
		return resolved
	}
	if dir := filepath.Dir(full); dir != full {
		return filepath.Join(RealPath(dir), filepath.Base(full))
	}
	return full
}

// ShortPath names a file from dir if it is inside it.
func ShortPath(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// IsMissing reports whether nothing exists at a local path.
func IsMissing(path string) bool {
	if LocalPath(path) != nil {
		return false
	}
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
