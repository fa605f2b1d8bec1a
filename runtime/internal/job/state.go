package job

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/value"
)

const stateVersion = 1

// State is what a mapping keeps from one successful run to the next.
type State struct {
	Version   int             `json:"version"`
	Variables []plan.Variable `json:"variables,omitempty"`
	Sequences []savedSequence `json:"sequences,omitempty"`
}

// savedSequence has both id and name, since a rename keeps only the one and an export only the other.
type savedSequence struct {
	ID   model.NodeID `json:"id"`
	Name string       `json:"name"`
	Next int64        `json:"next"`
}

const stateSuffix = ".state.json"

// usualStatePath follows the mapping's file, so that a copy of a mapping does not share its numbers.
func (f *Files) usualStatePath() string {
	if f.Options.Path == "" {
		return filepath.Join(f.Options.inDir(), f.Stem()+stateSuffix)
	}
	return statePathOf(f.Options.Path)
}

// StatePath returns where the run saves its state.
func (f *Files) StatePath() string {
	if f.IsTrial {
		return filepath.Join(f.Options.OutDir, filepath.Base(f.usualStatePath()))
	}
	return f.usualStatePath()
}

// lastStatePath returns the state that the run starts from. The first trial in a folder starts from the real one.
func (f *Files) lastStatePath() string {
	if _, err := os.Stat(f.StatePath()); errors.Is(err, fs.ErrNotExist) {
		return f.usualStatePath()
	}
	return f.StatePath()
}

func statePathOf(mapping string) string {
	return strings.TrimSuffix(mapping, filepath.Ext(mapping)) + stateSuffix
}

// CarryState lets a mapping that is saved under another name go on from its last run, rather than repeat its numbers.
// It does nothing if the old file has no state, or if the new one has some already.
func CarryState(fromMapping, toMapping string) error {
	data, err := os.ReadFile(statePathOf(fromMapping))
	if _, lacking := os.Stat(statePathOf(toMapping)); errors.Is(err, fs.ErrNotExist) || lacking == nil {
		return nil
	} else if err != nil {
		return err
	}
	return commit.WriteFile(statePathOf(toMapping), data)
}

func readState(path string) (*State, error) {
	saved := &State{Version: stateVersion}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	if err == nil {
		err = json.Unmarshal(data, saved, json.RejectUnknownMembers(true))
	}
	if saved.Version != stateVersion {
		err = fmt.Errorf("it has version %d, and this Mapwright reads version %d", saved.Version, stateVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("the state file %s cannot be read; fix it, or delete it to start again: %w", path, err)
	}
	return saved, nil
}

func (s *State) Encode() ([]byte, error) {
	data, err := json.Marshal(s, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}

func (s *State) variable(name string) int {
	return slices.IndexFunc(s.Variables, func(v plan.Variable) bool { return syntax.SameName(v.Name, name) })
}

func (s *State) sequence(v *model.Vertex) int {
	if index := slices.IndexFunc(s.Sequences, func(saved savedSequence) bool { return saved.ID == v.ID }); index >= 0 {
		return index
	}
	return slices.IndexFunc(s.Sequences, func(saved savedSequence) bool { return syntax.SameName(saved.Name, v.Name) })
}

// Resume returns the plan again, starting from the saved state, which it also returns.
func (f *Files) Resume(fresh *plan.Plan) (*plan.Plan, *State, error) {
	saved, err := readState(f.lastStatePath())
	if err != nil {
		return nil, nil, err
	}
	values := make([]*value.Column, len(f.given))
	for _, index := range fresh.Variables() {
		parameter := f.Mapping.Parameters[index]
		if entry := saved.variable(parameter.Name); entry >= 0 && f.given[index] == nil {
			if values[index], err = plan.ParameterValue(parameter, &saved.Variables[entry].Value); err != nil {
				return nil, nil, fmt.Errorf("parameter %s, as saved in %s: %w", parameter.Name, f.lastStatePath(), err)
			}
		}
	}
	f.start(f.Mapping, values)
	p := plan.NewPlan(model.Resolve(f.Mapping), f.Parameters)
	for _, v := range p.Persistent() {
		// A start that has been moved past the saved number wins, since that cannot repeat one. A cycle is meant to.
		sequence, isSequence := v.Settings.(*model.Sequence)
		counter, cycles := p.Steps[v].Counter, isSequence && sequence.Cycle
		if entry := saved.sequence(v); entry >= 0 && (cycles || (saved.Sequences[entry].Next > counter.Next) == (counter.Step > 0)) {
			counter.Next = saved.Sequences[entry].Next
		}
	}
	return p, saved, nil
}

// UpdateVariables takes in a run's results. It keeps the entries that this run had no use for, since a later one may.
func (s *State) UpdateVariables(p *plan.Plan) {
	for _, variable := range p.ValuesToSave() {
		s.Variables = put(s.Variables, s.variable(variable.Name), variable)
	}
}

// UpdateSequences does the same for the nodes that number rows.
func (s *State) UpdateSequences(p *plan.Plan) {
	persistent, entries := p.Persistent(), map[*model.Vertex]int{}
	for _, v := range persistent {
		entries[v] = s.sequence(v)
	}
	for _, v := range persistent {
		entry := entries[v]
		// A new node may have the old name of one that was renamed, whose entry that is.
		if entry >= 0 && s.Sequences[entry].ID != v.ID && p.Graph.Vertex(s.Sequences[entry].ID) != nil {
			entry = -1
		}
		s.Sequences = put(s.Sequences, entry, savedSequence{v.ID, v.Name, p.Steps[v].Counter.Next})
	}
}

// put replaces the item at an index, or with -1 adds one.
func put[T any](list []T, index int, item T) []T {
	if index < 0 {
		return append(list, item)
	}
	list[index] = item
	return list
}
