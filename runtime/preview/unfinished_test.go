package preview_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	mt "mapwright/runtime/mappingtest"
)

func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "600", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// unsettle makes one of the changes that a mapping goes through while it is being built.
func unsettle(t *rapid.T, m *model.Mapping) {
	list := rapid.SampledFrom(rapid.SampledFrom(m.Nodes).Draw(t, "node").Lists()).Draw(t, "list")
	if len(*list.Ports) == 0 || len(m.Links) == 0 {
		return
	}
	index, link := rapid.IntRange(0, len(*list.Ports)-1).Draw(t, "port"), rapid.IntRange(0, len(m.Links)-1).Draw(t,
		"link")
	port := &(*list.Ports)[index]
	switch rapid.IntRange(0, 10).Draw(t, "change") {
	case 0:
		m.Links = slices.Delete(m.Links, link, link+1)
	case 1:
		m.Links[link].From = rapid.SampledFrom(m.Links).Draw(t, "other link").From
	case 2:
		*list.Ports = slices.Delete(*list.Ports, index, index+1)
	case 3:
		port.Type = model.Type{Base: rapid.SampledFrom(model.PortBases()).Draw(t, "type")}
	case 4:
		text := []rune(port.Expr)
		port.Expr = string(text[:rapid.IntRange(0, len(text)).Draw(t, "typed")])
	case 5:
		list.Rules.SetRole(port, rapid.SampledFrom(list.Rules).Draw(t, "role").Role)
	case 6:
		from, to := m.Links[link].From.Node, m.Links[link].To.Node
		m.Links = slices.DeleteFunc(m.Links, func(l model.Link) bool { return l.From.Node == from && l.To.Node == to })
	case 7:
		if m.NodeNamed("NUMBERS") == nil {
			m.Nodes = append(m.Nodes, &model.Node{ID: uuid.New(), Name: "NUMBERS", Settings: &model.Sequence{}})
		}
		m.Links[link].From = model.PinName{Node: "NUMBERS", Port: "NEXTVAL"}
	case 8:
		port.Group = rapid.SampledFrom([]model.PortGroup{
			model.MainGroup, model.MasterGroup, model.ReferenceGroup,
		}).Draw(t, "group")
	default:
		field := rapid.SampledFrom([]model.Field{model.FieldExpr, model.FieldInitial, model.FieldDefault}).Draw(t,
			"field")
		if allowed, _ := list.Rules.Fields(*port); slices.Contains(allowed, field) {
			*port.Text(field) = rapid.SampledFrom([]string{"1", "1 / 0", "ERROR('no')", "NULL", "'x'", port.Name,
				"MAX(COUNT(*))", "MEDIAN(1)", ":LKP.RATE_OF(1)"}).Draw(t, "formula")
		}
	}
}

func TestUnfinishedMappingsPreviewAsTheyRun(t *testing.T) {
	paths, err := filepath.Glob("../testdata/scenarios/*/mapping.json")
	require.NoError(t, err)
	out := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		options := runtime.Options{Path: rapid.SampledFrom(paths).Draw(r, "scenario"), OutDir: out}
		m, err := model.Open(options.Path)
		if err != nil {
			r.Skip("it does not open")
		}
		m.OnError = model.RejectOnError
		for range rapid.IntRange(1, 3).Draw(r, "changes") {
			unsettle(r, m)
		}
		require.NoError(r, catalog.InferTypes(m))
		nodes, err := runtime.Preview(t.Context(), m, runtime.PreviewOptions{Options: options})
		require.NoError(r, err)
		for _, node := range nodes {
			require.NotContains(r, fmt.Sprint(node.Err), "internal error")
			for _, table := range slices.Concat(node.Outputs, node.Files) {
				require.NotPanics(r, func() { mt.Shown(table) })
			}
		}
		report, err := runtime.Run(t.Context(), m, runtime.RunOptions{Options: options})
		require.NotContains(r, fmt.Sprint(err), "internal error")
		if err != nil {
			return
		}
		for _, ran := range report.Nodes {
			previewed := nodes[m.NodeNamed(ran.Name).ID]
			// A preview also counts the cuts in ports that a run leaves out.
			previewed.Cut = ran.Cut
			require.NoError(r, previewed.Err)
			require.Equal(r, ran.Counts, previewed.Counts, ran.Name)
		}
	})
}
