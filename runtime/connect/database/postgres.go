package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"mapwright/runtime/commit"
)

type postgresSession struct {
	conn *pgconn.PgConn
	at   Location
	// prepared counts the statements that have been given names.
	prepared int
}

// Values go both ways as text, whose form these fix.
const postgresSettings = `SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3;
	SET LOCAL standard_conforming_strings = on; SET LOCAL bytea_output = 'hex';`

const (
	// A scan that joined another's half way would give its rows in another order.
	beginReading = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL cursor_tuple_fraction = 1; SET LOCAL synchronize_seqscans = off;`
	// A statement's plan is made once, and one that suited the table while it was small must not stay as it grows.
	beginWriting = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL enable_seqscan = off; SET LOCAL jit = off;`
)

func openPostgres(ctx context.Context, at Location, purpose access) (session, error) {
	// The driver's error repeats the address, so one that it cannot parse is tried without its secrets.
	config, err := pgconn.ParseConfig(at.address.whole)
	if err != nil {
		_, err = pgconn.ParseConfig(at.address.public)
		return nil, fmt.Errorf("%s: %s", at, at.address.redact(cmp.Or(err, errBadAddress).Error()))
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "mapwright")
	wait := cmp.Or(config.ConnectTimeout, connectWait)
	config.ConnectTimeout = wait
	s := &postgresSession{at: at}
	s.conn, err = pgconn.ConnectConfig(ctx, config)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case pgconn.Timeout(err) || errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%s: the server did not answer within %v", at, wait)
	case err != nil:
		return nil, fmt.Errorf("%s: %s", at, at.address.redact(strings.Join(strings.Fields(err.Error()), " ")))
	}
	begin := beginReading
	if purpose == writing {
		begin = beginWriting
	}
	// The SELECT also fixes what a reader sees.
	patience := fmt.Sprintf("SELECT set_config('lock_timeout', '%d', true) WHERE current_setting('lock_timeout') = '0'", lockWait.Milliseconds())
	if _, err := s.exec(ctx, begin+postgresSettings+patience); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// Codes and classes of errors.
const (
	lockNotAvailable = "55P03"
	syntaxError      = "42601"
)

// rowFaults are the errors of bad data: a value, a constraint, a view's check, a trigger's exception, and a value too large for an index.
var rowFaults = []string{"22", "23", "44", "P0001", "54000"}

var columnOfCopy = regexp.MustCompile(`(?m)^COPY .*?, line \d+, (column .*?): `)

// explain puts an error of the driver's into words.
func (s *postgresSession) explain(ctx context.Context, err error) error {
	failure, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case s.conn.IsClosed():
		return fmt.Errorf("%s was lost: %s", s.at, s.at.address.redact(err.Error()))
	case !answered:
		return err
	case failure.Code == lockNotAvailable:
		return fmt.Errorf("%s: another run or program is using the table, and did not finish in time", s.at)
	}
	reason := failure.Message
	if column := columnOfCopy.FindStringSubmatch(failure.Where); column != nil {
		reason = column[1] + ": " + reason
	}
	if more := strings.TrimSpace(failure.Detail + " " + failure.Hint); more != "" {
		reason += ". " + strings.TrimSuffix(more, ".")
	}
	if slices.ContainsFunc(rowFaults, func(start string) bool { return strings.HasPrefix(failure.Code, start) }) {
		const uniqueViolation = "23505"
		return refuseRow(reason, failure.Code == uniqueViolation)
	}
	return fmt.Errorf("%s: %s", s.at, reason)
}

func (s *postgresSession) exec(ctx context.Context, statement string) (int64, error) {
	results, err := s.conn.Exec(ctx, statement).ReadAll()
	if err != nil {
		return 0, s.explain(ctx, err)
	}
	return results[len(results)-1].CommandTag.RowsAffected(), nil
}

// ask returns all the rows of one of the package's own statements.
func (s *postgresSession) ask(ctx context.Context, statement string, arguments ...string) ([][]string, error) {
	values := make([][]byte, len(arguments))
	for i, argument := range arguments {
		values[i] = append([]byte{}, argument...)
	}
	result := s.conn.ExecParams(ctx, statement, values, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, field := range row {
			rows[i] = append(rows[i], string(field))
		}
	}
	return rows, s.explain(ctx, result.Err)
}

// tables counts one with row security as a view, since COPY takes neither.
func (s *postgresSession) tables(ctx context.Context) ([]table, error) {
	rows, err := s.ask(ctx, `SELECT n.nspname, c.relname, pg_table_is_visible(c.oid), c.relkind = 'v' OR c.relrowsecurity OR c.relhasrules
		FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' ORDER BY 3 DESC, 1, 2`)
	tables := make([]table, len(rows))
	for i, row := range rows {
		tables[i] = table{schema: row[0], name: row[1], visible: row[2] == "t", view: row[3] == "t"}
	}
	return tables, err
}

func (s *postgresSession) columns(ctx context.Context, t table) ([]column, error) {
	columns, err := s.describe(ctx, "SELECT * FROM "+t.sql(), nil)
	if err != nil {
		return nil, err
	}
	key, err := s.ask(ctx, `SELECT a.attname FROM pg_catalog.pg_constraint k
		JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)
		WHERE k.conrelid = $1::regclass AND k.contype = 'p' ORDER BY array_position(k.conkey, a.attnum)`, t.sql())
	for i, c := range columns {
		columns[i].key = 1 + slices.IndexFunc(key, func(row []string) bool { return row[0] == c.name })
	}
	return columns, err
}

func (s *postgresSession) references(ctx context.Context) ([]reference, error) {
	rows, err := s.ask(ctx, `SELECT cs.nspname, c.relname, ps.nspname, p.relname, k.confdeltype NOT IN ('a', 'r'), a.attname, a.attnum = k.conkey[1]
		FROM pg_catalog.pg_constraint k JOIN pg_catalog.pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)
		JOIN pg_catalog.pg_class c ON c.oid = k.conrelid JOIN pg_catalog.pg_namespace cs ON cs.oid = c.relnamespace
		JOIN pg_catalog.pg_class p ON p.oid = k.confrelid JOIN pg_catalog.pg_namespace ps ON ps.oid = p.relnamespace
		WHERE k.contype = 'f' ORDER BY k.oid, array_position(k.conkey, a.attnum)`)
	var references []reference
	for _, row := range rows {
		if row[6] == "t" {
			references = append(references, reference{
				child: table{schema: row[0], name: row[1]}.sql(), parent: table{schema: row[2], name: row[3]}.sql(), spreads: row[4] == "t",
			})
		}
		last := &references[len(references)-1]
		last.columns = append(last.columns, quote(row[5]))
	}
	return references, err
}

func (s *postgresSession) place(ctx context.Context, text string) (table, error) {
	schema, name := splitName(text)
	rows, err := s.ask(ctx, `SELECT coalesce((SELECT nspname FROM pg_catalog.pg_namespace WHERE lower(nspname) = lower($1)
		ORDER BY nspname::text = $1 DESC LIMIT 1), nullif($1, ''), current_schema()), current_setting('max_identifier_length')`, schema)
	if err != nil {
		return table{}, err
	}
	if longest, _ := strconv.Atoi(rows[0][1]); len(name) > longest {
		return table{}, fmt.Errorf("the name of table %s is longer than the %d bytes that PostgreSQL keeps", text, longest)
	}
	return table{schema: rows[0][0], name: name}, nil
}

// lock holds up only other runs. Other programs go on using the rows that the run has not touched.
func (s *postgresSession) lock(ctx context.Context, t table) error {
	if _, err := s.ask(ctx, "SELECT pg_advisory_xact_lock(hashtext('mapwright'), hashtext(lower($1)))", t.sql()); err != nil {
		return fmt.Errorf("cannot write table %s: %w", t.name, err)
	}
	return nil
}

func (s *postgresSession) prepare(ctx context.Context) (string, error) {
	if _, err := s.exec(ctx, "SET CONSTRAINTS ALL IMMEDIATE"); err != nil {
		return "", err
	}
	rows, err := s.ask(ctx, "SELECT txid_current()")
	if err != nil {
		return "", err
	}
	return rows[0][0], nil
}

func (s *postgresSession) commit(ctx context.Context) error {
	_, err := s.exec(ctx, "COMMIT")
	if err != nil && s.conn.IsClosed() {
		return fmt.Errorf("%w: %w", errUnanswered, err)
	}
	return err
}

// judge waits a while for a server that has not noticed yet that its client is gone.
func (s *postgresSession) judge(ctx context.Context, transaction string) commit.Outcome {
	for end := time.Now().Add(lockWait); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		switch rows, err := s.ask(ctx, "SELECT txid_status($1)", transaction); {
		case err != nil || rows[0][0] == "":
			return commit.Unknown
		case rows[0][0] == "committed":
			return commit.Committed
		case rows[0][0] == "aborted":
			return commit.RolledBack
		}
	}
	return commit.Unknown
}

// close gives the driver a moment to tell the server to stop a statement that was cancelled.
func (s *postgresSession) close() {
	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	_ = s.conn.Close(ctx)
	select {
	case <-s.conn.CleanupDone():
	case <-ctx.Done():
	}
}
