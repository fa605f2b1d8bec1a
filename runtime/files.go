package runtime

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/transform"
)

// files works out which files a mapping reads and writes. A run and a preview share it,
// so that a preview meets the same clashes.
type files struct {
	options Options
	mapping *model.Mapping
	parameterValues
	claims *commit.Claims
	// read lists every source's files, and origins index it. It grows only between load steps.
	read []string
	// tables likewise names what is read from databases.
	tables  []string
	sources map[*model.Vertex]sourceFiles
	places  map[*model.Vertex]place
	// references has, by real path, the sources whose files a target may replace on purpose, but the data must not name.
	references map[string]*model.Vertex
	// outputs has the targets' files by path.
	outputs map[string]*output
	// isTrial is set when the saved state is written under the options' OutDir.
	isTrial bool
}

type sourceFiles struct {
	paths []string
	first int32
	err   error
	// writtenEarlier is set in a preview, for a table that an earlier load step writes.
	writtenEarlier bool
	// database is nil for a source that has none.
	database *databaseSource
}

const sampleRows = -1

func newFiles(m *model.Mapping, options Options) (*files, error) {
	f := &files{
		options: options, mapping: m, claims: commit.NewClaims(),
		sources: map[*model.Vertex]sourceFiles{}, references: map[string]*model.Vertex{}, outputs: map[string]*output{},
		places: map[*model.Vertex]place{},
	}
	if options.Path != "" {
		f.claims.Protect(options.Path, "the mapping itself")
	}
	if options.ParameterFile != "" {
		f.claims.Protect(options.ParameterFile, "the parameter file")
	}
	var err error
	f.parameterValues, err = options.readParameters(m)
	return f, err
}

// expand fills in the parameters of a path or a name.
func (f *files) expand(text string) (string, error) {
	var missing error
	expanded, err := f.mapping.ExpandPath(text, f.parameterText(&missing))
	return expanded, errors.Join(err, missing)
}

// parameterText returns a function that gives each parameter's value, and notes in missing if one has none.
func (f *files) parameterText(missing *error) func(index int) string {
	return func(index int) string {
		if f.parameters[index].IsNull(0) {
			*missing = noValue(f.mapping.Parameters[index])
		}
		return f.parameters[index].Format(0)
	}
}

func noValue(parameter model.Parameter) error {
	return fmt.Errorf("the parameter %s %w", parameter.Name, ErrNoValue)
}

// locate finds a source's files, and keeps outputs off them if its rows are carried to a target.
// Vet may refuse a path before it is touched.
// An error waits until the source is read.
func (f *files) locate(source *model.Vertex, carried bool, vet func(path string) error) {
	if source.Database() != nil {
		f.sources[source] = f.addDatabaseSource(source, vet)
		return
	}
	paths, lists, err := f.pathsOf(source.Node, vet)
	f.addSource(source, paths, err)
	f.protect(source, lists, true)
	f.protect(source, paths, carried)
}

func (f *files) addSource(source *model.Vertex, paths []string, err error) {
	f.sources[source] = sourceFiles{paths: paths, first: int32(len(f.read)), err: err}
	f.read = append(f.read, paths...)
}

func (f *files) protect(source *model.Vertex, paths []string, carried bool) {
	for _, path := range paths {
		if carried {
			f.claims.Protect(path, "the file that "+source.Name+" reads")
		} else {
			f.references[realPath(path)] = source
		}
	}
}

// readerOf returns a source that reads a file, or nil.
func (f *files) readerOf(file os.FileInfo) *model.Node {
	for source, located := range f.sources {
		for _, path := range located.paths {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, file) {
				return source.Node
			}
		}
	}
	return nil
}

// pathsOf returns the files that a source reads, and the lists that name them if it is indirect. One without a path has none.
func (f *files) pathsOf(source *model.Node, vet func(path string) error) (paths, lists []string, err error) {
	file := source.File()
	if file.NeedsData() {
		return nil, nil, needsFile(source)
	}
	if file.Path == "" {
		return nil, nil, nil
	}
	pattern, err := f.expand(file.Path)
	if err != nil {
		return nil, nil, err
	}
	if pattern == "" {
		return nil, nil, fmt.Errorf("its path, %s, is empty once the parameters are filled in", file.Path)
	}
	if err := vet(pattern); err != nil {
		return nil, nil, err
	}
	matches, err := connect.Expand(f.options.inDir(), pattern)
	if err != nil || !file.Indirect {
		return matches, nil, err
	}
	paths, err = filesInLists(matches, vet)
	return paths, matches, err
}

func filesInLists(lists []string, vet func(path string) error) (paths []string, err error) {
	for _, list := range lists {
		found, err := connect.Listed(list, vet)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// needsFile is the error of a source or target whose file is nowhere yet.
func needsFile(n *model.Node) error {
	return fmt.Errorf("%s %w (%s): give its file a path, or %s", n.Name, ErrNeedsData, n.File().Needs, redirectAdvice(n))
}

func redirectAdvice(n *model.Node) string {
	return fmt.Sprintf("run with --%s %s=FILE", n.Kind().Name, n.Name)
}

func anyPath(string) error { return nil }

// vetLocal refuses a network path, by its spelling alone.
func vetLocal(path string) error {
	if slashed := strings.ReplaceAll(path, `\`, "/"); strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		return fmt.Errorf("%s: %w", path, ErrNetworkPath)
	}
	return nil
}

// readsSamples reports whether a source gives its sample rows: they are its only data, or they are preferred.
// Those of a source that needs data were made up, so a run never takes them.
func readsSamples(source *model.Source, preferred bool) bool {
	isTyped := source.Database == nil && source.File.Path == "" && !source.File.NeedsData()
	return isTyped || preferred && len(source.Rows) > 0
}

// open reads a source's files or its sample rows. If it is to read neither, it gives the reason that was found for that.
func (f *files) open(source *model.Vertex, fields []connect.Field, preferSamples bool) (connect.Reader, error) {
	settings, _ := source.Settings.(*model.Source)
	if readsSamples(settings, preferSamples) {
		return connect.OpenRows(settings.Rows, sampleRows, settings.File, fields)
	}
	found := f.sources[source]
	if found.err != nil {
		return nil, found.err
	}
	return connect.OpenFiles(found.paths, found.first, settings.File, fields)
}

// FileName implements [transform.World].
func (f *files) FileName(file int32) string {
	if file == sampleRows {
		return ""
	}
	if file <= transform.FirstTable {
		return f.tables[transform.FirstTable-file]
	}
	return shortPath(f.options.inDir(), f.read[file])
}

// shortPath names a file from dir if it is inside it.
func shortPath(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

func totalBytes(paths []string) int64 {
	var total int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	return total
}

// stem returns the start of the names of the files that a run keeps beside its targets.
func (f *files) stem() string {
	own := strings.TrimSuffix(filepath.Base(f.options.Path), filepath.Ext(f.options.Path))
	for _, name := range []string{f.mapping.Name, own} {
		if commit.CheckName(name) == nil && commit.CheckName(name+rejectsSuffix) == nil {
			return name
		}
	}
	return "mapping"
}

// claimRejects reserves the rejects file, which even a clean run may have to remove.
func (f *files) claimRejects() (string, error) {
	path := filepath.Join(f.options.outDir(), f.stem()+rejectsSuffix)
	return path, f.claims.Claim(path, "the rejects file")
}

const rejectsSuffix = ".rejects.csv"
