//go:build cgo

// Framerate measures how many frames a second the designer's real window shows while the canvas is panned and
// while a node is dragged, in an empty mapping and in the largest. It fails if the largest gets less than half.
//
//	xvfb-run -a -s '-screen 0 1366x768x24' go run ./ui/framerate
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mapwright/bench/largest"
	"mapwright/model"
)

// rate is the result of one gesture in one view.
type rate struct {
	Name   string
	Frames float64
}

func main() {
	open := flag.String("open", "", "measure only this mapping, and print the rates as JSON")
	rounds := flag.Int("rounds", 3, "how many times to measure each mapping; the median is shown")
	flag.Parse()
	var err error
	if *open != "" {
		err = measure(*open)
	} else {
		err = compare(max(1, *rounds))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func compare(rounds int) error {
	var names []string
	samples := map[string][]float64{}
	for range rounds {
		for _, m := range []*model.Mapping{{Name: "empty"}, largest.Mapping()} {
			rates, err := measureApart(m)
			if err != nil {
				return err
			}
			for _, r := range rates {
				name := m.Name + ", " + r.Name
				if samples[name] == nil {
					names = append(names, name)
				}
				samples[name] = append(samples[name], r.Frames)
			}
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(samples[name]))[rounds/2] }
	var err error
	for _, name := range names {
		share := median(name) / median(names[0])
		fmt.Printf("%-32s %5.1f frames/s  %3.0f%%\n", name, median(name), 100*share)
		if share < 0.5 {
			err = errors.New("that is less than half the rate of an empty canvas")
		}
	}
	return err
}

// measureApart opens a mapping in a process of its own, with a home folder that is thrown away.
func measureApart(m *model.Mapping) (rates []rate, err error) {
	home, err := os.MkdirTemp("", "framerate")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()
	data, err := model.Encode(m)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(home, m.Name+".json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.Command(self, "-open", path)
	child.Stderr, child.Env = os.Stderr, os.Environ()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"} {
		child.Env = append(child.Env, name+"="+home)
	}
	output, err := child.Output()
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(output, &rates)
	return rates, err
}
