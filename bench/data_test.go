package bench_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	mt "mapwright/runtime/mappingtest"
)

// table is a CSV file of made-up rows.
type table struct {
	name string
	// columns has the name and type of each, in a spelling that DuckDB takes too.
	columns string
	// writeRow writes the row with an id, in a file of so many.
	writeRow func(to io.Writer, id, rows int, below func(int) int)
}

var firstDay = time.Date(2015, time.January, 1, 0, 0, 0, 0, time.UTC)

// customers has about 100 bytes a row.
var customers = table{
	"customers",
	"ID bigint, NAME string, EMAIL string, PHONE string, STATE string, SIGNUP date, BALANCE decimal(12,2), " +
		"Q1 integer, Q2 integer, Q3 integer, Q4 integer",
	func(to io.Writer, id, _ int, below func(int) int) {
		domain := [...]string{"example.com", "example.org", "mail.example.net"}[below(3)]
		fmt.Fprintf(to, "%d,Customer %0*X,%0*x@%s,%d-555-%04d,%c%c,%s,%d.%02d,%d,%d,%d,%d\n",
			id, 4+id%9, below(1<<16), 5+id%7, below(1<<20), domain, 200+below(800), below(10000), 'A'+below(10),
			'A'+below(5),
			firstDay.AddDate(0, 0, below(4000)).Format(time.DateOnly), below(10000), below(100),
			below(1000), below(1000), below(1000), below(1000))
	},
}

// orders are each for any one of the customers.
var orders = table{
	"orders", "ORDER_ID bigint, ID bigint, AMOUNT decimal(12,2)",
	func(to io.Writer, id, rows int, below func(int) int) {
		fmt.Fprintf(to, "%d,%d,%d.%02d\n", id, 1+below(rows), below(500), below(100))
	},
}

// parcels has quotes, letters beyond ASCII and American dates. Two million of them have 300,000 accounts.
var parcels = table{
	"parcels", "ID bigint, CONTENT string, ADDRESS string, SENT string, ACCOUNT string, POSTAGE decimal(12,2)",
	func(to io.Writer, id, rows int, below func(int) int) {
		content := [...]string{
			"Bücher und Hefte", `12"" vinyl`, "绿茶 一盒", "café, moulu", "spare parts", "żółty płaszcz",
		}[below(6)]
		fmt.Fprintf(to, "%d,\"%s %06x\",\"Rue de l'Église %d, %010x\",%s,A%d,%d.%02d\n",
			id, content, below(1<<24), below(200), below(1<<30),
			firstDay.AddDate(0, 0, below(4000)).Format("01/02/2006"), below(rows*3/20), below(10000), below(100))
	},
}

func (t table) file() string { return t.name + ".csv" }

func (t table) source() *mt.Node {
	return mt.Source(t.columns, "").Named(strings.ToUpper(t.name)).At(t.file())
}

// sql is the table in a FROM clause. It leaves DuckDB nothing to guess.
func (t table) sql() string {
	var columns []string
	for column := range strings.SplitSeq(t.columns, ", ") {
		columns = append(columns, strings.Replace(column, " ", ": '", 1)+"'")
	}
	return fmt.Sprintf(`read_csv('%s', header = true, auto_detect = false, escape = '"', columns = {%s})`,
		t.file(), strings.Join(columns, ", "))
}

// fill adds rows to the file that has the table's header.
func (t table) fill(tb testing.TB, job *mt.Job, rows int) {
	tb.Helper()
	file, err := os.OpenFile(job.File(t.file()), os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(tb, err)
	buffered, random := bufio.NewWriterSize(file, 1<<20), rand.New(rand.NewPCG(1, 2))
	for id := 1; id <= rows; id++ {
		t.writeRow(buffered, id, rows, random.IntN)
	}
	require.NoError(tb, buffered.Flush())
	// Otherwise the disk would still be busy with it during the first runs.
	require.NoError(tb, file.Sync())
	require.NoError(tb, file.Close())
}
