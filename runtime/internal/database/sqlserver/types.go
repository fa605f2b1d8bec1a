package sqlserver

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"

	mssql "github.com/microsoft/go-mssqldb"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/database/generic"
)

// types has, by the library's names, those that are not plain text and have no size of their own.
// Each checks what the server would round, or would end the whole transaction for.
var types = map[string]generic.Type{
	"TINYINT": {Kind: generic.Integer}, "SMALLINT": {Kind: generic.Integer}, "INT": {Kind: generic.Integer},
	"BIGINT": {Kind: generic.Bigint}, "BIT": {Kind: generic.Boolean},
	"REAL": {Kind: generic.Real}, "FLOAT": {Kind: generic.Double},
	"MONEY":      {Kind: generic.Decimal, Precision: 19, Places: new(4)},
	"SMALLMONEY": {Kind: generic.Decimal, Precision: 10, Places: new(4)},
	"DATE":       {Kind: generic.Date}, "TIME": {Kind: generic.Time},
	"DATETIME2": {Kind: generic.Datetime}, "DATETIMEOFFSET": {Kind: generic.Zoned},
	"DATETIME":         {Kind: generic.Datetime, Places: new(3)},
	"SMALLDATETIME":    {Kind: generic.Datetime, Places: new(0), Check: checkMinute},
	"UNIQUEIDENTIFIER": {Decode: decodeGUID, Check: checkGUID},
	"BINARY":           {Kind: generic.Bytes}, "VARBINARY": {Kind: generic.Bytes}, "IMAGE": {Kind: generic.Bytes},
	"GEOGRAPHY": {Kind: generic.Bytes}, "GEOMETRY": {Kind: generic.Bytes}, "HIERARCHYID": {Kind: generic.Bytes},
}

func typeOf(column *sql.ColumnType) generic.Type {
	name := column.DatabaseTypeName()
	precision, scale, sized := column.DecimalSize()
	if name == "DECIMAL" {
		return generic.DecimalType(name, int(precision), int(scale))
	}
	t := types[name]
	if t.Declared = name; sized {
		t.Places = new(int(scale))
	}
	return t
}

func checkMinute(text string) string {
	if strings.HasSuffix(text, ":00") {
		return ""
	}
	return "round it to a minute first"
}

// decodeGUID undoes the server's order of the bytes.
func decodeGUID(bytes []byte) string {
	var id mssql.UniqueIdentifier
	_ = id.Scan(bytes) // The server always sends 16 bytes.
	return id.String()
}

var guid = lazyregexp.New(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

func checkGUID(text string) string {
	if guid().MatchString(text) {
		return ""
	}
	return "it takes only text such as 6F9619FF-8B86-D011-B42D-00C04FC964FF"
}

// castTypes are those that read ISO text in the same way in every language, as DATETIME does not.
// A NULL is sent as text, so numbers and bytes need a cast too.
var castTypes = map[generic.Kind]string{
	generic.Integer: "BIGINT", generic.Bigint: "BIGINT", generic.Boolean: "BIT",
	generic.Real: "REAL", generic.Double: "FLOAT", generic.Bytes: "VARBINARY(MAX)",
	generic.Date: "DATE", generic.Time: "TIME", generic.Datetime: "DATETIME2", generic.Zoned: "DATETIMEOFFSET",
}

func cast(c generic.Column, placeholder string, compared bool) string {
	as := func(x, to string) string { return "CAST(" + x + " AS " + to + ")" }
	switch {
	case c.Kind == generic.Decimal:
		return as(placeholder, generic.DecimalType("DECIMAL", c.Precision, *c.Places).Declared)
	case c.Declared == "DATETIME" || c.Declared == "SMALLDATETIME":
		// DATETIME keeps three-hundredths of a second, and is compared with DATETIME2 by those.
		return as(as(placeholder, "DATETIME2"), c.Declared)
	case c.Kind == generic.Integer && c.Declared == "":
		// DATEADD and others take no BIGINT.
		return as(placeholder, "INT")
	case c.Kind != generic.Text:
		return as(placeholder, castTypes[c.Kind])
	case compared && c.Detail != "":
		// The server would not use the column's index to compare it with Unicode text.
		return inCodePage(c, placeholder)
	}
	return placeholder
}

func inCodePage(c generic.Column, placeholder string) string {
	return "CAST(" + placeholder + " COLLATE " + c.Detail + " AS VARCHAR(MAX))"
}

func echo(c generic.Column) string {
	if c.Detail == "" {
		return ""
	}
	return "SELECT CAST(" + inCodePage(c, "@p1") + " AS NVARCHAR(MAX))"
}

var newTypes = map[model.Base]string{
	model.Integer: "INT", model.Bigint: "BIGINT", model.Double: "FLOAT",
	model.Date: "DATE", model.Time: "TIME", model.Datetime: "DATETIME2",
}

func columnType(port model.Port, role database.KeyRole) (string, error) {
	// The key of a table has at most 900 bytes.
	const longestKey, longestSized = 450, 4000
	switch t := port.Type; {
	case role == database.GeneratedKey:
		return newTypes[t.Base] + " IDENTITY", nil
	case t.Base == model.Decimal && t.Precision == 0:
		return "DECIMAL(38,18)", nil
	case t.Base == model.Decimal:
		return generic.DecimalType("DECIMAL", t.Precision, t.Scale).Declared, nil
	case t.Base != model.String:
		return newTypes[t.Base], nil
	case role == database.GivenKey:
		// By the usual collations, a and A would be one key.
		return fmt.Sprintf("NVARCHAR(%d) COLLATE Latin1_General_100_BIN2", cmp.Or(t.Length, longestKey)), nil
	case t.Length > 0 && t.Length <= longestSized:
		return fmt.Sprintf("NVARCHAR(%d)", t.Length), nil
	}
	return "NVARCHAR(MAX)", nil
}
