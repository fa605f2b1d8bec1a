package runtime_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// Each folder of testdata/released has files that the release of that name wrote. They must never be changed.
const releasedDir = "testdata/released"

// frozenJob opens a mapping in a copy of its folder.
func frozenJob(t *testing.T, dir, name string) *mt.Job {
	t.Helper()
	j := mt.New(t)
	require.NoError(t, os.CopyFS(j.File(""), os.DirFS(dir)))
	j.Path = j.File(name)
	var err error
	j.Mapping, err = model.Open(j.Path)
	require.NoError(t, err)
	return j
}

func releasedJob(t *testing.T, sample string) *mt.Job {
	t.Helper()
	return frozenJob(t, filepath.Join(releasedDir, sample), "job.json")
}

// These mappings have the settings that those of testdata/version1 lack. They are not meant to run.
func TestReleasedSettingsOpenWhole(t *testing.T) {
	for _, release := range []string{"0.1.0", "0.2.0"} {
		t.Run(release, func(t *testing.T) {
			saved, err := os.ReadFile(filepath.Join(releasedDir, release, "settings.json"))
			require.NoError(t, err)
			m, err := model.Decode(saved)
			require.NoError(t, err)
			again, err := model.Encode(m)
			require.NoError(t, err)
			assert.JSONEq(t, string(saved), string(again))
		})
	}
}

// Each row has the sequence's number, the input, and the values with which two variables started.
func TestReleasedStateAndJournalsGoOn(t *testing.T) {
	const first = "10,7,0,2000-01-01 00:00:00 "
	for sample, want := range map[string]string{
		"state": first + "15,1,7,2024-03-05 10:00:00",
		// A second run had only staged its files, so they are discarded.
		"killed_early": first + "15,1,7,2024-03-05 10:00:00",
		// A second run had put its rows in place, but not yet its state.
		"killed_late": first + "15,9,7,2024-03-05 10:00:00 20,1,9,2024-03-06 11:30:00",
	} {
		t.Run(sample, func(t *testing.T) {
			j := releasedJob(t, "0.1.0/"+sample)
			// The journal has this file's time, which Git does not keep.
			require.NoError(t, os.Chtimes(j.File("job.state.json"), time.Time{}, time.Unix(1_700_000_000, 0)))
			j.Write("in.csv", "N,AT\n1,2024-01-01 00:00:00\n")
			assert.Equal(t, want, j.Output())
			assert.Equal(t, []string{"in.csv", "job.json", "job.state.json", "out.csv"},
				slices.Sorted(maps.Keys(j.Files())))
		})
	}
}

func TestReleasedGroupsGoOn(t *testing.T) {
	j := releasedJob(t, "0.2.0/groups")
	j.Write("in.csv", "K,N,PRICE,DAY\na,4,0.50,2024-04-01\n")
	assert.Equal(t, "a,2,1.75,2.5,2024-03-05 b,1,2.50,5,2024-03-06", j.Output())
}

func TestReleasedLocalTablesKeepTheirDefinitionsAndSequences(t *testing.T) {
	j := releasedJob(t, "0.2.0/local_tables")
	j.Options.Tables = j.File("tables")
	j.Write("in.csv", "K,N\na,2\nb,\nc,3\n")
	j.Run()
	assert.Equal(t, "a,1 c,3", j.Rows("tables/ORDERS.csv"), "a repeats the key, and b lacks a value")
	assert.Equal(t, "0 1 2", j.Rows("tables/LOADS.csv"))
}

func TestReleasedMappletsAndFunctionsRun(t *testing.T) {
	j := frozenJob(t, "testdata/version1", "mapplet.json")
	j.Write("billing_orders.csv", "titles\n1, ann lee ,N,10,2.00\n2,,S,1,3.00\n")
	j.Run()
	assert.Equal(t, "1,Ann Lee,19.00 2,Unknown,3.00", j.Rows("invoices.csv"))
}
