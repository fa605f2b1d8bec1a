package runtime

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

// output is a file that one target writes, or several in turn.
type output struct {
	path string
	// usualPath is where it would be without [Options.OutDir], and so the path by which a source names it.
	usualPath string
	usual     place
	// matchedBy is a source whose pattern has found the file, which must then not grow any further.
	matchedBy *model.Vertex
	parts     []filePart
	// staged is nil in a preview.
	staged *commit.File
}

// filePart is what one target writes to a file.
type filePart struct {
	target  *model.Vertex
	file    model.File
	columns []string
}

func (o *output) last() filePart { return o.parts[len(o.parts)-1] }

// claimOutput reserves one of a target's files. The target's part is then the last of the output.
func (f *files) claimOutput(target *model.Vertex, name string, fields []connect.Field) (*output, error) {
	path, file, err := f.destination(target, name)
	if err != nil {
		return nil, err
	}
	part := filePart{target: target, file: file}
	for _, field := range fields {
		part.columns = append(part.columns, field.Name)
	}
	if out := f.outputs[path]; out != nil {
		if out.matchedBy != nil {
			return nil, fmt.Errorf("%s cannot write %s: it is one of the files that %s reads", target.Name, path, out.matchedBy.Name)
		}
		if err := out.add(part); err != nil {
			return nil, fmt.Errorf("%s cannot write %s: %s also writes that file, %w", target.Name, path, out.last().target.Name, err)
		}
		return out, nil
	}
	if err := f.refuseOwnFile(path, name != "", file.Append); err != nil {
		return nil, fmt.Errorf("%s cannot write %s: %w", target.Name, path, err)
	}
	usualPath, _, err := f.withoutOutDir().destination(target, name)
	if err != nil {
		return nil, err
	}
	if err := f.claims.Claim(path, target.Name); err != nil {
		return nil, err
	}
	usual := f.placeOf(target)
	if name != "" {
		usual = place{path: realPath(usualPath), relative: filepath.Join(filepath.Dir(usual.relative), name)}
	}
	f.outputs[path] = &output{path: path, usualPath: usualPath, usual: usual, parts: []filePart{part}}
	return f.outputs[path], nil
}

// withoutOutDir returns the files as they would be in a run that writes to the usual places.
func (f *files) withoutOutDir() *files {
	usual := *f
	usual.options.OutDir = ""
	return &usual
}

// refuseOwnFile keeps a target off the files that belong to the job, but are not claimed in every run.
func (f *files) refuseOwnFile(path string, computed, appends bool) error {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case strings.HasSuffix(name, stateSuffix) && (computed || strings.EqualFold(realPath(path), realPath(f.usualStatePath()))):
		return errors.New("that is the name of a mapping's state file")
	case computed && strings.HasSuffix(name, rejectsSuffix):
		return errors.New("that is the name of a mapping's rejects file")
	case !computed:
		return nil
	}
	// The files of a lookup's pattern may be those that the mapping keeps for each key, and adds to.
	if source := f.references[realPath(path)]; source != nil && (!appends || f.placeOf(source).pattern == "") {
		return fmt.Errorf("it is the file that %s reads", source.Name)
	}
	return nil
}

// realPath gives one spelling to the paths that lead to a file, which need not exist. It does not touch the network.
func realPath(path string) string {
	full, err := filepath.Abs(path)
	if err != nil || vetLocal(path) != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(full); err == nil {
		return resolved
	}
	if dir := filepath.Dir(full); dir != full {
		return filepath.Join(realPath(dir), filepath.Base(full))
	}
	return full
}

var errSameStep = errors.New("in the same load step; to write one part after the other, set load_order to different numbers")

// add takes a further part, unless it cannot share the file. The error continues a sentence.
func (o *output) add(next filePart) error {
	last := o.last()
	sameStep := last.target.LoadOrder() == next.target.LoadOrder()
	if sameStep && (namesFiles(last.target) || namesFiles(next.target)) {
		return errSameStep
	}
	if last.file.EffectiveFormat() == model.Workbook && next.file.EffectiveFormat() == model.Workbook {
		return o.addSheet(next)
	}
	return o.addText(next, sameStep)
}

func namesFiles(target *model.Vertex) bool {
	pin := target.NamingPin()
	return pin >= 0 && target.Stores(pin)
}

func (o *output) addSheet(next filePart) error {
	next.file.Sheet = connect.TargetSheet(next.file)
	if slices.ContainsFunc(o.parts, func(p filePart) bool { return strings.EqualFold(connect.TargetSheet(p.file), next.file.Sheet) }) {
		return fmt.Errorf("and its sheet %q: set sheet to another name", next.file.Sheet)
	}
	o.parts = append(o.parts, next)
	return nil
}

func (o *output) addText(next filePart, sameStep bool) error {
	last := o.last()
	isLines := func(p filePart) bool {
		return p.file.EffectiveFormat() == model.Delimited || p.file.EffectiveFormat() == model.Fixed
	}
	isJSONLines := func(p filePart) bool { return p.file.EffectiveFormat() == model.JSONLines }
	switch {
	case isLines(last) != isLines(next), isJSONLines(last) != isJSONLines(next):
		return errors.New("in another format")
	case !isLines(next) && !isJSONLines(next):
		return fmt.Errorf("and a %s file cannot be written in parts: combine the rows with a union", next.file.EffectiveFormat())
	case !strings.EqualFold(cmp.Or(last.file.Encoding, "UTF-8"), cmp.Or(next.file.Encoding, "UTF-8")):
		return errors.New("in another encoding: set encoding to the same name for both")
	case sameStep && !next.file.Append:
		return errSameStep
	}
	// Parts with the same columns are one table.
	if slices.ContainsFunc(o.parts, func(p filePart) bool {
		return p.file.Header == model.WithHeader && slices.EqualFunc(p.columns, next.columns, strings.EqualFold)
	}) {
		next.file.Header, next.file.HeaderPrefix = model.NoHeader, ""
	}
	o.parts = append(o.parts, next)
	return nil
}

// destination returns the path and settings of one of a target's files. A name replaces the path's last element.
func (f *files) destination(target *model.Vertex, name string) (string, model.File, error) {
	file := *target.File()
	if file.NeedsData() {
		return "", file, needsFile(target.Node)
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
		path = filepath.Join(f.options.outDir(), path)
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
