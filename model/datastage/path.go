package datastage

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/lazyregexp"
)

var absolutePath = lazyregexp.New(`^([A-Za-z]:([/\\]|$)|[/\\~])`)

func isAbsolute(text string) bool { return absolutePath().MatchString(text) }

// pathParts cuts a path of either style into its names. It drops those that lead out of the mapping's folder.
func pathParts(text string) []string {
	names := strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(names, func(name string) bool { return strings.Trim(name, ". ") == "" })
}

func endsInSeparator(text string) bool { return strings.TrimRight(text, `/\`) != text }

// localValue returns a parameter's value for use here, if it is a path on another machine: the name of a file, or
// for a folder the mapping's own.
func localValue(value string) string {
	parts := pathParts(value)
	switch {
	case !isAbsolute(value):
		return value
	case endsInSeparator(value):
		return "./"
	case len(parts) > 1 && path.Ext(parts[len(parts)-1]) != "":
		return parts[len(parts)-1]
	}
	return "."
}

// localPaths has the original of each path that the jobs use here, both in lower case. All jobs share it, since they
// pass files to each other.
type localPaths map[string]string

// claim returns the folder in which a file is kept apart from others of its name, or "".
func (p localPaths) claim(local, original string) (folder string) {
	for number := 2; ; number++ {
		key := strings.ToLower(path.Join(path.Dir(local), folder, path.Base(local)))
		if first, isTaken := p[key]; !isTaken || first == original {
			p[key] = original
			return folder
		}
		folder = "folder" + strconv.Itoa(number)
	}
}

// localPath returns where a stage's file is here. With the parameters' defaults, that is within the mapping's folder.
func (c *converter) localPath(s *stage, text string) (string, error) {
	text = strings.Trim(c.parameters.inSetting(text), `"' `)
	parts := pathParts(text)
	if len(parts) == 0 {
		return "", errors.New("it names no file")
	}
	if isAbsolute(text) {
		c.note(s.name, "its folder was on another machine, so its file is beside the mapping")
		parts = parts[len(parts)-1:]
	}
	for i, part := range parts {
		c.parameters.replace(part, func(p *parameter) string {
			c.localDefault(p, part, i == len(parts)-1)
			return ""
		})
	}
	withDefaults := func(text string, defaultOf func(*parameter) *string) string {
		expanded := c.parameters.replace(text, func(p *parameter) string { return *cmp.Or(defaultOf(p), &p.Name) })
		return path.Clean(strings.ReplaceAll(expanded, `\`, "/"))
	}
	local := withDefaults(path.Join(parts...), func(p *parameter) *string { return p.Default })
	if isAbsolute(local) || strings.HasPrefix(local+"/", "../") {
		return "", errors.New("its path would be outside the mapping's folder")
	}
	original := strings.ToLower(withDefaults(text, func(p *parameter) *string { return p.original }))
	if folder := c.library.paths.claim(local, original); folder != "" {
		c.note(s.name, "a file in another folder has the same name, so this one is in a folder of its own")
		parts = slices.Insert(parts, len(parts)-1, folder)
	}
	return path.Join(parts...), nil
}

// localDefault gives a parameter in a part of a path a default that stays in the mapping's folder.
func (c *converter) localDefault(p *parameter, part string, isLast bool) {
	if p.Type.Base != model.String || p.isPath {
		return
	}
	p.isPath = true
	isWhole, value := part == p.mention(), *cmp.Or(p.original, new(""))
	parts := pathParts(value)
	switch {
	case isWhole && isLast && len(parts) == 0:
		p.Default = nil
		return
	case isWhole && isLast && isAbsolute(value):
		parts = parts[len(parts)-1:]
	case isAbsolute(value), isWhole && len(parts) == 0:
		parts = []string{"."}
	case !strings.ContainsAny(value, `/\`) && value != "..":
		return
	}
	local := cmp.Or(path.Join(parts...), ".")
	if endsInSeparator(value) {
		local += "/"
	}
	p.Default, p.isSecret = &local, false
}

// fileFor names a file for rows that DataStage wrote to none.
func (c *converter) fileFor(s *stage) string {
	return exchange.FreeFileName(c.design.name+"_"+s.name, ".csv", map[string]bool{}) + ".csv"
}
