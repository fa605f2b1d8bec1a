package oracle

import (
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/database/generic"
)

type sqlDialect struct{ database.StandardSQL }

var dialect sqlDialect

func (sqlDialect) Lexer() sqltext.Lexer { return sqltext.Oracle.Lexer() }

func (sqlDialect) Placeholder(number int) string { return ":" + strconv.Itoa(number) }

func (sqlDialect) CastToBigint(expression string) string {
	return "CAST(" + expression + " AS NUMBER(19))"
}

// Savepoint has no release. The next one of the same name replaces it.
func (sqlDialect) Savepoint(name string) database.Savepoint {
	return database.Savepoint{Set: "SAVEPOINT " + name, Undo: "ROLLBACK TO SAVEPOINT " + name}
}

// DropTable leaves nothing in the recycle bin.
func (sqlDialect) DropTable(table string) string { return "DROP TABLE " + table + " PURGE" }

func (d sqlDialect) WriteValue(b *database.QueryBuilder, token sqltext.Token) error {
	return generic.WriteLiteral(b, token, d.Lexer())
}

func limit(statement string, rows int) string {
	return statement + " FETCH FIRST " + strconv.Itoa(rows) + " ROWS ONLY"
}

var plainName = lazyregexp.New(`^[A-Za-z][A-Za-z0-9_$#]*$`)

// newName stores a name as Oracle would without quotes, so that SQL needs none to find it.
func newName(name string) string {
	if plainName().MatchString(name) {
		return strings.ToUpper(name)
	}
	return name
}

// guard refuses a function that a query declares for itself, since that can have a transaction of its own.
var guard = generic.Guard{
	Phrases:   []string{"FOR UPDATE", "WITH FUNCTION", "WITH PROCEDURE"},
	InPreview: []string{"NEXTVAL"},
}
