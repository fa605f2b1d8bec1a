package job

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/connect"
)

// Output is a file that one target writes, or several in turn.
type Output struct {
	Path string
	// UsualPath is where it would be without [Options.OutDir], and so the path by which a source names it.
	UsualPath string
	Usual     Place
	// MatchedBy is a source whose pattern has found the file, which must then not grow any further.
	MatchedBy *model.Vertex
	Parts     []filePart
	// Staged is nil in a preview.
	Staged *commit.File
}

// filePart is what one target writes to a file.
type filePart struct {
	Target  *model.Vertex
	File    model.File
	columns []string
}

func (o *Output) Last() filePart { return o.Parts[len(o.Parts)-1] }

// ClaimOutput reserves one of a target's files. The target's part is then the last of the output.
func (f *Files) ClaimOutput(target *model.Vertex, name string, fields []connect.Field) (*Output, error) {
	path, file, err := f.Destination(target, name)
	if err != nil {
		return nil, err
	}
	part := filePart{Target: target, File: file}
	for _, field := range fields {
		part.columns = append(part.columns, field.Name)
	}
	if out := f.Outputs[path]; out != nil {
		if out.MatchedBy != nil {
			return nil, fmt.Errorf("%s cannot write %s: it is one of the files that %s reads", target.Name, path, out.MatchedBy.Name)
		}
		if err := out.add(part); err != nil {
			return nil, fmt.Errorf("%s cannot write %s: %s also writes that file, %w", target.Name, path, out.Last().Target.Name, err)
		}
		return out, nil
	}
	if err := f.refuseOwnFile(path, name != "", file.Append); err != nil {
		return nil, fmt.Errorf("%s cannot write %s: %w", target.Name, path, err)
	}
	usualPath, _, err := f.withoutOutDir().Destination(target, name)
	if err != nil {
		return nil, err
	}
	if err := f.Claims.Claim(path, target.Name); err != nil {
		return nil, err
	}
	usual := f.PlaceOf(target)
	if name != "" {
		usual = Place{Path: RealPath(usualPath), relative: filepath.Join(filepath.Dir(usual.relative), name)}
	}
	f.Outputs[path] = &Output{Path: path, UsualPath: usualPath, Usual: usual, Parts: []filePart{part}}
	return f.Outputs[path], nil
}

// withoutOutDir returns the files as they would be in a run that writes to the usual places.
func (f *Files) withoutOutDir() *Files {
	usual := *f
	usual.Options.OutDir = ""
	return &usual
}

// refuseOwnFile keeps a target off the files that belong to the job, but are not claimed in every run.
func (f *Files) refuseOwnFile(path string, computed, appends bool) error {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case strings.HasSuffix(name, stateSuffix) && (computed || strings.EqualFold(RealPath(path), RealPath(f.usualStatePath()))):
		return errors.New("that is the name of a mapping's state file")
	case computed && strings.HasSuffix(name, rejectsSuffix):
		return errors.New("that is the name of a mapping's rejects file")
	case !computed:
		return nil
	}
	// The files of a lookup's pattern may be those that the mapping keeps for each key, and adds to.
	if source := f.references[RealPath(path)]; source != nil && (!appends || f.PlaceOf(source).pattern == "") {
		return fmt.Errorf("it is the file that %s reads", source.Name)
	}
	return nil
}

// RealPath gives one spelling to the paths that lead to a file, which need not exist. It does not touch the network.
func RealPath(path string) string {
	full, err := filepath.Abs(path)
	if err != nil || VetLocal(path) != nil {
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

var errSameStep = errors.New("in the same load step; to write one part after the other, set load_order to different numbers")

// add takes a further part, unless it cannot share the file. The error continues a sentence.
func (o *Output) add(next filePart) error {
	last := o.Last()
	sameStep := last.Target.LoadOrder() == next.Target.LoadOrder()
	if sameStep && (NamesFiles(last.Target) || NamesFiles(next.Target)) {
		return errSameStep
	}
	if last.File.EffectiveFormat() == model.Workbook && next.File.EffectiveFormat() == model.Workbook {
		return o.addSheet(next)
	}
	return o.addText(next, sameStep)
}

func NamesFiles(target *model.Vertex) bool {
	pin := target.NamingPin()
	return pin >= 0 && target.Stores(pin)
}

func (o *Output) addSheet(next filePart) error {
	next.File.Sheet = connect.TargetSheet(next.File)
	if slices.ContainsFunc(o.Parts, func(p filePart) bool { return strings.EqualFold(connect.TargetSheet(p.File), next.File.Sheet) }) {
		return fmt.Errorf("and its sheet %q: set sheet to another name", next.File.Sheet)
	}
	o.Parts = append(o.Parts, next)
	return nil
}

func (o *Output) addText(next filePart, sameStep bool) error {
	last := o.Last()
	isLines := func(p filePart) bool {
		return p.File.EffectiveFormat() == model.Delimited || p.File.EffectiveFormat() == model.Fixed
	}
	isJSONLines := func(p filePart) bool { return p.File.EffectiveFormat() == model.JSONLines }
	switch {
	case isLines(last) != isLines(next), isJSONLines(last) != isJSONLines(next):
		return errors.New("in another format")
	case !isLines(next) && !isJSONLines(next):
		return fmt.Errorf("and a %s file cannot be written in parts: combine the rows with a union", next.File.EffectiveFormat())
	case !strings.EqualFold(cmp.Or(last.File.Encoding, "UTF-8"), cmp.Or(next.File.Encoding, "UTF-8")):
		return errors.New("in another encoding: set encoding to the same name for both")
	case sameStep && !next.File.Append:
		return errSameStep
	}
	// Parts with the same columns are one table.
	if slices.ContainsFunc(o.Parts, func(p filePart) bool {
		return p.File.Header == model.WithHeader && slices.EqualFunc(p.columns, next.columns, strings.EqualFold)
	}) {
		next.File.Header, next.File.HeaderPrefix = model.NoHeader, ""
	}
	o.Parts = append(o.Parts, next)
	return nil
}

// Destination returns the path and settings of one of a target's files. A name replaces the path's last element.
func (f *Files) Destination(target *model.Vertex, name string) (string, model.File, error) {
	file := *target.File()
	if file.NeedsData() {
		return "", file, NeedsFile(target.Node)
	}
	path, err := f.expand(file.Path)
	if err != nil {
		return "", file, err
	}
	file.Path = path
	if name != "" {
		path = filepath.Join(filepath.Dir(path), name)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.Options.outDir(), path)
	}
	// What a file holds must match its name, where the name says.
	switch named := (model.File{Path: name}); {
	case slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls"}, named.Extension()), named.EffectiveFormat() != model.Delimited:
		file.Path = name
	case named.IsGzipped():
		file.Path = name + file.Extension() + ".gz"
	case name != "":
		file.Path = name + file.Extension()
	}
	if problems := connect.CheckFile(file, true); problems != nil {
		return "", file, fmt.Errorf("%s: %w", path, problems[0].Err)
	}
	return path, file, nil
}
