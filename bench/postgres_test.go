//go:build linux

package bench_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/mappingtest/pgtest"
)

// BenchmarkBesidePsql fills a table that has no index.
func BenchmarkBesidePsql(b *testing.B) {
	requireProgram(b, "psql")
	server, err := pgtest.Start()
	require.NoError(b, err)
	b.Cleanup(server.Stop)
	address, from := server.Address("postgres"), customers.fewer(2)
	b.Setenv("MAPWRIGHT_CONNECTION_BENCH", address)
	loading := workload{name: "postgres-load", tables: []table{from}, nodes: func() []*mt.Node {
		return mt.Chain(customers.target().On(model.Database{Connection: "bench", Table: "ours"}))
	}}
	mapwright := buildExecutable(b)
	job, o := loading.prepare(b, newInputs(b, *rowsToTime, mapwright.convert)), outcome{workload: loading.name}
	psql := func(statement string) measurement {
		return execute(b, filepath.Dir(job.Path), "psql", address, "-Atc", statement)
	}
	columns := strings.ReplaceAll(from.columns, " string", " text")
	for b.Loop() {
		psql("DROP TABLE IF EXISTS ours, theirs; CREATE TABLE ours (" + columns + "); CREATE TABLE theirs (LIKE ours)")
		o.ours.add(mapwright.run(b, job))
		o.theirs.add(psql(`\copy theirs FROM '` + from.file() + `' CSV HEADER`))
	}
	digest := func(table string) string {
		return psql("SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM " + table + " t").printed
	}
	require.Equal(b, digest("theirs"), digest("ours"), "the results differ")
	printOutcomes("psql", []outcome{o})
}
