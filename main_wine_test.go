//go:build linux && cgo

package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

var windowsFolder = flag.String("windows", "", "the folder of the executables for Windows, to run under Wine")

// underWine returns the words that start one of the executables.
func underWine(t *testing.T, name string) []string {
	if *windowsFolder == "" {
		t.Skip("make test-windows runs this")
	}
	path, err := filepath.Abs(filepath.Join(*windowsFolder, name))
	require.NoError(t, err)
	wine, err := exec.LookPath("wine")
	require.NoError(t, err)
	return []string{wine, path}
}

func commandOf(program []string, args ...string) *exec.Cmd {
	return exec.Command(program[0], append(program[1:len(program):len(program)], args...)...)
}

func TestWindowsRunsTheScenariosAsLinuxDoes(t *testing.T) {
	programs := [][]string{underWine(t, "mapwright.exe"), {build(t)}}
	cases, err := filepath.Glob("runtime/testdata/scenarios/*")
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, scenario := range cases {
		t.Run(filepath.Base(scenario), func(t *testing.T) {
			var described struct{ Args []string }
			content, err := os.ReadFile(filepath.Join(scenario, "case.json"))
			require.NoError(t, errors.Join(err, json.Unmarshal(content, &described)))
			var files []map[string]string
			var statuses []int
			for _, program := range programs {
				run := commandOf(program,
					append([]string{"run", "mapping.json", "--out", "before"}, described.Args...)...)
				run.Dir = t.TempDir()
				require.NoError(t, os.CopyFS(run.Dir, os.DirFS(scenario)))
				output, _ := run.CombinedOutput()
				t.Logf("%s", output)
				files, statuses = append(files, mt.ReadFolder(t, run.Dir)),
					append(statuses, run.ProcessState.ExitCode())
			}
			assert.Equal(t, statuses[1], statuses[0])
			assert.Equal(t, files[1], files[0])
		})
	}
}

func TestWindowsCancelsARunAtCtrlC(t *testing.T) {
	job := mt.New(t, mt.Source("ID integer", strings.Repeat("1 ", 200_000)),
		mt.Expression("O = MD5(RPAD(ID, 1000000))"), mt.Target("O"))
	encoded, err := model.Encode(job.Mapping)
	require.NoError(t, err)
	job.Write("job.json", string(encoded))
	job.Write("out.csv", "old")
	before, run := job.Files(), commandOf(underWine(t, "mapwright.exe"), "run", "job.json")
	var messages strings.Builder
	run.Dir, run.Stderr = job.File(""), &messages
	require.NoError(t, run.Start())
	require.Eventually(t, func() bool {
		staged, _ := filepath.Glob(job.File(".mapwright-*.new"))
		return staged != nil
	}, patience, 50*time.Millisecond)
	require.NoError(t, run.Process.Signal(syscall.SIGINT)) // Wine turns it into Ctrl+C.
	assert.EqualError(t, run.Wait(), "exit status 1")
	assert.Contains(t, messages.String(), "cancelled; every target is as it was")
	assert.Equal(t, before, job.Files())
}

// wineDesktop has a Wine of its own, since Wine keeps to the display on which it was first started.
func wineDesktop(t *testing.T, serverOptions ...string) *desktop {
	d := newDesktop(t, serverOptions...)
	for _, name := range []string{"WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES"} {
		d.env = append(d.env, fmt.Sprint(name, "=", os.Getenv(name)))
	}
	// The server is that of the tests' own prefix. Ending it fails if none is running.
	endWine := func() { _ = exec.Command("sh", "-c", "/usr/lib/wine/wineserver -k; /usr/lib/wine/wineserver -w").Run() }
	endWine()
	t.Cleanup(endWine)
	for _, name := range []string{"fyne", "mapwright"} {
		settings, _ := filepath.Glob(filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/users/*/AppData/*", name))
		for _, folder := range settings {
			require.NoError(t, os.RemoveAll(folder))
		}
	}
	return d
}

func TestWindowsDesignerBuildsSavesAndRunsAMapping(t *testing.T) {
	designer := underWine(t, "mapwright-designer.exe")
	buildSaveAndRun(t, wineDesktop(t), designer, underWine(t, "mapwright.exe"))
}

func TestWindowsDesignerSaysWhatToDoWithoutOpenGL(t *testing.T) {
	designer := commandOf(underWine(t, "mapwright-designer.exe"))
	d := wineDesktop(t, "-extension", "GLX")
	d.start(designer)
	d.await("^Mapwright cannot start$")
	d.keys("Return")
	assert.EqualError(t, designer.Wait(), "exit status 1")
}
