package database_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/catalog"
	mt "mapwright/runtime/mappingtest"
)

func TestPortsFindTheirColumnsInAnyCase(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(`CREATE TABLE "Odd ""one"".x" (id int PRIMARY KEY, extra text, "full name" text);
			INSERT INTO "Odd ""one"".x" VALUES (1, 'x', 'Ann')`)
		job := r.job(r.source("t", "NAME, ID integer"), mt.Target("ID, NAME"))
		source := job.NodeNamed("SRC")
		source.Database().Table = `odd "ONE".x`
		assert.ErrorContains(t, job.Failure(),
			`the table "odd \"ONE\".x" has no column "NAME"; its columns are "id", "extra", "full name"`)
		source.Ports[0].Column = "Full Name"
		assert.Equal(t, "1,Ann", job.Output())
		source.Database().Table = "absent"
		assert.ErrorContains(t, job.Failure(), `SRC: the database has no table "absent"`)
	})
}

func TestAQueryMayBindByPosition(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1), (2)")
		const query = "SELECT id, id * 2 AS id FROM t ORDER BY 1 DESC; -- the end"
		job := r.job(r.source(query, "ID integer, TWICE integer"), mt.Target("ID, TWICE"))
		assert.ErrorContains(t, job.Failure(), `the query has several columns named "ID"`)
		d := job.NodeNamed("SRC").Database()
		d.Bind = model.BindByPosition
		assert.Equal(t, "2,4 1,2", job.Output())
		d.Query = "SELECT id FROM t"
		assert.ErrorContains(t, job.Failure(), "the query has 1 and the source has 2")
	})
}

func TestParametersInAQueryAreOnlyEverValues(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(`CREATE TABLE t (id int, name text, day date);
			INSERT INTO t VALUES (1, 'O''Hara', '2024-01-01'), (2, 'Bo', '2024-06-01'), (10, '#X#', NULL)`)
		cases := map[string]string{
			"name = '$$WHO'":                     "1",
			"name = $$who OR name = '#X#'":       "1 10",
			"name = '$$SLY'":                     "",
			"name LIKE '%$$PART%'":               "2",
			"id > $$LEAST -- it's not $$UNKNOWN": "2 10",
			"id + 0 > #LEAST# /* ; */":           "2 10",
			"id > '$$LEAST'":                     "2 10",
			"day > '$$DAY' AND day > $$DAY":      "2",
		}
		if r.onServer() {
			cases["day > DATE '$$DAY' AND name <> $q$ $$NOT; $q$ AND name <> E'\\';'"] = "2"
		}
		for condition, want := range cases {
			job := r.job(r.source("SELECT id FROM t WHERE "+condition, "ID integer"), mt.Target("ID")).
				Declare("WHO string O'Hara", "SLY string x' OR '1'='1", "PART string Bo", "LEAST integer 1",
					"DAY date 2024-03-01")
			assert.Equal(t, want, job.Output(), condition)
		}
	})
}

func TestASourceOnlyReads(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1)")
		queries := []string{"DELETE FROM t", "DELETE FROM t RETURNING id", "SELECT id FROM t; DELETE FROM t",
			"DROP TABLE t", "COMMIT "}
		if r.onServer() {
			r.sql("CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING id'")
			queries = append(queries, "SELECT wipe() AS id",
				"WITH gone AS (DELETE FROM t RETURNING id) SELECT id FROM gone", "SELECT id INTO u FROM t")
		} else {
			other := "'" + t.TempDir() + "/other.db'"
			queries = append(queries, "ATTACH "+other+" AS o", "VACUUM INTO "+other, "PRAGMA user_version = 3",
				"PRAGMA journal_mode = WAL")
		}
		for _, query := range queries {
			job := r.job(r.source(query, "ID integer"), mt.Target("ID"))
			assert.Regexp(t, "only reads|several statements|read-only transaction|data-modifying", job.Failure(), query)
			assert.Error(t, previewOf(t, job, nil).Nodes[job.NodeNamed("SRC").ID].Err, query)
		}
		assert.Equal(t, "1", r.sql("SELECT id FROM t"))
	})
}

func TestAValueOfAnotherTypeIsARowError(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE src (id int PRIMARY KEY, qty text)")
		r.job(mt.Source("ID integer, QTY", numbered(3000, "5")+"3001,five"),
			r.target("src", "ID, QTY", model.WriteInsert)).Run()
		job := r.job(r.source("src", "QTY integer"), mt.Target("QTY"))
		assert.EqualError(t, job.Failure(), `SRC.QTY, row 3001 of table src: column "qty": "five" is not an integer`)
		job.Rejecting().Run()
		assert.Equal(t, "SRC.QTY:3001", job.Rejected())
	})
}

func TestAMissingSQLiteSourceIsNotCreated(t *testing.T) {
	r := newSQLite(t)
	assert.ErrorContains(t, r.job(r.source("t", "ID"), mt.Target("ID")).Failure(), "does not exist")
	assert.ErrorContains(t, r.job(r.source("t", "ID"), r.target("u", "ID", model.WriteInsert)).Failure(),
		"does not exist")
	assert.NoFileExists(t, r.at.Path)
}

func TestTablesAreListedAndDescribed(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(`CREATE TABLE lines (n bigint, "order id" bigint, price decimal(10,2), day date, at timestamp, ok boolean,
			PRIMARY KEY ("order id", n));
			CREATE VIEW cheap AS SELECT n FROM lines; INSERT INTO lines (n, "order id") VALUES (1, 1)`)
		job := r.job(r.source("lines", "N"), mt.Target("N"))
		source := job.NodeNamed("SRC")
		tables, err := catalog.ListTables(t.Context(), job.Mapping, source.ID, job.Options)
		require.NoError(t, err)
		assert.Equal(t, []string{"cheap", "lines"}, tables[:2])

		describe := func() (ports, key []string) {
			sketch, err := catalog.InspectDatabase(t.Context(), job.Mapping, source.ID, job.Options)
			require.NoError(t, err)
			for _, port := range sketch.Ports {
				ports = append(ports, port.Name+" "+port.Type.String())
			}
			return ports, sketch.Key
		}
		ports, key := describe()
		assert.Equal(t, []string{"n bigint", "order_id bigint", "price decimal(10,2)", "day date", "at datetime",
			"ok integer"}, ports)
		assert.Equal(t, []string{"order_id", "n"}, key)
		source.Database().Table, source.Database().Query = "", "SELECT count(*) AS total, 'x' AS mark FROM cheap"
		ports, _ = describe()
		assert.Equal(t, []string{"total bigint", "mark string"}, ports)
	})
}

func TestATableMayBeInAnotherSchema(t *testing.T) {
	r := newPostgres(t)
	r.sql(`CREATE SCHEMA "Far.away"; CREATE SCHEMA staging`)
	for name, stored := range map[string]string{`"Far.away".t`: `"Far.away".t`, "STAGING.t": "staging.t"} {
		r.job(mt.Source("id integer", "7"), r.target(name, "id", model.WriteInsert)).Run()
		assert.Equal(t, "7", r.sql("SELECT id FROM "+stored))
		assert.Equal(t, "7", r.job(r.source(name, "ID"), mt.Target("ID")).Output())
	}
	r.sql(`DROP SCHEMA "Far.away", staging CASCADE`)
}
