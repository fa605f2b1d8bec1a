package bench_test

import (
	"fmt"
	"strings"
	"testing"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// workload is a mapping, and the query that gives the same file.
type workload struct {
	name   string
	tables []table
	// nodes follow the sources of the tables.
	nodes func() []*mt.Node
	query string
}

var workloads = []workload{
	{
		"derive", []table{customers},
		func() []*mt.Node {
			return mt.Chain(mt.Filter("BALANCE >= 1000"),
				mt.Expression("ID", "NAME", "EMAIL", "PHONE", "BALANCE", "AREA = SUBSTR(PHONE, 1, 3)",
					"LINE = SUBSTR(PHONE, 5, 8)",
					"HOST = SUBSTR(EMAIL, INSTR(EMAIL, '@') + 1)", "SHOUTED = UPPER(NAME)"),
				mt.Target("ID, AREA, LINE, HOST, SHOUTED, BALANCE"))
		},
		"SELECT ID, PHONE[1:3] AREA, PHONE[5:12] LINE, substr(EMAIL, strpos(EMAIL, '@') + 1) HOST, " +
			"upper(NAME) SHOUTED, BALANCE " +
			"FROM " + customers.sql() + " WHERE BALANCE >= 1000",
	},
	{
		"variables", []table{customers},
		func() []*mt.Node {
			return mt.Chain(
				mt.Expression("ID", "STATE", "BALANCE", "V_SO_FAR decimal(18,2) := V_SO_FAR + BALANCE",
					"V_MOVED := IIF(STATE = V_STATE, 'N', 'Y')", "V_STATE := STATE", "SO_FAR decimal(18,2) = V_SO_FAR",
					"MOVED = V_MOVED"),
				mt.Target("ID, SO_FAR, MOVED"))
		},
		"SELECT ID, sum(BALANCE) OVER (ROWS UNBOUNDED PRECEDING) SO_FAR, " +
			"if(STATE = lag(STATE) OVER (), 'N', 'Y') MOVED FROM " + customers.sql(),
	},
	{
		"normalize", []table{customers},
		func() []*mt.Node {
			return mt.Chain(mt.Normalizer("ID", "Q integer <- Q1,Q2,Q3,Q4"), mt.Target("ID, GCID_Q, Q"))
		},
		"SELECT ID, unnest([1, 2, 3, 4]) GCID_Q, unnest([Q1, Q2, Q3, Q4]) Q FROM " + customers.sql(),
	},
	{
		"sort", []table{customers},
		func() []*mt.Node {
			return mt.Chain(mt.Sorter(model.Sorter{
				Keys: []model.SortKey{{Port: "STATE"}, {Port: "BALANCE", Descending: true}, {Port: "ID"}},
			}),
				mt.Target("ID, NAME, EMAIL, PHONE, STATE, SIGNUP, BALANCE, Q1, Q2, Q3, Q4"))
		},
		"SELECT * FROM " + customers.sql() + " ORDER BY STATE, BALANCE DESC, ID",
	},
	{
		"join", []table{customers, orders},
		func() []*mt.Node {
			return mt.Chain(mt.Joiner("CUSTOMERS", mt.JoinOn(model.NormalJoin, "ID")),
				mt.Aggregator(mt.By("R_STATE"), "R_STATE", "AMOUNT", "N bigint = COUNT(AMOUNT)",
					"TOTAL decimal(18,2) = SUM(AMOUNT)"),
				mt.Target("R_STATE, N, TOTAL"))
		},
		"SELECT STATE R_STATE, count(AMOUNT) N, sum(AMOUNT) TOTAL FROM " + orders.sql() + " JOIN " + customers.sql() +
			" USING (ID) GROUP BY 1 ORDER BY 1",
	},
	{
		"text", []table{parcels},
		func() []*mt.Node {
			return mt.Chain(
				mt.Expression("ID", "CONTENT", "ADDRESS", "SENT", "SHOUTED = UPPER(CONTENT)",
					"N integer = LENGTH(CONTENT)",
					"SHORTER = REPLACESTR(1, ADDRESS, 'Rue', 'R.')",
					"DUE = TO_CHAR(ADD_TO_DATE(TO_DATE(SENT, 'MM/DD/YYYY'), 'DD', 30), 'YYYY-MM-DD')"),
				mt.Target("ID, SHOUTED, N, SHORTER, DUE"))
		},
		"SELECT ID, upper(CONTENT) SHOUTED, length(CONTENT) N, replace(ADDRESS, 'Rue', 'R.') SHORTER, " +
			"strftime(strptime(SENT, '%m/%d/%Y') + INTERVAL 30 DAY, '%Y-%m-%d') DUE FROM " + parcels.sql(),
	},
	{
		"groups", []table{parcels},
		func() []*mt.Node {
			return mt.Chain(
				mt.Aggregator(mt.By("ACCOUNT"), "ACCOUNT", "ID", "POSTAGE",
					"N bigint = COUNT(POSTAGE)", "TOTAL decimal(18,2) = SUM(POSTAGE)", "LATEST bigint = MAX(ID)"),
				mt.Target("ACCOUNT, N, TOTAL, LATEST"))
		},
		"SELECT ACCOUNT, count(POSTAGE) N, sum(POSTAGE) TOTAL, max(ID) LATEST FROM " + parcels.sql() +
			" GROUP BY 1 ORDER BY 1",
	},
	{
		"pivot", []table{customers},
		func() []*mt.Node {
			settings := model.Pivot{
				GroupBy: []string{"STATE", "Q1"}, ColumnsFrom: "SIGNUP", Period: model.ByYear, Value: "BALANCE",
			}
			return mt.Chain(mt.Pivot(settings, strings.Split(eachYear("Y%d decimal(18,2) = %[1]d"), ", ")...),
				mt.Target("STATE, Q1, "+eachYear("Y%d")))
		},
		"PIVOT (SELECT STATE, Q1, year(SIGNUP) Y, BALANCE FROM " + customers.sql() + ") ON Y IN (" +
			eachYear("%d AS Y%[1]d") + ") USING sum(BALANCE) GROUP BY STATE, Q1 ORDER BY STATE, Q1",
	},
	removingDuplicates("first", model.KeepFirst, "ASC"),
	removingDuplicates("last", model.KeepLast, "DESC"),
}

// eachYear lists the years in which customers signed up, in a format.
func eachYear(format string) string {
	var years []string
	for year := 2015; year <= 2025; year++ {
		years = append(years, fmt.Sprintf(format, year))
	}
	return strings.Join(years, ", ")
}

// removingDuplicates keeps one order of each customer, which is about two in three.
func removingDuplicates(name string, keep model.KeptRow, direction string) workload {
	return workload{
		name, []table{orders},
		func() []*mt.Node {
			return mt.Chain(mt.RemoveDuplicates(model.RemoveDuplicates{Key: []string{"ID"}, Keep: keep}),
				mt.Target("ORDER_ID, ID, AMOUNT"))
		},
		"SELECT * FROM (SELECT DISTINCT ON (ID) * FROM " + orders.sql() + " ORDER BY ID, ORDER_ID " + direction +
			") ORDER BY ORDER_ID",
	}
}

// prepare returns the workload's mapping, in a folder with so many rows in each of its tables.
func (w workload) prepare(t testing.TB, rows int) *mt.Job {
	t.Helper()
	var nodes []*mt.Node
	for _, each := range w.tables {
		nodes = append(nodes, each.source().From([]string{}...))
	}
	job := mt.New(t, append(nodes, w.nodes()...)...)
	for _, each := range w.tables {
		each.fill(t, job, rows)
	}
	return job
}
