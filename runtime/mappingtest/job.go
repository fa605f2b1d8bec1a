package mappingtest

import (
	"encoding/csv"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
)

// RejectsFile is where a [Job]'s rejected rows go.
const RejectsFile = "job.rejects.csv"

// Job is a mapping with a folder of its own.
type Job struct {
	*model.Mapping
	runtime.Options
	t testing.TB
}

// New links the nodes, each to the one before it, and writes their sources' files.
func New(t testing.TB, nodes ...*Node) *Job {
	j := &Job{&model.Mapping{Name: "job"}, runtime.Options{Path: filepath.Join(t.TempDir(), "job.json")}, t}
	for _, node := range nodes {
		node.addTo(j.Mapping)
		if node.data != "" && !strings.Contains(node.File().Path, "*") {
			j.Write(node.File().Path, node.data)
		}
	}
	return j
}

// Rejecting has the mapping reject the rows that fail.
func (j *Job) Rejecting() *Job {
	j.OnError = model.RejectOnError
	return j
}

// Declare gives the mapping parameters, each written "NAME TYPE DEFAULT".
func (j *Job) Declare(parameters ...string) *Job {
	for _, parameter := range parameters {
		words := strings.SplitN(parameter, " ", 3)
		kind, err := model.ParseParameterType(words[1])
		require.NoError(j.t, err)
		declared := model.Parameter{Name: words[0], Default: &words[2]}
		declared.SetType(kind)
		j.Mapping.Parameters = append(j.Mapping.Parameters, declared)
	}
	return j
}

// File returns the path of a file in the job's folder.
func (j *Job) File(name string) string { return filepath.Join(filepath.Dir(j.Path), name) }

// Write puts a file in the job's folder.
func (j *Job) Write(name, content string) {
	require.NoError(j.t, os.MkdirAll(filepath.Dir(j.File(name)), 0o755))
	require.NoError(j.t, os.WriteFile(j.File(name), []byte(content), 0o644))
}

// Files returns all that the job's folder holds.
func (j *Job) Files() map[string]string { return ReadFolder(j.t, j.File("")) }

// ReadFolder returns the content of each file under dir, by its path from there.
func ReadFolder(t testing.TB, dir string) map[string]string {
	files, folder := map[string]string{}, os.DirFS(dir)
	require.NoError(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = fs.ReadFile(folder, path)
			files[path] = string(content)
		}
		return err
	}))
	return files
}

// Run runs the job, which must succeed.
func (j *Job) Run() *runtime.Report {
	j.t.Helper()
	report, err := runtime.Run(j.t.Context(), j.Mapping, runtime.RunOptions{Options: j.Options})
	require.NoError(j.t, err)
	return report
}

// Failure runs the job, which must fail and leave its folder as it was.
func (j *Job) Failure() error {
	j.t.Helper()
	before := j.Files()
	_, err := runtime.Run(j.t.Context(), j.Mapping, runtime.RunOptions{Options: j.Options})
	require.Error(j.t, err)
	assert.Equal(j.t, before, j.Files())
	return err
}

// Output runs the job, and returns the rows of out.csv.
func (j *Job) Output() string {
	j.t.Helper()
	j.Run()
	return j.Rows("out.csv")
}

// Rows returns the lines of a file after its header, with spaces between them.
func (j *Job) Rows(name string) string {
	j.t.Helper()
	content, err := os.ReadFile(j.File(name))
	require.NoError(j.t, err)
	_, rows, _ := strings.Cut(string(content), "\n")
	return strings.ReplaceAll(strings.TrimSuffix(rows, "\n"), "\n", " ")
}

// Rejected returns the rejected rows as NODE.PORT:LINE, with spaces between them.
func (j *Job) Rejected() string {
	records, err := csv.NewReader(strings.NewReader(j.Files()[RejectsFile])).ReadAll()
	require.NoError(j.t, err)
	var places []string
	for _, record := range records[min(1, len(records)):] {
		places = append(places, record[0]+"."+record[1]+":"+record[3])
	}
	return strings.Join(places, " ")
}

// Preview returns what the preview shows, by node name.
func (j *Job) Preview(sample int) map[string]*runtime.NodePreview {
	j.t.Helper()
	byID, err := runtime.Preview(j.t.Context(), j.Mapping, runtime.PreviewOptions{Options: j.Options, Sample: sample})
	require.NoError(j.t, err)
	byName := map[string]*runtime.NodePreview{}
	for _, node := range j.Nodes {
		byName[node.Name] = byID[node.ID]
	}
	return byName
}

// Case is a mapping that rejects the rows that fail, and what a run makes of it.
type Case struct {
	Nodes []*Node
	// Want is the rows of out.csv, and Rejected those that fail, as [Job.Rejected] writes them.
	Want, Rejected string
	// Stops is part of the error, if the run is to fail.
	Stops string
}

// Chain is a shorter way to write a list of nodes.
func Chain(nodes ...*Node) []*Node { return nodes }

// RunCases runs each case as a subtest.
func RunCases(t *testing.T, cases map[string]Case) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			job := New(t, c.Nodes...).Rejecting()
			if c.Stops != "" {
				assert.ErrorContains(t, job.Failure(), c.Stops)
				return
			}
			assert.Equal(t, c.Want, job.Output())
			assert.Equal(t, c.Rejected, job.Rejected())
		})
	}
}
