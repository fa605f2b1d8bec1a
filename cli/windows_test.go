//go:build windows

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"

	"mapwright/cli"
	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func copying(t *testing.T) *mt.Job { return mt.New(t, mt.Source("A", "x"), mt.Target("A")) }

func TestPathsWithDrivesAndBackslashes(t *testing.T) {
	for name, spell := range map[string]func(dir string) string{
		"relative":        func(string) string { return `sub\` },
		"with a drive":    func(dir string) string { return dir + `\sub\` },
		"with slashes":    func(dir string) string { return strings.ToLower(filepath.ToSlash(dir)) + "/sub/" },
		"without a drive": func(dir string) string { return dir[len("C:"):] + `\sub\` },
		"as a long path":  func(dir string) string { return `\\?\` + dir + `\sub\` },
	} {
		t.Run(name, func(t *testing.T) {
			job := copying(t)
			folder := spell(filepath.Dir(job.Path))
			job.Write("sub/Grüße 1.csv", "A\r\ny\r\n")
			job.NodeNamed("SRC").File().Path, job.NodeNamed("TGT").File().Path = folder+"Grüße 1.csv", folder+"out.csv"
			job.Run()
			assert.Equal(t, "y", job.Rows("sub/out.csv"))
		})
	}
}

func TestAShareIsReadAndWritten(t *testing.T) {
	share := os.Getenv("MAPWRIGHT_TEST_SHARE")
	if share == "" {
		t.Skip("MAPWRIGHT_TEST_SHARE names no share")
	}
	dir, err := os.MkdirTemp(share, "")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	job := mt.New(t, mt.Source("A", ""), mt.Target("A"),
		mt.Target("A").From("SRC").Named("TABLE").On(model.Database{Path: "out.db", Table: "t"}))
	job.Path, job.NodeNamed("SRC").File().Path = filepath.Join(dir, "job.json"), "in*.csv"
	job.Write("in1.csv", "A\ny\n")
	assert.EqualValues(t, 1, job.Run().Tables[0].Inserted)
	assert.Equal(t, "y", job.Output())
}

func TestAPatternIgnoresCase(t *testing.T) {
	job := copying(t)
	job.Write("Day1.CSV", "A\n1\n")
	job.Write("day2.csv", "A\n2\n")
	job.NodeNamed("SRC").File().Path = "day*.csv"
	assert.Equal(t, "1 2", job.Output())
}

func TestNamesThatAreNoFilesAreRefused(t *testing.T) {
	for _, path := range []string{"nul", "CON.csv", `aux\out.csv`, "out.csv:hidden", "10:30.csv", "out.csv.",
		"a?.csv"} {
		job := copying(t)
		job.NodeNamed("TGT").File().Path = path
		assert.ErrorContains(t, job.Failure(), "cannot be a name on Windows", path)
	}
}

// holdAsExcelDoes opens a file for writing, and lets others only read it.
func holdAsExcelDoes(t *testing.T, path string) (release func()) {
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	require.NoError(t, err)
	return func() { require.NoError(t, windows.CloseHandle(handle)) }
}

func TestAFileThatExcelHoldsCanBeReadButNotReplaced(t *testing.T) {
	job := copying(t)
	defer holdAsExcelDoes(t, job.File("in.csv"))()
	job.Write("out.csv", "old")
	release := holdAsExcelDoes(t, job.File("out.csv"))
	assert.ErrorContains(t, job.Failure(), "out.csv: it is open in another program, such as Excel")
	release()
	assert.Equal(t, "x", job.Output())
}

func TestCommandsRunInCmd(t *testing.T) {
	job := copying(t).Declare("WORD string a&b")
	job.NodeNamed("SRC").File().Path, job.NodeNamed("SRC").File().Command = "", "echo A&& echo $$WORD"
	job.Commands = runtime.RunCommands
	assert.Equal(t, "a&b", job.Output(), "the value stays text")
}

func TestArgumentsMayHaveWildcards(t *testing.T) {
	job := copying(t)
	encoded, err := model.Encode(job.Mapping)
	require.NoError(t, err)
	job.Write("first.json", string(encoded))
	job.Write("second.JSON", "broken")
	t.Chdir(job.File(""))
	var printed strings.Builder
	assert.Equal(t, 1, cli.Execute([]string{"check", "*.json"}, &printed, &printed, designer))
	assert.Contains(t, printed.String(), "first.json")
	assert.Contains(t, printed.String(), "second.JSON")
}
