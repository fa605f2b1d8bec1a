package database_test

import (
	"fmt"
	"strings"
	"testing"

	"mapwright/model"
	"mapwright/runtime/internal/database/drivers"
	mt "mapwright/runtime/mappingtest"
)

// BenchmarkLoad runs whole mappings between a CSV and a table of five columns with a primary key.
func BenchmarkLoad(b *testing.B) {
	const count, ports = 200_000, "ID bigint, NAME, PRICE decimal(10,2), DAY date, SCORE double"
	const names = "ID, NAME, PRICE, DAY, SCORE"
	var rows strings.Builder
	for n := range count {
		fmt.Fprintf(&rows, "%d,customer-%d,%d.%02d,2024-03-%02d,%d.5 ", n, n*7, n%1000, n%100, n%28+1, n)
	}
	for _, driver := range drivers.All {
		for _, work := range []string{"insert", "upsert", "read"} {
			b.Run(driver.Name+"/"+work, func(b *testing.B) {
				r := newFixture(b, driver)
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
