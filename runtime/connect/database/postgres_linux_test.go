package database_test

import (
	"errors"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/connect/database"
	"mapwright/runtime/connect/database/pgtest"
	mt "mapwright/runtime/transform/mappingtest"
)

func TestDefaultsAreInTheServersTimeZone(t *testing.T) {
	r := newPostgres(t)
	r.sql(`CREATE TABLE t (k int, at timestamptz, zone text DEFAULT current_setting('TimeZone'),
		ahead interval DEFAULT localtimestamp - (now() AT TIME ZONE 'UTC'))`)
	for _, write := range []model.WriteMode{model.WriteUpsert, model.WriteTruncate} {
		r.job(mt.Source("K integer, AT", "1,2024-Mar-05"), r.target("t", "K, AT", write, "K")).Run()
		assert.Equal(t, "1,2024-03-05 00:00:00+00,Asia/Kolkata,05:30:00", r.sql("SELECT * FROM t"))
	}
}

func TestAColumnThatIsAlwaysGeneratedTakesNoValues(t *testing.T) {
	r := newPostgres(t)
	r.sql("CREATE TABLE notes (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, note text)")
	for _, write := range []model.WriteMode{model.WriteInsert, model.WriteUpsert} {
		job := r.job(mt.Source("ID integer, NOTE", "1,a"), r.target("notes", "ID, NOTE", write, "ID"))
		assert.ErrorContains(t, job.Failure(), `column "id" is GENERATED ALWAYS`)
	}
	r.job(mt.Source("NOTE", "a"), r.target("notes", "NOTE", model.WriteInsert)).Run()
	r.loadNotes("notes", "1,b", model.WriteUpdate)
	assert.Equal(t, "1,b 2,c", r.sql("INSERT INTO notes (note) VALUES ('c'); "+allNotes))
}

func TestALongColumnNameIsRefusedForItsLength(t *testing.T) {
	r := newPostgres(t)
	long := strings.Repeat("é", 32)
	const tooLong = "longer than the 63 bytes that PostgreSQL keeps"
	writing := r.job(mt.Source("V", "a"), r.target("t", "V", model.WriteInsert))
	writing.NodeNamed("TGT").Ports[0].Column = long
	assert.ErrorContains(t, writing.Failure(), tooLong)

	r.sql("CREATE TABLE t (" + long + " text)")
	assert.ErrorContains(t, writing.Failure(), tooLong)
	reading := r.job(r.source("t", "V"), mt.Target("V"))
	reading.NodeNamed("SRC").Ports[0].Column = long
	assert.ErrorContains(t, reading.Failure(), tooLong)
}

func TestRunsBehindAPoolerLeaveNothingOnTheConnection(t *testing.T) {
	r := newPostgres(t)
	pooler, err := started.StartPooler()
	if errors.Is(err, pgtest.ErrNoPooler) {
		t.Skip(err)
	}
	require.NoError(t, err)
	defer pooler.Stop()
	t.Setenv(database.Variable(r.at.Connection), pooler.Address("postgres"))
	r.sql(notes)
	table := r.at.Connection + ".notes"
	for range 2 {
		assert.Contains(t, r.loadNotes(table, "2,new", model.WriteUpsert), "1 updated")
		left := r.job(r.source("SELECT count(*) AS n FROM pg_prepared_statements", "N integer"), mt.Target("N"))
		assert.Equal(t, "0", left.Output())
		assert.Error(t, r.job(mt.Source("ID", "1 x"), r.target(table, "ID", model.WriteUpsert, "ID")).Failure())
	}
}

func TestAnAddressMayHaveTheSettingsOfLibpq(t *testing.T) {
	r := newPostgres(t)
	_, port, _ := net.SplitHostPort(started.Host)
	job := r.job(r.source("SELECT current_setting('application_name') AS v", "V"), mt.Target("V"))
	use := func(address string) { t.Setenv(database.Variable(r.at.Connection), address) }
	for _, address := range []string{
		r.address + "&keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=9000",
		r.address + "&keepalives=0&gssencmode=disable&sslcompression=0&ssl_min_protocol_version=TLSv1.2",
		strings.Replace(r.address, started.Host, "localhost:"+port, 1) + "&hostaddr=127.0.0.1",
		strings.Replace(r.address, started.Host, "", 1) + "&hostaddr=127.0.0.1&port=" + port,
	} {
		use(address + "&fallback_application_name=nightly")
		assert.Equal(t, "nightly", job.Output(), address)
	}
	for setting, want := range map[string]string{
		"hostaddr=localhost": "must be an IP address", "hostaddr=127.0.0.1,127.0.0.1": "2 addresses for 1 hosts",
		"keepalives_idle=soon": "must be a whole number", "gssencmode=require": `the check that "gssencmode" asks for`,
	} {
		use(r.address + "&" + setting)
		assert.ErrorContains(t, job.Failure(), want)
	}
}

func TestAKeyThatTheServerWouldRoundIsABadRow(t *testing.T) {
	r := newPostgres(t)
	r.sql("CREATE TABLE t (at timestamp(0) PRIMARY KEY)")
	job := r.job(
		mt.Source("AT datetime", "2024-01-01T00:00:01 2024-01-01T00:00:01.2"),
		r.target("t", "AT", model.WriteUpsert, "AT"),
	)
	assert.Regexp(t, "line 3 .* could then be another row's key", job.Failure())
}
