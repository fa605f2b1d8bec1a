package database_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestAParameterOfTheTypeSQLIsPutInAsText(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql("CREATE TABLE t_24 (id int, name text); INSERT INTO t_24 VALUES (1, 'a'), (2, 'b'), (3, 'c')")
		job := func(ending, text string) *mt.Job {
			return r.job(r.source("SELECT id FROM "+ending, "ID integer"), mt.Target("ID")).
				Declare("X sql "+text, "LEAST integer 2", "WORD string b")
		}
		for _, c := range []struct{ ending, text, want string }{
			{"t_24 WHERE $$X", "id > 1", "2 3"},
			{"t_24 WHERE name IN (#X#)", "'a', 'c'", "1 3"},
			{"t_24 WHERE name IN ('$$X')", "a', 'b", "1 2"},
			{"t_24 ORDER BY $$X", "name DESC", "3 2 1"},
			{"t_$$X", "24", "1 2 3"},
			{`"t_$$X"`, "24", "1 2 3"},
			{"t_24 $$X -- $$X", "", "1 2 3"},
			{"t_24 WHERE $$X AND id < 3", "id >= $$LEAST", "2"},
		} {
			assert.Equal(t, c.want, job(c.ending, c.text).Output(), c.ending)
		}
		for text, want := range map[string]string{
			"1 = 1; DELETE FROM t_24": "several statements",
			"$$WORD":                  `"WORD" stands for a condition`,
			"$$X":                     "cannot be used in the value of another",
			"name = '\x00'":           "NUL",
		} {
			assert.ErrorContains(t, job("t_24 WHERE $$X", text).Failure(), want)
		}
		whole := r.job(r.source("$$X ", "ID integer"), mt.Target("ID")).Declare("X sql DELETE FROM t_24 RETURNING id")
		assert.ErrorContains(t, whole.Failure(), "only reads")
		assert.Equal(t, "3", r.sql("SELECT count(*) FROM t_24"))
	})
}

func TestAQuotedParameterIsAsIfItWereTyped(t *testing.T) {
	const odd = `\'; */ $q$ " é`
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(`CREATE TABLE t (id int, day date, at timestamp, name text); INSERT INTO t VALUES
			(1, '2023-06-01', '2024-01-01T09:00:00', '\''; */ $q$ " é'),
			(2, '2024-01-01', '2024-01-01 00:00:00', 'it''s\3'),
			(3, '2024-06-01', '2024-01-02 00:00:00', NULL)`)
		cases := map[string]string{
			"day > DATE '$$DAY'":                 "3",
			"day = date'2024-01-01'":             "2",
			"day >= TIMESTAMP '$$DAY 00:00:00'":  "2 3",
			"at = DATE '$$DAY'":                  "2",
			"at <= TIMESTAMP '$$DAY 23:59:59'":   "1 2",
			"at < $$NOON":                        "1 2",
			"day <= '$$DAY 23:59:59'":            "1 2",
			"name = '$$ODD'":                     "1",
			`name = 'it''s\$$N'`:                 "2",
			"'$$N' IS NOT NULL AND name IS NULL": "3",
		}
		if r.onServer() {
			cases["at <= '$$DAY 23:59:59'"] = "1 2"
			cases["at + INTERVAL '$$N' DAY = '2024-01-05'"] = "3"
			cases["at + INTERVAL '$$N days' = TIMESTAMP WITH TIME ZONE '2024-01-05 0$$N:00+03'"] = "3"
			cases[`name = E'it\'s\\$$N'`] = "2"
		}
		job := func(condition string) *mt.Job {
			return r.job(r.source("SELECT id FROM t WHERE "+condition, "ID integer"), mt.Target("ID")).
				Declare("DAY date 2024-01-01", "NOON datetime 2024-01-01 12:00:00", "N integer 3", "ODD string "+odd)
		}
		for condition, want := range cases {
			assert.Equal(t, want, job(condition).Output(), condition)
		}
		assert.Regexp(t, "not a date|invalid input", job("day > DATE '$$ODD'").Failure())
	})
}

func TestAQueryComparesTheDecimalsOfACreatedTableAsNumbers(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		rows := "1,25.5 2,100.00 3,-3 4,12345678901234567890.1 5,100 6,12345678901234567890.2"
		r.job(mt.Source("id integer, amount decimal", rows), r.target("t", "id, amount", model.WriteInsert)).Run()
		r.sql("CREATE VIEW shown AS SELECT * FROM t")
		cases := map[string]string{
			"id FROM t WHERE amount > 99":                                "2 4 5 6",
			"id FROM shown WHERE amount = 100":                           "2 5",
			"id FROM T ORDER BY amount, id":                              "3 1 2 5 4 6",
			"id FROM t WHERE amount = (SELECT max(amount) FROM t)":       "6",
			"count(DISTINCT amount) AS id FROM t":                        "5",
			"a.id FROM t a JOIN t b ON a.id = b.id WHERE b.amount < 3":   "3",
			"id FROM (WITH t AS (SELECT 7 AS id) SELECT id FROM t) AS u": "7",
		}
		if !r.onServer() {
			cases["rowid AS id FROM t WHERE id = 3"] = "3"
		}
		for query, want := range cases {
			assert.Equal(t, want, r.job(r.source("SELECT "+query, "ID integer"), mt.Target("ID")).Output(), query)
		}
	})
}
