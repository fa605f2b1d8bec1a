package database_test

import (
	"math"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestValuesComeBackUnchanged(t *testing.T) {
	const ports = "K integer, B bigint, M decimal(12,2), W decimal(38,10), P decimal, " +
		"F double, D date, T time, S datetime, X"
	const names = "K, B, M, W, P, F, D, T, S, X"
	const rows = "1,9223372036854775807,19.90,1234567890123456789012345678.0123456789,1.500,0.1," +
		"0001-01-01,23:59:59.123456,9999-12-31T23:59:59.5,007 " +
		`2,-9223372036854775808,-9999999999.99,0.0000000001,0.00000000000000000000000000000000000001,` +
		`1.7976931348623157e308,2024-02-29,00:00:00,2024-01-01T00:00:00,\N');--é` +
		" 3,,,,,,,,,"
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		want := r.job(mt.Source(ports, rows), mt.Target(names)).Output()
		for _, write := range []model.WriteMode{model.WriteInsert, model.WriteUpsert} {
			r.job(mt.Source(ports, rows), r.target(write.String(), names, write, "K")).Run()
			assert.Equal(t, want, r.job(r.source(write.String(), ports), mt.Target(names)).Output())
		}
	})
}

func TestEmptyTextIsNotNull(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE a (id int PRIMARY KEY, x text); INSERT INTO a VALUES (1, ''), (2, NULL), (3, 'a\tb\r\nc')")
		for _, write := range []model.WriteMode{model.WriteInsert, model.WriteUpsert} {
			r.job(r.source("a", "id integer, x"), r.target(write.String(), "id, x", write, "id")).Run()
			assert.Equal(t, "1, 2,NULL 3,a\tb\r\nc", r.sql(`SELECT * FROM "`+write.String()+`" ORDER BY id`))
		}
	})
}

func TestWhatAColumnsTypeIsReadAs(t *testing.T) {
	sqlite, postgres := newSQLite(t), newPostgres(t)
	for _, c := range []struct {
		*fixture
		declared, stored, port, want string
	}{
		{sqlite, "REAL", "19.99", "decimal", "19.99"},
		{sqlite, "REAL", "0.1 + 0.2", "decimal(5,2)", "0.30"},
		{sqlite, "REAL", "0.1 + 0.2", "double", "0.30000000000000004"},
		{sqlite, "REAL", "1.005", "decimal(5,2)", ""},
		{sqlite, "REAL", "1e15", "bigint", "1000000000000000"},
		{sqlite, "DATETIME", "'2024-01-02T03:04'", "string", "2024-01-02T03:04"},
		{sqlite, "DATETIME", "'2024-01-02T03:04:05+02:00'", "datetime", "2024-01-02 01:04:05"},
		{sqlite, "BLOB", "x'00ff'", "string", `\x00ff`},
		{sqlite, "TEXT", "CAST(x'ff' AS TEXT)", "string", ""},
		{postgres, "boolean", "true", "integer", "1"},
		{postgres, "boolean", "false", "string", "false"},
		{postgres, "numeric(9,3)", "1", "integer", "1"},
		{postgres, "numeric", "'NaN'", "decimal", ""},
		{postgres, "timestamptz", "'2024-01-02 03:04:05.25+02'", "datetime", "2024-01-02 01:04:05.25"},
		{postgres, "timestamp", "'2024-01-02 03:04:05'", "date", ""},
		{postgres, "date", "'infinity'", "date", ""},
		{postgres, "uuid", "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'", "string", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{postgres, "jsonb", "'[1]'", "string", "[1]"},
	} {
		c.sql("DROP TABLE IF EXISTS t; CREATE TABLE t (v " + c.declared + "); INSERT INTO t VALUES (" + c.stored + ")")
		for _, from := range []string{"t", "SELECT v FROM t"} {
			job := c.job(c.source(from, "V "+c.port), mt.Target("V"))
			if c.want == "" {
				assert.ErrorContains(t, job.Failure(), `column "v": `, c.stored)
			} else {
				assert.Equal(t, c.want, job.Output(), c.stored)
			}
		}
	}
}

func TestAColumnThatWouldChangeAValueRefusesIt(t *testing.T) {
	sqlite, postgres := newSQLite(t), newPostgres(t)
	for _, c := range []struct {
		*fixture
		declared, port, given, want string
	}{
		{sqlite, "NUMERIC", "decimal", "12345678901234567890.12", ""},
		{sqlite, "NUMERIC", "decimal", "12.50", "12.5"},
		{sqlite, "REAL", "bigint", "9007199254740993", ""},
		{sqlite, "STRING", "string", "007", ""},
		{sqlite, "STRING", "string", "7", "7"},
		{sqlite, "TEXT", "double", "0.30000000000000004", "0.30000000000000004"},
		{sqlite, "BLOB", "string", `\x6869`, "hi"},
		{postgres, "numeric(5,2)", "decimal", "1.005", ""},
		{postgres, "numeric(5,2)", "decimal", "1.500", "1.50"},
		{postgres, "integer", "decimal", "2.00", "2"},
		{postgres, "integer", "decimal", "2.5", ""},
		{postgres, "varchar(2)", "string", "abc", ""},
		{postgres, "date", "datetime", "2024-01-02T03:04:05", ""},
		{postgres, "boolean", "integer", "1", "t"},
		{postgres, "timestamptz", "datetime", "2024-01-02T03:04:05", "2024-01-02 03:04:05+00"},
		{postgres, "jsonb", "string", "[1]", "[1]"},
		{postgres, "timestamptz", "date", "2024-01-02", "2024-01-02 00:00:00+00"},
		{postgres, "timestamptz", "string", "2024-01-02T03:04", "2024-01-02 03:04:00+00"},
		{postgres, "timestamptz", "string", "infinity", "infinity"},
		{postgres, "timestamp", "string", "2024-01-02T03:04:05+02:00", "2024-01-02 01:04:05"},
		{postgres, "timestamp", "string", "20240102T030405EST", "2024-01-02 08:04:05"},
		{postgres, "timestamp", "string", "never", ""},
		{postgres, "date", "string", "2024-01-02T03:04:05", ""},
		{postgres, "date", "string", "20240102T030405", ""},
		{postgres, "date", "string", "2024-01-02T00:00:00", "2024-01-02"},
		{postgres, "date", "integer", "20240102", "2024-01-02"},
		{postgres, "time", "string", "03:04:05+02", "01:04:05"},
		{postgres, "time", "string", "3:04PM", "15:04:00"},
		{postgres, "time", "string", "24:00:00", "24:00:00"},
		{postgres, "time", "datetime", "2024-01-02T03:04:05", ""},
		{postgres, "timetz", "time", "03:04:05", "03:04:05+00"},
		{postgres, "timestamptz[]", "string", "{2024-01-02}", `{"2024-01-02 00:00:00+00"}`},
		{postgres, "money", "decimal", "1.005", ""},
		{postgres, "money", "string", "$1.005", ""},
		{postgres, "money", "double", "1e-9", ""},
		{postgres, "money", "decimal", "1.500", "$1.50"},
		{postgres, "real", "integer", "16777217", ""},
		{postgres, "real", "decimal(9,2)", "1234567.89", ""},
		{postgres, "real", "decimal(9,2)", "1234.50", "1234.5"},
		{postgres, "double precision", "bigint", "9007199254740993", ""},
		{postgres, "double precision", "decimal", "0.33333333333333333333", "0.3333333333333333"},
	} {
		for _, write := range []model.WriteMode{model.WriteInsert, model.WriteUpsert} {
			c.sql("DROP TABLE IF EXISTS t; CREATE TABLE t (k int, v " + c.declared + ")")
			job := c.job(mt.Source("K integer, V "+c.port, "1,"+c.given), c.target("t", "K, V", write, "K"))
			if c.want == "" {
				assert.ErrorContains(t, job.Failure(), `line 2 of in.csv: the table "t" refuses the row`, c.given)
				continue
			}
			job.Run()
			assert.Equal(t, c.want, c.sql("SELECT v FROM t"), c.given)
		}
	}
}

func TestBytesStayBytesInSQLite(t *testing.T) {
	for declared, want := range map[string]string{
		"BLOB(16)": "blob", "LONGBLOB": "blob", "varbinary(9)": "blob", "BYTEA": "blob", "": "blob", "TEXT": "text",
	} {
		r := newSQLite(t)
		r.sql("CREATE TABLE a (v BLOB); INSERT INTO a VALUES (x'00ff'), (x''), ('plain');" +
			"CREATE TABLE b (v " + declared + ")")
		r.job(r.source("a", "V"), r.target("b", "V", model.WriteInsert)).Run()
		assert.Equal(t, want+" "+want+" text", r.sql("SELECT typeof(v) FROM b"), declared)
		assert.Equal(t, `\x00ff \x plain`, r.job(r.source("b", "V"), mt.Target("V")).Output())
	}
}

func TestACreatedTableTakesAFormatThatLooksLikeANumber(t *testing.T) {
	r := newSQLite(t)
	job := r.job(mt.Source("D date, T time", "2024-03-05,01:02:00"), r.target("t", "D, T", model.WriteUpsert, "D"))
	ports := job.NodeNamed("TGT").Ports
	ports[0].Format, ports[1].Format = "DDMMYYYY", "HH24.MI"
	job.Run()
	job.Run()
	assert.Equal(t, "05032024,01.02", r.sql("SELECT * FROM t"))
}

func TestTimesThatTheServerRoundsAreCounted(t *testing.T) {
	r := newPostgres(t)
	report := r.job(mt.Source("AT datetime", "2024-01-01T00:00:00.1234567 2024-01-01T00:00:00.5"),
		r.target("t", "AT", model.WriteInsert)).Run()
	assert.Contains(t, warningsOf(report), "rounded, because it keeps fewer digits of a second: 1")
}

func TestSQLiteIsGivenNoNaN(t *testing.T) {
	r := newSQLite(t)
	job := r.job(mt.Source("V double", ""), r.target("t", "V", model.WriteInsert))
	job.NodeNamed("SRC").File().Path = "in.parquet"
	require.NoError(t, parquet.WriteFile(job.File("in.parquet"), []struct{ V float64 }{{math.NaN()}}))
	assert.ErrorContains(t, job.Failure(), "SQLite stores that as NULL")
}
