package job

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

// Files works out which files a mapping reads and writes. A run and a preview share it,
// so that a preview meets the same clashes.
type Files struct {
	Options Options
	Mapping *model.Mapping
	parameterValues
	Claims *commit.Claims
	// Read lists every source's files, and origins index it. It grows only between load steps.
	Read []string
	// tables likewise names what is read from databases.
	tables  []string
	Sources map[*model.Vertex]sourceFiles
	Places  map[*model.Vertex]Place
	// references has, by real path, the sources whose files a target may replace on purpose, but the data must not name.
	references map[string]*model.Vertex
	// Outputs has the targets' files by path.
	Outputs map[string]*Output
	// IsTrial is set when the saved state is written under the options' OutDir.
	IsTrial bool
}

type sourceFiles struct {
	Paths []string
	First int32
	Err   error
	// WrittenEarlier is set in a preview, for a table that an earlier load step writes.
	WrittenEarlier bool
	// Database is nil for a source that has none.
	Database *databaseSource
}

const SampleRows = -1

func NewFiles(m *model.Mapping, options Options) (*Files, error) {
	f := &Files{
		Options: options, Mapping: m, Claims: commit.NewClaims(),
		Sources: map[*model.Vertex]sourceFiles{}, references: map[string]*model.Vertex{}, Outputs: map[string]*Output{},
		Places: map[*model.Vertex]Place{},
	}
	if options.Path != "" {
		f.Claims.Protect(options.Path, "the mapping itself")
	}
	if options.ParameterFile != "" {
		f.Claims.Protect(options.ParameterFile, "the parameter file")
	}
	var err error
	f.parameterValues, err = options.readParameters(m)
	return f, err
}

// expand fills in the parameters of a path or a name.
func (f *Files) expand(text string) (string, error) {
	var missing error
	expanded, err := f.Mapping.ExpandPath(text, f.parameterText(&missing))
	return expanded, errors.Join(err, missing)
}

// parameterText returns a function that gives each parameter's value, and notes in missing if one has none.
func (f *Files) parameterText(missing *error) func(index int) string {
	return func(index int) string {
		if f.Parameters[index].IsNull(0) {
			*missing = NoValue(f.Mapping.Parameters[index])
		}
		return f.Parameters[index].Format(0)
	}
}

func NoValue(parameter model.Parameter) error {
	return fmt.Errorf("the parameter %s %w", parameter.Name, ErrNoValue)
}

// Locate finds a source's files, and keeps outputs off them if its rows are carried to a target.
// Vet may refuse a path before it is touched.
// An error waits until the source is read.
func (f *Files) Locate(source *model.Vertex, carried bool, vet func(path string) error) {
	if source.Database() != nil {
		f.Sources[source] = f.addDatabaseSource(source, vet)
		return
	}
	paths, lists, err := f.PathsOf(source.Node, vet)
	f.AddSource(source, paths, err)
	f.Protect(source, lists, true)
	f.Protect(source, paths, carried)
}

func (f *Files) AddSource(source *model.Vertex, paths []string, err error) {
	f.Sources[source] = sourceFiles{Paths: paths, First: int32(len(f.Read)), Err: err}
	f.Read = append(f.Read, paths...)
}

func (f *Files) Protect(source *model.Vertex, paths []string, carried bool) {
	for _, path := range paths {
		if carried {
			f.Claims.Protect(path, "the file that "+source.Name+" reads")
		} else {
			f.references[RealPath(path)] = source
		}
	}
}

// ReaderOf returns a source that reads a file, or nil.
func (f *Files) ReaderOf(file os.FileInfo) *model.Node {
	for source, located := range f.Sources {
		for _, path := range located.Paths {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, file) {
				return source.Node
			}
		}
	}
	return nil
}

// PathsOf returns the files that a source reads, and the lists that name them if it is indirect. One without a path has none.
func (f *Files) PathsOf(source *model.Node, vet func(path string) error) (paths, lists []string, err error) {
	file := source.File()
	if file.NeedsData() {
		return nil, nil, NeedsFile(source)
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
	matches, err := connect.Expand(f.Options.inDir(), pattern)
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

// NeedsFile is the error of a source or target whose file is nowhere yet.
func NeedsFile(n *model.Node) error {
	return fmt.Errorf("%s %w (%s): give its file a path, or %s", n.Name, ErrNeedsData, n.File().Needs, redirectAdvice(n))
}

func redirectAdvice(n *model.Node) string {
	return fmt.Sprintf("run with --%s %s=FILE", n.Kind().Name, n.Name)
}

func AnyPath(string) error { return nil }

// VetLocal refuses a network path, by its spelling alone.
func VetLocal(path string) error {
	if slashed := strings.ReplaceAll(path, `\`, "/"); strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		return fmt.Errorf("%s: %w", path, ErrNetworkPath)
	}
	return nil
}

// ReadsSamples reports whether a source gives its sample rows: they are its only data, or they are preferred.
// Those of a source that needs data were made up, so a run never takes them.
func ReadsSamples(source *model.Source, preferred bool) bool {
	isTyped := source.Database == nil && source.File.Path == "" && !source.File.NeedsData()
	return isTyped || preferred && len(source.Rows) > 0
}

// Open reads a source's files or its sample rows. If it is to read neither, it gives the reason that was found for that.
func (f *Files) Open(source *model.Vertex, fields []connect.Field, preferSamples bool) (connect.Reader, error) {
	settings, _ := source.Settings.(*model.Source)
	if ReadsSamples(settings, preferSamples) {
		return connect.OpenRows(settings.Rows, SampleRows, settings.File, fields)
	}
	found := f.Sources[source]
	if found.Err != nil {
		return nil, found.Err
	}
	return connect.OpenFiles(found.Paths, found.First, settings.File, fields)
}

// FileName implements [transform.Storage].
func (f *Files) FileName(file int32) string {
	if file == SampleRows {
		return ""
	}
	if file <= transform.FirstTable {
		return f.tables[transform.FirstTable-file]
	}
	return ShortPath(f.Options.inDir(), f.Read[file])
}

// ShortPath names a file from dir if it is inside it.
func ShortPath(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

func TotalBytes(paths []string) int64 {
	var total int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	return total
}

// Stem returns the start of the names of the files that a run keeps beside its targets.
func (f *Files) Stem() string {
	own := strings.TrimSuffix(filepath.Base(f.Options.Path), filepath.Ext(f.Options.Path))
	for _, name := range []string{f.Mapping.Name, own} {
		if model.CheckFileName(name) == nil && model.CheckFileName(name+rejectsSuffix) == nil {
			return name
		}
	}
	return "mapping"
}

// ClaimRejects reserves the rejects file, which even a clean run may have to remove.
func (f *Files) ClaimRejects() (string, error) {
	path := filepath.Join(f.Options.outDir(), f.Stem()+rejectsSuffix)
	return path, f.Claims.Claim(path, "the rejects file")
}

const rejectsSuffix = ".rejects.csv"

// InDir returns the folder in which the sources' relative paths start.
func (f *Files) InDir() string { return f.Options.inDir() }

// OutDir returns the folder in which the targets' relative paths start.
func (f *Files) OutDir() string { return f.Options.outDir() }
