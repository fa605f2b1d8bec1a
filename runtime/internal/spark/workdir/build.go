package workdir

import (
	"reflect"
	"runtime/debug"
	"strings"
)

// Module is the path of Mapwright's module, and so of its program.
func Module() string {
	module, _, _ := strings.Cut(reflect.TypeFor[Dir]().PkgPath(), "/runtime/")
	return module
}

// OwnBuild is [BuildOf] for the running program.
func OwnBuild() string {
	info, _ := debug.ReadBuildInfo()
	return BuildOf(info)
}

// BuildOf names the version of Mapwright's code in a program, which may be another that uses it as a library.
func BuildOf(info *debug.BuildInfo) string {
	if info == nil {
		return ""
	}
	for _, dependency := range info.Deps {
		if dependency.Path == Module() {
			return dependency.Version
		}
	}
	return info.Main.Version
}
