//go:build linux && cgo

package main

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mapwright/bench/largest"
	"mapwright/model"
)

// BenchmarkFirstFrame times the real program from its start until the X server has its first frame.
// A mapping that is named on the command line is in that frame.
func BenchmarkFirstFrame(b *testing.B) {
	program, frames := build(b), b.TempDir()
	d := newDesktop(b, "-fbdir", frames)
	d.env = append(d.env, "FYNE_THEME=light")
	screen, err := os.Open(filepath.Join(frames, "Xvfb_screen0"))
	require.NoError(b, err)
	b.Cleanup(func() { _ = screen.Close() })
	await := func(b *testing.B, painted bool) {
		require.Eventually(b, func() bool { return isPainted(screen) == painted }, patience, 2*time.Millisecond)
	}
	// The last cache serves the warm starts too, and so must outlive the cold ones.
	cache := b.TempDir
	example, err := filepath.Abs(filepath.Join("assets", "examples", "changing_dimension.json"))
	require.NoError(b, err)
	data, err := model.Encode(largest.Mapping())
	require.NoError(b, err)
	require.NoError(b, os.WriteFile(filepath.Join(d.dir, "largest.json"), data, 0o600))

	for _, each := range []struct {
		name string
		args []string
		// cold has every start be the user's first, with no compiled shaders and no index of fonts.
		cold bool
	}{
		{"example, cold", []string{example}, true},
		{"start screen", nil, false},
		{"example", []string{example}, false},
		{"largest", []string{"largest.json"}, false},
	} {
		b.Run(each.name, func(b *testing.B) {
			for b.Loop() {
				if each.cold {
					d.env = append(d.env, "XDG_CACHE_HOME="+cache())
				}
				designer := exec.Command(program, each.args...)
				d.start(designer)
				await(b, true)
				b.StopTimer()
				require.NoError(b, designer.Process.Kill())
				_ = designer.Wait() // It can only report the kill.
				await(b, false)
				b.StartTimer()
			}
		})
	}
}

// isPainted looks for the light theme's background in the middle line of a screen, which is in the XWD format.
// The desktop is black, and the window's frame is grey.
func isPainted(screen *os.File) bool {
	const headerSizeAt, heightAt, lineSizeAt, colorsAt, colorSize = 0, 20, 48, 76, 12
	header := make([]byte, 100)
	if _, err := screen.ReadAt(header, 0); err != nil {
		return false
	}
	field := func(at int) int64 { return int64(binary.BigEndian.Uint32(header[at:])) }
	line := make([]byte, field(lineSizeAt))
	_, err := screen.ReadAt(line, field(headerSizeAt)+field(colorsAt)*colorSize+field(heightAt)/2*field(lineSizeAt))
	light := 0
	for pixel := range slices.Chunk(line, 4) {
		if slices.Min(pixel[:3]) >= 0xf4 {
			light++
		}
	}
	return err == nil && light > 100
}
