package database_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/database/connections"
	mt "mapwright/runtime/mappingtest"
)

// trigger adds a trigger for each row. When is such as "AFTER DELETE ON t".
func (r *fixture) trigger(name, when, statement, returned string) {
	if !r.onServer() {
		r.sql("CREATE TRIGGER " + name + " " + when + " BEGIN " + statement + "; END")
		return
	}
	r.sql("CREATE FUNCTION " + name + "() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + statement + "; RETURN " +
		returned + "; END $$; CREATE TRIGGER " + name + " " + when + " FOR EACH ROW EXECUTE FUNCTION " + name + "()")
}

// skipper adds a trigger that skips the rows that meet a condition.
func (r *fixture) skipper(name, when, condition, returned string) {
	statement := "SELECT RAISE(IGNORE) WHERE " + condition
	if r.onServer() {
		statement = "IF " + condition + " THEN RETURN NULL; END IF"
	}
	r.trigger(name, when, statement, returned)
}

func (r *fixture) truncating(table string) *mt.Job {
	return r.job(mt.Source("ID integer", "9"), r.target(table, "ID", model.WriteTruncate))
}

func (r *fixture) viewOfParent(condition string) {
	r.sql("CREATE VIEW shown AS SELECT id FROM parent WHERE " + condition)
	if !r.onServer() {
		r.trigger("on_delete", "INSTEAD OF DELETE ON shown", "DELETE FROM parent WHERE id = old.id", "")
		r.trigger("on_insert", "INSTEAD OF INSERT ON shown", "INSERT INTO parent (id) VALUES (new.id)", "")
	}
}

const takesChildren = `would also delete or change the rows of .*"child"`

func TestTruncateOfAViewTakesNoRowsFromAnotherTable(t *testing.T) {
	for _, action := range []string{"CASCADE", "SET NULL"} {
		onEveryDriver(t, func(t *testing.T, r *fixture) {
			r.sql(family + " ON DELETE " + action +
				"); INSERT INTO parent VALUES (1); INSERT INTO child VALUES (90, 9), (10, 1)")
			r.viewOfParent("id > 5")
			assert.Regexp(t, takesChildren, r.truncating("shown").Failure())
			assert.Equal(t, "90,9 10,1", r.sql("SELECT * FROM child"))

			r.sql("DELETE FROM child WHERE id = 90")
			assert.Contains(t, r.truncating("shown").Run().Tables[0].String(), "truncated (1 deleted), 1 inserted")

			r.sql("INSERT INTO child VALUES (90, 9)")
			r.job(mt.Source("ID integer", "7"), r.target("shown", "ID", model.WriteTruncate),
				r.target("child", "PARENT <- ID", model.WriteTruncate).Named("CHILD").From("SRC")).Run()
			assert.Equal(t, "NULL,7", r.sql("SELECT * FROM child"))
		})
	}
}

func TestTruncateOfAViewTakesNoRowsThatItHides(t *testing.T) {
	for _, action := range []string{"CASCADE", "SET NULL"} {
		onEveryDriver(t, func(t *testing.T, r *fixture) {
			r.sql("CREATE TABLE parent (id int PRIMARY KEY, boss int REFERENCES parent ON DELETE " + action +
				"); INSERT INTO parent VALUES (9, NULL), (1, 9)")
			r.viewOfParent("id > 5")
			assert.ErrorContains(t, r.truncating("shown").Failure(), "that the view may not show")
			r.truncating("parent").Run()
		})
	}
}

func TestTruncateAndTriggers(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(`CREATE TABLE parent (id int); CREATE TABLE child (parent int); CREATE TABLE audit (id int);
			CREATE TABLE total (n int); INSERT INTO total VALUES (1); INSERT INTO parent VALUES (9)`)
		r.trigger(
			"audits",
			"AFTER DELETE ON parent",
			"INSERT INTO audit VALUES (old.id); UPDATE total SET n = n - 1",
			"NULL",
		)
		r.trigger("cascades", "AFTER DELETE ON parent", "DELETE FROM child WHERE parent = old.id", "NULL")
		r.truncating("parent").Run()
		assert.Equal(t, "9,0", r.sql("SELECT * FROM audit, total"))

		r.sql("INSERT INTO child VALUES (9)")
		assert.Regexp(t, takesChildren, r.truncating("parent").Failure())
		assert.Equal(t, "9", r.sql("SELECT * FROM child"))

		r.skipper("keeps", "BEFORE DELETE ON parent", "old.id = 9", "OLD")
		assert.ErrorContains(t, r.truncating("parent").Failure(), "keeps some of its rows from being deleted")
	})
}

func TestTruncateLetsATriggerKeepAFullTextIndex(t *testing.T) {
	r := newSQLite(t)
	r.sql("CREATE TABLE t (id int); CREATE VIRTUAL TABLE words USING fts5(x);" +
		"INSERT INTO t VALUES (1); INSERT INTO words VALUES ('a')")
	r.trigger("indexes", "AFTER DELETE ON t", "DELETE FROM words WHERE rowid = old.id", "")
	r.truncating("t").Run()
	assert.Equal(t, "9", r.sql("SELECT * FROM t"))
}

func TestTruncateOfPartitions(t *testing.T) {
	for name, settings := range map[string]string{"counted": "", "without track_counts": "&track_counts=off"} {
		t.Run(name, func(t *testing.T) {
			r := newPostgres(t)
			t.Setenv(connections.Variable(r.at.Connection), r.address+settings)
			r.sql(`CREATE TABLE parent (id int PRIMARY KEY) PARTITION BY RANGE (id);
				CREATE TABLE low PARTITION OF parent DEFAULT; INSERT INTO parent VALUES (9);
				CREATE TABLE child (id int REFERENCES low ON DELETE CASCADE); INSERT INTO child VALUES (9)`)
			for _, table := range []string{"parent", "low"} {
				assert.Regexp(t, takesChildren, r.truncating(table).Failure())
			}
			r.job(mt.Source("ID integer", "7"), r.target("parent", "ID", model.WriteTruncate),
				r.target("child", "ID", model.WriteTruncate).Named("CHILD").From("SRC")).Run()
			assert.Equal(t, "7,7", r.sql("SELECT * FROM parent, child"))
		})
	}
}

func TestTruncateAndInheritance(t *testing.T) {
	r := newPostgres(t)
	r.sql("CREATE TABLE parent (id int); CREATE TABLE child () INHERITS (parent); INSERT INTO child VALUES (1)")
	assert.Regexp(t, takesChildren, r.truncating("parent").Failure())

	r.trigger("routes", "BEFORE INSERT ON parent", "INSERT INTO child VALUES (new.id)", "NULL")
	r.truncating("parent").Run()
	assert.Equal(t, "9", r.sql("SELECT * FROM child"), "a child that the parent sends its rows to is a partition")
}

func TestTruncateSeesChildrenThatRowSecurityHides(t *testing.T) {
	r := newPostgres(t)
	role := r.at.Connection + "_loader"
	r.sql(family + " ON DELETE CASCADE); INSERT INTO child VALUES (90, 9);" +
		"ALTER TABLE child ENABLE ROW LEVEL SECURITY;" +
		"CREATE ROLE " + role + "; GRANT USAGE ON SCHEMA " + r.at.Connection + " TO " + role +
		"; GRANT ALL ON parent, child TO " + role)
	t.Setenv(connections.Variable(r.at.Connection), r.address+"&role="+role)
	assert.Regexp(t, takesChildren, r.truncating("parent").Failure())
	assert.Equal(t, "90,9", r.sql("SELECT * FROM child"))
}
