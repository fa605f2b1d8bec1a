package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/cli"
	"mapwright/model"
)

func TestLineagePrintsALongSharedPathOnce(t *testing.T) {
	const size = 100
	e := &model.Node{Name: "E", Settings: &model.Expression{}, Ports: []model.Port{{Name: "V0"}}}
	target := &model.Node{Name: "T", Settings: &model.Target{File: model.File{Path: "out.csv"}}}
	source := &model.Node{
		Name:     "S",
		Settings: &model.Source{File: model.File{Path: "in.csv"}},
		Ports:    []model.Port{{Name: "A"}},
	}
	m := &model.Mapping{Name: "m", Nodes: []*model.Node{source, e, target}}
	link := func(from, out, to, in string) {
		m.Links = append(m.Links, model.Link{
			From: model.PinName{Node: from, Port: out},
			To:   model.PinName{Node: to, Port: in},
		})
	}
	link("S", "A", "E", "V0")
	for i := range size {
		name := fmt.Sprint("C", i)
		e.Ports = append(e.Ports,
			model.Port{
				Name: fmt.Sprint("V", i+1),
				Role: model.Variable,
				Expr: fmt.Sprintf("V%d || V%d", i, max(i-1, 0)),
			},
			model.Port{Name: name, Role: model.Output, Expr: fmt.Sprint("V", size)})
		target.Ports = append(target.Ports, model.Port{Name: name})
		link("E", name, "T", name)
	}
	data, err := model.Encode(m)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "m.json")
	require.NoError(t, os.WriteFile(path, data, 0o600))

	var out strings.Builder
	require.Zero(t, cli.Execute([]string{"lineage", path}, &out, &out, nil), out.String())
	assert.Equal(t, 1, strings.Count(out.String(), "E.V50 = "))
	assert.Contains(t, out.String(), "T.C99 comes from S.A\n  T.C99 <- E.C99\n  E.C99 = V100\n  E.V100: see T.C0\n")
}
