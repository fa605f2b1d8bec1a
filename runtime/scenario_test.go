package runtime_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	"mapwright/runtime/internal/job"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

// scenario is a folder in testdata/scenarios. Its before/ is what the output folder holds at first, and
// expected/ what it holds after a run. There NAME.xlsx.json has the cells of NAME.xlsx.
type scenario struct {
	// Fails and Rejects are words that the run's error and the rejects file must have.
	Fails, Rejects []string
	// Args are pairs of --param and NAME=VALUE.
	Args []string
	dir  string
}

func (s scenario) options(dir string) job.Options {
	options := runtime.Options{Path: filepath.Join(dir, "mapping.json"), Parameters: map[string]string{}}
	for _, arg := range s.Args {
		if name, value, ok := strings.Cut(arg, "="); ok {
			options.Parameters[name] = value
		}
	}
	return options
}

func eachScenario(t *testing.T, test func(*testing.T, scenario)) {
	cases, err := filepath.Glob("testdata/scenarios/*/case.json")
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, path := range cases {
		s := scenario{dir: filepath.Dir(path)}
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(content, &s))
		t.Run(filepath.Base(s.dir), func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func (s scenario) verify(t *testing.T, edits ...model.Edit) {
	dir := t.TempDir()
	options := s.options(dir)
	options.OutDir = filepath.Join(dir, "out")
	require.NoError(t, os.CopyFS(dir, os.DirFS(s.dir)))
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "before"), 0o755))
	require.NoError(t, os.Rename(filepath.Join(dir, "before"), options.OutDir))
	before := mt.ReadFolder(t, dir)
	m, err := model.Open(options.Path)
	if err == nil {
		m, err = m.With(edits...)
		require.NoError(t, err)
		_, err = runtime.Run(t.Context(), m, runtime.RunOptions{Options: options})
	}
	if s.Fails != nil {
		for _, word := range s.Fails {
			assert.ErrorContains(t, err, word)
		}
		assert.Equal(t, before, mt.ReadFolder(t, dir))
		return
	}
	require.NoError(t, err)
	want, got := mt.ReadFolder(t, filepath.Join(s.dir, "expected")), mt.ReadFolder(t, options.OutDir)
	if rejects := m.Name + ".rejects.csv"; s.Rejects != nil {
		for _, word := range s.Rejects {
			assert.Contains(t, got[rejects], word)
		}
		delete(got, rejects)
	}
	for name, content := range got {
		if cells, ok := want[name+".json"]; ok {
			assert.JSONEq(t, cells, cellsOf(t, content))
			want[name] = content
			delete(want, name+".json")
		}
	}
	assert.Equal(t, want, got)
}

// cellsOf returns the first sheet of a workbook of text as JSON.
func cellsOf(t *testing.T, workbook string) string {
	book, err := excelize.OpenReader(strings.NewReader(workbook))
	require.NoError(t, err)
	rows, err := book.GetRows(book.GetSheetName(0))
	require.NoError(t, err)
	cells, err := json.Marshal(rows)
	require.NoError(t, err)
	return string(cells)
}

func TestScenarios(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) { s.verify(t) })
}

// Someone who follows a tutorial types only names and formulas.
func TestScenariosWithAutomaticTypes(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) { s.verify(t, forgetTypes, catalog.InferTypes) })
}

// forgetTypes makes every type after the sources automatic, but for those that cut or round.
func forgetTypes(m *model.Mapping) error {
	for _, node := range m.Nodes {
		for _, list := range node.Lists() {
			for i, port := range *list.Ports {
				if node.Kind() != model.SourceKind && port.Type == (model.Type{Base: port.Type.Base}) {
					(*list.Ports)[i].Type, (*list.Ports)[i].AutoType = model.Type{}, true
				}
			}
		}
	}
	return nil
}

func TestPreviewShowsWhatARunWrites(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if s.Fails != nil || strings.HasSuffix(s.dir, "excel") {
			t.Skip("it writes no text")
		}
		options := s.options(s.dir)
		m, err := model.Open(options.Path)
		require.NoError(t, err)
		nodes, err := runtime.Preview(t.Context(), m, runtime.PreviewOptions{Options: options})
		require.NoError(t, err)
		got := map[string]string{}
		for id, node := range nodes {
			for _, file := range node.Files {
				got[file.Name] = asCSV(file, m.Node(id).File().Null)
			}
		}
		assert.Equal(t, mt.ReadFolder(t, filepath.Join(s.dir, "expected")), got)
	})
}

func asCSV(table *preview.Table, null string) string {
	var text strings.Builder
	fields := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		fields[i] = column.Name
	}
	fmt.Fprintln(&text, strings.Join(fields, ","))
	for row := range table.Len() {
		for i := range fields {
			switch cell := table.Cell(row, i); {
			case cell.State == preview.Null:
				fields[i] = null
			case strings.Contains(cell.Text, ","):
				fields[i] = `"` + cell.Text + `"`
			default:
				fields[i] = cell.Text
			}
		}
		fmt.Fprintln(&text, strings.Join(fields, ","))
	}
	return text.String()
}
