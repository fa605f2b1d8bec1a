package versions

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/jobfile"
	"mapwright/runtime"
)

// set is the jobs of a folder or an export, or else one job.
type set struct {
	// jobs has each by its folded path within the folder.
	jobs map[string]namedVersion
	only *Version
}

type namedVersion struct {
	Version
	name string
}

func (s *set) add(name string, v Version) {
	s.jobs[keyOf(name)] = namedVersion{v, filepath.ToSlash(name)}
}

// read takes a job's file, a folder, an export, or the empty file by which git stands for one that is not there.
func read(path string) (*set, error) {
	s := &set{jobs: map[string]namedVersion{}}
	if path == "/dev/null" || path == os.DevNull {
		return s, nil
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: no such file or folder", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return s, s.readFolder(path)
	case slices.Contains([]string{".xml", ".dsx"}, strings.ToLower(filepath.Ext(path))):
		return s, s.readExport(path)
	}
	v, err := Open(path)
	s.only = &v
	return s, err
}

func (s *set) readFolder(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case entry.IsDir() && name != "." && jobfile.IsLeftOut(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !jobfile.IsCandidate(entry.Name()) || !jobfile.IsJob(path):
			return nil
		}
		v, err := Open(path)
		s.add(name, v)
		return err
	})
}

func (s *set) readExport(path string) error {
	imports, err := runtime.Import(path)
	dir := filepath.Dir(path)
	open := func(path string) (*model.Mapping, error) {
		if m := s.jobs[keyOf(filepath.Base(path))].Mapping; m != nil {
			return m, nil
		}
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), fs.ErrNotExist)
	}
	for _, m := range imports.Mappings {
		s.add(m.Path(""), Version{Mapping: m.Mapping, Path: m.Path(dir), Title: path})
	}
	for _, shared := range imports.Shared {
		m := shared.Mapping
		s.add(shared.Name, Version{Mapping: m, Path: filepath.Join(dir, shared.Name), Title: path})
	}
	for _, w := range imports.Workflows {
		s.add(w.Path(""), Version{Workflow: w.Workflow, Path: w.Path(dir), Title: path, Open: open})
	}
	return err
}

// versionOf returns the set's one job, or else the one that is named like the file of another version.
func (s *set) versionOf(otherPath string) Version {
	if s.only != nil {
		return *s.only
	}
	return s.jobs[keyOf(filepath.Base(otherPath))].Version
}

// Find returns the version of a job that a file, a folder or an export has.
// In a folder or an export, it is found by the name of the job's own file.
func Find(path, jobPath string) (Version, error) {
	s, err := read(path)
	if err != nil {
		return Version{}, err
	}
	found := s.versionOf(jobPath)
	if found.kind() == "" {
		return found, fmt.Errorf("%s has no job that is named like %s", path, filepath.Base(jobPath))
	}
	return found, nil
}

// Diff lists the jobs whose logic differs between two files, folders or exports.
// If one path is a job's file, only that job is compared, with the files that it uses.
func Diff(oldPath, newPath string) ([]Difference, error) {
	before, err := read(oldPath)
	if err != nil {
		return nil, err
	}
	after, err := read(newPath)
	if err != nil {
		return nil, err
	}
	if before.only != nil || after.only != nil {
		return Between(before.versionOf(newPath), after.versionOf(oldPath))
	}
	differences, all := []Difference{}, maps.Clone(before.jobs)
	maps.Copy(all, after.jobs)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		was, now := before.jobs[key], after.jobs[key]
		if changes := now.changesSince(was.Version); changes != nil {
			differences = append(differences, Difference{Job: cmp.Or(now.name, was.name), Changes: changes})
		}
	}
	return differences, nil
}
