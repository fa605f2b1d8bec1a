package database_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestAKeyThatIsCutIsABadRow(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		const rows = "abc,long abcd,x xy,y"
		job := r.job(mt.Source("K, V", rows), r.target("t", "K string(3), V string(2)", model.WriteUpsert, "K"))
		assert.ErrorContains(t, job.Failure(), `line 3 of in.csv: this key value was truncated to "abc"`)
		assert.ErrorContains(t, previewOf(t, job, nil).Nodes[job.NodeNamed("TGT").ID].Fatal, "was truncated")
		job.Rejecting().Run()
		assert.Equal(t, "abc,lo xy,y", r.sql("SELECT * FROM t ORDER BY 1"))

		job = r.job(
			mt.Source("K string(3), V", rows),
			r.target("t", "K string(3), V string(2)", model.WriteUpdate, "K"),
		)
		assert.ErrorContains(t, job.Failure(), "was truncated")
	})
}

func TestSQLiteFindsAKeyInAnyFormat(t *testing.T) {
	for _, c := range []struct {
		declared, port, given string
		same, others          []string
	}{
		{"DATETIME", "datetime", "2024-03-05T00:00:00", []string{
			"2024-03-05T00:00:00", "2024-03-05", "2024-03-05 00:00", "2024-03-05T00:00Z", "2024-03-05 00:00:00.000",
			"2024-03-05T00:00:00.000000+00:00", "2024-03-04T19:00:00-05:00", "2024-03-05 05:30:00 +0530",
		}, []string{"2024-03-05T00:00:00.001", "2024-03-05T00:00:00+01:00", "2024-03-05 junk", "2024-03-05T00:00:0"}},
		{"TEXT", "datetime", "9999-12-31T10:00:00.5", []string{"9999-12-31T10:00:00.5", "9999-12-31 10:00:00.500"},
			[]string{"9999-12-31T10:00:00", "9999-12-31"}},
		{"DATE", "date", "0001-01-01", []string{"0001-01-01 00:00:00", "0001-01-01T00:00:00Z"},
			[]string{"0001-01-01 10:00:00"}},
		{"TIME", "time", "10:00:00", []string{"10:00", "10:00:00.000"}, []string{"10:00:01", "10:01"}},
		{"DECIMAL TEXT", "decimal", "1.50", []string{"1.5", "1.500"}, []string{"1.501", "1", "15"}},
		{"TEXT", "decimal(5,1)", "-10", []string{"-10", "-10.00"}, []string{"-1", "10", "-100"}},
	} {
		r := newSQLite(t)
		r.sql("CREATE TABLE t (n int, k " + c.declared + ", v text, PRIMARY KEY (n, k))")
		source := func() *mt.Node { return mt.Source("N integer, K "+c.port+", V", "1,"+c.given+",new") }
		for _, stored := range c.same {
			keys := strings.Join(append(c.others, stored), "', 'old'), (1, '")
			r.sql("DELETE FROM t; INSERT INTO t VALUES (1, '" + keys + "', 'old')")
			report := r.job(source(), r.target("t", "N, K, V", model.WriteUpsert, "N", "K")).Run()
			assert.Regexp(t, ": 1 updated$", report.Tables[0].String(), stored)
			assert.Equal(t, stored, r.sql("SELECT +k FROM t WHERE v = 'new'"))

			assert.ErrorContains(
				t,
				r.job(source(), r.target("t", "N, K, V", model.WriteInsert)).Failure(),
				"UNIQUE",
				stored,
			)

			r.job(source(), mt.UpdateStrategy("DD_DELETE"), r.target("t", "K", model.WriteInsert, "K")).Run()
			assert.Equal(t, fmt.Sprint(len(c.others), ",old"), r.sql("SELECT count(*), min(v) FROM t"), stored)
		}
	}
}

func TestSQLiteFindsKeysThatAreYearsApart(t *testing.T) {
	r := newSQLite(t)
	r.sql(`CREATE TABLE t (k DATETIME PRIMARY KEY, size TEXT, v TEXT); INSERT INTO t VALUES
		('2024-03-05T10:00:00', '1.0', ''), ('1990-01-01 10:00Z', '1', ''), ('2024-03-07T00:00:00.000', '1.000', '')`)
	rows := "2024-03-05T10:00:00,1.0,a 2024-03-07T00:00:00,1.0,b 1990-01-01T10:00:00,1.0,c"
	r.job(
		mt.Source("K datetime, SIZE decimal, V", rows),
		r.target("t", "K, SIZE, V", model.WriteUpsert, "K", "SIZE"),
	).Run()
	assert.Equal(t, "a c b", r.sql("SELECT v FROM t ORDER BY rowid"))
}

func TestDecimalsThatAreEqualAreOneKey(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		const ports, rows = "K decimal, V", "1.50,a 1.5,b 1.500,c"
		r.job(mt.Source(ports, rows), r.target("t", "K, V", model.WriteUpsert, "K")).Run()
		assert.Equal(t, "1.50,c", r.sql("SELECT * FROM t"))
		assert.ErrorContains(
			t,
			r.job(mt.Source(ports, rows), r.target("u", "K, V", model.WriteInsert, "K")).Failure(),
			"line 3",
		)
	})
}

const staff = `CREATE TABLE staff (id int PRIMARY KEY, boss int REFERENCES staff, partner int REFERENCES staff (id))`

func TestChildrenLoadBeforeTheirParents(t *testing.T) {
	const count = 5000
	var chain, tangle strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for id := 1; id <= count; id++ {
		fmt.Fprintf(&chain, "%d,%d, ", id, min(id+1, count))
	}
	for _, id := range random.Perm(count) {
		fmt.Fprintf(&tangle, "%d,%d,%d ", id, random.IntN(id+1), id^1)
	}
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(staff + "; CREATE INDEX by_boss ON staff (boss); CREATE INDEX by_partner ON staff (partner)")
		job := func(rows string, write model.WriteMode) *mt.Job {
			job := r.job(
				mt.Source("ID integer, BOSS decimal, PARTNER", rows),
				r.target("staff", "ID, BOSS, PARTNER", write, "ID"),
			)
			job.Memory = 64 << 10
			return job
		}
		assert.Equal(t, int64(count), job(chain.String(), model.WriteUpsert).Run().Tables[0].Inserted)

		withOrphans := job("7001,7000, "+tangle.String()+"7000,9999,", model.WriteTruncate)
		assert.Regexp(t, "(?i)line 5003 of in.csv.*foreign key", withOrphans.Failure())
		assert.Equal(t, int64(count), withOrphans.Rejecting().Run().Tables[0].Inserted)
		assert.Equal(t, "TGT.:2 TGT.:5003", withOrphans.Rejected())
	})
}

func TestRowsOfOneKeyKeepTheirOrderWhenAParentMovesUp(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(staff)
		r.job(
			mt.Source("ID integer, BOSS integer", "2,1 1,3 2, 3, 1,2"),
			r.target("staff", "ID, BOSS", model.WriteUpsert, "ID"),
		).Run()
		assert.Equal(t, "1,2 2,NULL 3,NULL", r.sql("SELECT id, boss FROM staff ORDER BY id"))

		r.job(mt.Source("OP integer, ID integer, BOSS integer", "1,1,5 2,2, 0,5,"), mt.UpdateStrategy("OP"),
			r.target("staff", "ID, BOSS", model.WriteInsert, "ID")).Run()
		assert.Equal(t, "1,5 3,NULL 5,NULL", r.sql("SELECT id, boss FROM staff ORDER BY id"))
	})
}
