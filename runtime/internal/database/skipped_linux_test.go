package database_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

const notes = "CREATE TABLE notes (id int, note text); INSERT INTO notes VALUES (1, 'locked'), (2, 'old')"

const allNotes = "SELECT * FROM notes ORDER BY id"

func (r *fixture) loadNotes(table, rows string, write model.WriteMode) string {
	job := r.job(mt.Source("ID integer, NOTE", rows), r.target(table, "ID, NOTE", write, "ID"))
	return job.Run().Tables[0].String()
}

func TestRowsThatATriggerSkipsAreNotCountedAsWritten(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(notes)
		r.skipper("no_spam", "BEFORE INSERT ON notes", "new.note = 'spam'", "NEW")
		r.skipper("no_update", "BEFORE UPDATE ON notes", "old.note = 'locked'", "NEW")
		r.skipper("no_delete", "BEFORE DELETE ON notes", "old.note = 'locked'", "OLD")

		report := r.job(
			mt.Source("ID integer, NOTE", "3,a 4,spam"),
			r.target("notes", "ID, NOTE", model.WriteInsert),
		).Run()
		assert.Contains(t, report.Tables[0].String(), ": 1 inserted, 1 skipped")
		assert.Contains(t, warningsOf(report), ": 1; the first is from line 3 of in.csv")
		assert.Equal(t, int64(1), report.Nodes[1].Written)

		assert.Contains(
			t,
			r.loadNotes("notes", "1,x 2,y 5,z 6,spam", model.WriteUpsert),
			": 1 inserted, 1 updated, 2 skipped",
		)
		assert.Contains(t, r.loadNotes("notes", "1,x 7,y", model.WriteUpdate), ": 1 not found, 1 skipped")
		report = r.job(mt.Source("ID integer", "1 3 8"), mt.UpdateStrategy("DD_DELETE"),
			r.target("notes", "ID", model.WriteInsert, "ID")).Run()
		assert.Contains(t, report.Tables[0].String(), ": 1 deleted, 1 not found, 1 skipped")
		assert.Equal(t, "1,locked 2,y 5,z", r.sql(allNotes))
	})
}

func TestAViewWithTriggersIsWrittenAndCounted(t *testing.T) {
	onEveryDriver(t, func(t *testing.T, r *fixture) {
		r.sql(notes + "; CREATE VIEW shown AS SELECT * FROM notes")
		r.trigger("on_insert", "INSTEAD OF INSERT ON shown", "INSERT INTO notes VALUES (new.id, new.note)", "NEW")
		r.trigger("on_update", "INSTEAD OF UPDATE ON shown",
			"UPDATE notes SET note = new.note WHERE id = old.id AND note <> 'locked'", "CASE WHEN found THEN NEW END")
		assert.Regexp(t, ": 2 inserted$", r.loadNotes("shown", "3,a 4,b", model.WriteInsert))
		assert.Contains(t, r.loadNotes("shown", "1,x 2,y 5,z", model.WriteUpsert), ": 1 inserted, 1 updated, 1 skipped")
		assert.Equal(t, "1,locked 2,y 3,a 4,b 5,z", r.sql(allNotes))
	})
}

func TestRowsThatAConflictClauseSkips(t *testing.T) {
	r := newSQLite(t)
	r.sql("CREATE TABLE notes (id int, note text UNIQUE ON CONFLICT IGNORE);" +
		"INSERT INTO notes VALUES (1, 'a'), (2, 'b')")
	assert.Contains(t, r.loadNotes("notes", "3,a 4,c", model.WriteInsert), ": 1 inserted, 1 skipped")
	assert.Regexp(t, ": 1 skipped", r.loadNotes("notes", "2,a", model.WriteUpsert))
}

func TestRowsThatARuleOrAPartitionsTriggerSkips(t *testing.T) {
	r := newPostgres(t)
	r.sql(notes + `; CREATE RULE no_spam AS ON INSERT TO notes WHERE new.note = 'spam' DO INSTEAD NOTHING;
		CREATE RULE no_update AS ON UPDATE TO notes WHERE old.note = 'locked' DO INSTEAD NOTHING;
		CREATE TABLE whole (id int, note text) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF whole DEFAULT`)
	assert.Contains(
		t,
		r.loadNotes("notes", "1,x 2,y 3,spam 4,z", model.WriteUpsert),
		": 1 inserted, 1 updated, 2 skipped",
	)
	assert.Equal(t, "1,locked 2,y 4,z", r.sql(allNotes))

	r.skipper("no_update", "BEFORE UPDATE ON part", "true", "NEW")
	assert.Contains(t, r.loadNotes("whole", "1,x 1,y", model.WriteUpsert), ": 1 inserted, 1 skipped")
}

func TestARowThatATriggerSendsToAPartitionIsWritten(t *testing.T) {
	r := newPostgres(t)
	r.sql("CREATE TABLE notes (id int, note text); CREATE TABLE part () INHERITS (notes)")
	r.trigger("routes", "BEFORE INSERT ON notes", "INSERT INTO part SELECT new.* WHERE new.note <> 'spam'", "NULL")
	assert.Contains(t, r.loadNotes("notes", "1,a 2,spam 3,b", model.WriteInsert), ": 2 inserted, 1 skipped")
	assert.Regexp(t, ": 1 inserted, 1 updated$", r.loadNotes("notes", "1,x 4,y", model.WriteUpsert))
	assert.Equal(t, "1,x 3,b 4,y", r.sql(allNotes))
}
