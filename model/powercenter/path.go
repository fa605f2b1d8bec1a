package powercenter

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

var (
	absolutePath  = lazyregexp.New(`^([A-Za-z]:|[/\\~]|[A-Za-z][A-Za-z0-9+]*://|[^/\\]+@[^/\\]+:)`)
	mentionInPath = regexp.MustCompile(`\$\$?[\pL_][\pL\pN_]*`)
)

// pathParts cuts a path of either style into its names. It drops those that lead out of the mapping's folder.
func pathParts(text string) []string {
	names := strings.FieldsFunc(strings.Trim(text, `" `), func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(names, func(name string) bool { return strings.Trim(name, ". ") == "" })
}

// localPath is [pathParts], but keeps only the name of a file on another machine.
func localPath(text string) []string {
	parts := pathParts(text)
	if len(parts) > 0 && absolutePath().MatchString(strings.Trim(text, `" `)) {
		return parts[len(parts)-1:]
	}
	return parts
}

// path returns where a session's file is here: always within the mapping's folder, unless a parameter is given.
func (f flatFile) path(names fileSettings, stem string) string {
	return f.pathOf(names, f.settings.get(names.directory), f.settings.get(names.name), stem)
}

func (f flatFile) pathOf(names fileSettings, directory, name, stem string) string {
	guess := strings.ToLower(legalName(stem)) + names.extension
	name = strings.Trim(name, `"`)
	if len(pathParts(name)) == 0 {
		directory, name = cmp.Or(directory, names.defaultDirectory), guess
	}
	original := name
	if directory != "" && !absolutePath().MatchString(name) {
		original = strings.Trim(directory, `"`) + "/" + name
	}
	parts := pathParts(original)
	f.files = append(f.files, fileUse{f.node, strings.ToLower(path.Join(parts...)),
		absolutePath().MatchString(original)})
	if absolutePath().MatchString(original) {
		f.note(f.node.Name, "its folder was on another machine, so its file is beside the mapping")
		parts = f.localParts(parts)
	}
	for index, part := range parts {
		whole, last := mentionInPath.FindString(part) == part, index == len(parts)-1
		parts[index] = mentionInPath.ReplaceAllStringFunc(part, func(name string) string {
			p := f.parameter(name)
			p.used = true
			f.localDefault(p, whole, last, guess)
			if whole {
				return "$$" + p.Name
			}
			return "#" + p.Name + "#"
		})
	}
	return path.Join(parts...)
}

// localParts keeps only the name of another machine's file. Files of the same name from other folders get a folder
// each.
func (c *converter) localParts(parts []string) []string {
	original, local := strings.ToLower(path.Join(parts...)), parts[len(parts)-1:]
	for folders := (nameSet{"folder": 1}); ; local = []string{folders.claim("folder"), parts[len(parts)-1]} {
		key := strings.ToLower(path.Join(local...))
		if first, taken := c.paths[key]; !taken || first == original {
			c.paths[key] = original
			return local
		}
	}
}

// localDefault gives a parameter in a path a default that stays in the mapping's folder.
// It is told whether the parameter is a whole part of the path, and whether that part is the file's name.
func (c *converter) localDefault(p *parameter, whole, last bool, guess string) {
	switch {
	case p.Type.Base != model.String:
	case p.Default != nil && *p.Default != ".":
		local := pathParts(*p.Default)
		absolute := absolutePath().MatchString(*p.Default)
		switch {
		case absolute && last && whole && len(local) > 0:
			local = local[len(local)-1:]
		case absolute:
			local = nil
		}
		text := cmp.Or(path.Join(local...), ".")
		if !whole && strings.TrimRight(*p.Default, `/\`) != *p.Default {
			text += "/"
		}
		if text != *p.Default {
			c.note(p.Name, "its default is now a path within the mapping's folder")
			p.Default = &text
		}
	case p.Default != nil:
	case whole && last:
		c.needsData(p.Name, "this parameter names a file, and its default is a guess")
		p.Default = &guess
	case whole:
		p.Default = new(".")
	}
}

// checkPaths looks at the files that the parameters' defaults lead to.
func (c *converter) checkPaths() {
	users := map[string]*model.Node{}
	for _, node := range c.mapping.Nodes {
		file := node.File()
		if file == nil || file.Path == "" {
			continue
		}
		key := c.defaultPath(file)
		isTarget := node.Kind() == model.TargetKind
		switch other := users[key]; {
		case absolutePath().MatchString(key) || strings.HasPrefix(key+"/", "../"):
			// Pieces that are each harmless can add up to this.
			file.Path = strings.ToLower(strings.NewReplacer("$", "_", "#", "_").Replace(node.Name)) + ".dat"
			c.needsWork(node.Name, "its path would be outside the mapping's folder, so it is replaced")
		case isTarget && node.NamingPin() >= 0:
		case other == nil:
			users[key] = node
		case isTarget && other.Kind() == model.TargetKind:
			c.needsWork(node.Name, "it writes the same file as %q: give it another file, or join the two with a union",
				other.Name)
		case other.Kind() != node.Kind():
			c.note(node.Name, "it has the same file as %q, unless a run gives them different folders", other.Name)
		}
	}
}

// defaultPath returns, in lower case, the file that the parameters' defaults lead to.
func (c *converter) defaultPath(file *model.File) string {
	expanded, _ := c.mapping.ExpandPath(file.Path, func(index int) string {
		p := c.mapping.Parameters[index]
		return *cmp.Or(p.Default, &p.Name)
	})
	return strings.ToLower(path.Clean(strings.ReplaceAll(expanded, `\`, "/")))
}
