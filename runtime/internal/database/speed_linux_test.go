package database_test

import (
	"fmt"
	"strings"
	"testing"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// BenchmarkLoad runs whole mappings between a CSV and a table of five columns with a primary key.
func BenchmarkLoad(b *testing.B) {
	const count, ports, names = 200_000, "ID bigint, NAME, PRICE decimal(10,2), DAY date, SCORE double", "ID, NAME, PRICE, DAY, SCORE"
	var rows strings.Builder
	for n := range count {
		fmt.Fprintf(&rows, "%d,customer-%d,%d.%02d,2024-03-%02d,%d.5 ", n, n*7, n%1000, n%100, n%28+1, n)
	}
	for system, newFixture := range map[string]func(testing.TB) *fixture{"SQLite": newSQLite, "PostgreSQL": newPostgres} {
		for _, work := range []string{"insert", "upsert", "read"} {
			b.Run(system+"/"+work, func(b *testing.B) {
				r := newFixture(b)
				job := r.job(mt.Source(ports, rows.String()), r.target("t", names, model.WriteInsert, "ID"))
				job.Run()
				switch work {
				case "upsert":
					job.NodeNamed("TGT").Database().Write = model.WriteUpsert
				case "read":
					job = r.job(r.source("t", ports), mt.Target(names))
				}
				for b.Loop() {
					if work == "insert" {
						b.StopTimer()
						r.sql("DROP TABLE t")
						b.StartTimer()
					}
					job.Run()
				}
				b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "rows/s")
			})
		}
	}
}
