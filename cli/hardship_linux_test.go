package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// hardship is a mapping that writes out/all.csv and a file for each key, with a version in every row.
type hardship struct {
	*mt.Job
	t *testing.T
}

func newHardship(t *testing.T, keys, rows int) hardship {
	var data strings.Builder
	for row := range rows {
		fmt.Fprintf(&data, "k%d,%d ", row%keys, row)
	}
	h := hardship{
		mt.New(t, mt.Source("K, N integer", data.String()), mt.Expression("V = $$V", "FileName = K || '.csv'"),
			mt.Target("N, V").Named("ALL").At("out/all.csv"),
			mt.Target("N, V, FileName").From("EXP").At("out/each.csv"),
		).Declare("V string old"),
		t,
	}
	h.save("job.json")
	return h
}

func (h hardship) save(name string) {
	encoded, err := model.Encode(h.Mapping)
	require.NoError(h.t, err)
	h.Write(name, string(encoded))
}

func (h hardship) command(args ...string) *exec.Cmd {
	command := exec.Command("cli", append([]string{"run"}, args...)...)
	command.Dir, command.Stderr = h.File(""), &bytes.Buffer{}
	return command
}

// targets runs the mapping to its end, and returns all that its output folder then holds.
func (h hardship) targets(version string) map[string]string {
	command := h.command("job.json", "--param", "V="+version)
	require.NoError(h.t, command.Run(), "%s", command.Stderr)
	return mt.ReadFolder(h.t, h.File("out"))
}

// held starts a run that reads a pipe, and returns once it has staged its targets. Closing the pipe lets it finish.
func (h hardship) held(mapping string, args ...string) (*exec.Cmd, *os.File) {
	return h.heldOn(&bytes.Buffer{}, mapping, args...)
}

func (h hardship) heldOn(messages io.Writer, mapping string, args ...string) (*exec.Cmd, *os.File) {
	pipe := filepath.Join(h.t.TempDir(), "in.csv")
	require.NoError(h.t, syscall.Mkfifo(pipe, 0o600))
	command := h.command(append([]string{mapping, "--source", "SRC=" + pipe}, args...)...)
	command.Stderr = messages
	require.NoError(h.t, command.Start())
	h.t.Cleanup(func() { _ = command.Process.Kill() })
	rows, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	require.NoError(h.t, err)
	_, err = rows.WriteString("K,N\nk0,1\n")
	require.NoError(h.t, err)
	return command, rows
}

func TestAKillAtAnyMomentLeavesEachTargetOldOrNew(t *testing.T) {
	h, random := newHardship(t, 40, 20_000), rand.New(rand.NewPCG(9, 9))
	started := time.Now()
	renewed := h.targets("new")
	whole, old := time.Since(started), h.targets("old")
	for range 12 {
		command := h.command("job.json", "--param", "V=new")
		require.NoError(t, command.Start())
		time.Sleep(time.Duration(random.Float64() * float64(whole)))
		require.NoError(t, command.Process.Kill())
		_ = command.Wait() // It has either been killed or finished.
		left := mt.ReadFolder(t, h.File("out"))
		for name := range old {
			require.True(t, left[name] == old[name] || left[name] == renewed[name], "%s is neither old nor new", name)
		}
		require.True(t, maps.Equal(old, h.targets("old")), "the next run clears what was left behind")
	}
}

func TestCtrlCStopsARunCleanly(t *testing.T) {
	h := newHardship(t, 2, 10)
	old := h.targets("old")
	command, rows := h.held("job.json")
	require.NoError(t, command.Process.Signal(os.Interrupt))
	assert.EqualError(t, command.Wait(), "exit status 1")
	assert.Contains(t, fmt.Sprint(command.Stderr), "cancelled; every target is as it was")
	assert.Equal(t, old, mt.ReadFolder(t, h.File("out")))
	require.NoError(t, rows.Close())
}

func TestASecondRunOfAMappingIsRefusedWhileTheFirstWrites(t *testing.T) {
	h := newHardship(t, 2, 10)
	first, rows := h.held("job.json", "--param", "V=first")
	second := h.command("job.json")
	assert.EqualError(t, second.Run(), "exit status 1")
	assert.Contains(t, fmt.Sprint(second.Stderr), "another run of this mapping is writing to that folder")
	require.NoError(t, rows.Close())
	require.NoError(t, first.Wait(), "%s", first.Stderr)
	assert.Equal(t, map[string]string{"all.csv": "N,V\n1,first\n", "k0.csv": "N,V\n1,first\n"},
		mt.ReadFolder(t, h.File("out")))
}

func TestTwoMappingsThatAppendToOneFileLoseNoRows(t *testing.T) {
	h := newHardship(t, 1, 1)
	h.NodeNamed("ALL").File().Append = true
	h.save("job.json")
	h.Name = "other"
	h.save("other.json")
	h.targets("old")

	slow, rows := h.held("other.json", "--param", "V=slow")
	quick := h.command("job.json", "--param", "V=quick")
	require.NoError(t, quick.Start())
	require.NoError(t, rows.Close())
	require.NoError(t, slow.Wait(), "%s", slow.Stderr)
	require.NoError(t, quick.Wait(), "%s", quick.Stderr)
	assert.Equal(t, "N,V\n0,old\n1,slow\n0,quick\n", h.Files()["out/all.csv"])
}

func TestNamesThatDifferOnlyInCaseStopTheRun(t *testing.T) {
	h := newHardship(t, 2, 10)
	old := h.targets("old")
	h.Write("in.csv", "K,N\nk0,1\nK0,2\n")
	command := h.command("job.json")
	assert.EqualError(t, command.Run(), "exit status 1")
	assert.Regexp(t, `K0\.csv.*k0\.csv`, fmt.Sprint(command.Stderr))
	assert.Equal(t, old, mt.ReadFolder(t, h.File("out")))
}

// onSmallDisk runs shell commands with out/ as a disk of 128 KiB that only they can see,
// and returns what they print and leave there.
func (h hardship) onSmallDisk(commands string) (string, map[string]string) {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", h.t.TempDir()).Run() != nil {
		h.t.Skip("this machine does not let a user mount a private disk")
	}
	require.NoError(h.t, os.Mkdir(h.File("out"), 0o755))
	shell := exec.Command("unshare", "-rm", "sh", "-ec",
		"mount -t tmpfs -o size=128k none out\n"+commands+"\ncp -a out left")
	shell.Dir = h.File("")
	output, err := shell.CombinedOutput()
	require.NoError(h.t, err, "%s", output)
	return string(output), mt.ReadFolder(h.t, h.File("left"))
}

func TestAFullDiskLeavesTheOldTargets(t *testing.T) {
	for name, cause := range map[string]string{
		"a target": "cli run job.json --param V=" + strings.Repeat("x", 200),
		"a temporary file": "cli run sorting.json --memory 1MiB --temp-dir out --out elsewhere --param V=" +
			strings.Repeat("x", 5000),
	} {
		t.Run(name, func(t *testing.T) {
			h := newHardship(t, 2, 2000)
			h.Mapping = mt.New(t, mt.Source("K, N integer", "k,1"), mt.Expression("V = $$V"),
				mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "N"}}}), mt.Target("N, V"),
			).Declare("V string old").Mapping
			h.save("sorting.json")
			output, left := h.onSmallDisk(
				"cli run job.json >/dev/null\ncp -a out before\n" + cause + " || echo status $?")
			assert.Contains(t, output, "no space left on device")
			assert.Contains(t, output, "status 1")
			assert.Equal(t, mt.ReadFolder(t, h.File("before")), left)
		})
	}
}

func TestAReadOnlyFolderIsNamedAndLeftAlone(t *testing.T) {
	h := newHardship(t, 2, 10)
	output, left := h.onSmallDisk("cli run job.json >/dev/null\ncp -a out before\nmount -o remount,bind,ro out\n" +
		"cli run job.json --param V=new || echo status $?")
	assert.Regexp(t, `cannot write to .*out: read-only file system\nstatus 1`, output)
	assert.Equal(t, mt.ReadFolder(t, h.File("before")), left)
}

func TestALongRunDrawsItsProgressOnATerminal(t *testing.T) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer screen.Close() //nolint:errcheck // Only read from.
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|syscall.O_NOCTTY, 0)
	require.NoError(t, err)

	h := newHardship(t, 1, 1)
	command, rows := h.heldOn(terminal, "job.json")
	require.NoError(t, terminal.Close())
	time.Sleep(400 * time.Millisecond) // A bar appears only once a run has taken a while.
	require.NoError(t, rows.Close())
	drawn, _ := io.ReadAll(screen) // A terminal ends with an error once nothing has it open.
	require.NoError(t, command.Wait())
	assert.Contains(t, string(drawn), "1 read")
}
