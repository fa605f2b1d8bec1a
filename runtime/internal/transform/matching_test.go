package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// matching has the reference K, V and the source K, N before some nodes.
func matching(reference, rows string, nodes ...*mt.Node) []*mt.Node {
	return append(mt.Chain(mt.Reference("K, V", reference), mt.Source("K, N integer", rows)), nodes...)
}

func TestJoiner(t *testing.T) {
	const masters, details = "b,x a,y ,z b,w c,u", "b,1 ,2 d,3 a,4"
	joining := func(masters, details string, join model.JoinType, ports ...string) []*mt.Node {
		return matching(masters, details, mt.Joiner("REF", mt.JoinOn(join, "K"), ports...), mt.Target("N, R_V"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"normal":       {Nodes: joining(masters, details, model.NormalJoin), Want: "1,x 1,w 4,y"},
		"master outer": {Nodes: joining(masters, details, model.MasterOuterJoin), Want: "1,x 1,w 2, 3, 4,y"},
		"detail outer": {Nodes: joining(masters, details, model.DetailOuterJoin), Want: "1,x 1,w 4,y ,z ,u"},
		"no master":    {Nodes: joining("", "a,1", model.FullOuterJoin), Want: "1,"},
		"no detail":    {Nodes: joining("a,x", "", model.FullOuterJoin), Want: ",x"},
		"defaults replace the NULLs that arrive, not a missing side": {
			Nodes: joining("-,", ",1 a,2", model.MasterOuterJoin, "K; default '-'", "R_V; default 'none'"),
			Want:  "1,none 2,",
		},
		"rows that fail on either side": {
			Nodes:    joining("x,p 1,q", "1,1 y,2", model.FullOuterJoin, "K integer", "R_K integer"),
			Want:     "1,q",
			Rejected: "JNR.K:3 JNR.R_K:2",
		},
		"a date meets a datetime": {
			Nodes: matching("2020-01-02,x", "2020-01-02,1 2020-01-02T00:00:01,2",
				mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K"), "K datetime", "R_K date"), mt.Target("N, R_V")),
			Want: "1,x",
		},
		"a source with itself": {
			Nodes: mt.Chain(mt.Source("K, N", "a,1 a,2"), mt.Joiner("SRC", mt.JoinOn(model.NormalJoin, "K")),
				mt.Target("N, R_N")),
			Want: "1,1 1,2 2,1 2,2",
		},
	})
}

func TestLookup(t *testing.T) {
	const reference, rows = "b,x a, ,z b,w", "b,1 ,2 d,3 a,4"
	lookingUp := func(policy model.MatchPolicy, ports ...string) []*mt.Node {
		return matching(reference, rows, mt.Lookup("REF", mt.LookupOn(policy, "", "K"), ports...), mt.Target("N, R_V"))
	}
	bands := model.Lookup{On: []model.LookupCondition{
		{Reference: "R_LOW", Op: model.LessOrEqual, Input: "N"}, {Reference: "R_HIGH", Op: model.Greater, Input: "N"},
	}}
	mt.RunCases(t, map[string]mt.Case{
		"several are an error": {
			Nodes:    lookingUp(model.SeveralIsError),
			Want:     "2,z 3, 4,",
			Rejected: "LKP.:2",
		},
		"a default is only for no match": {
			Nodes: lookingUp(model.LastMatch, "R_V; default 'none'"),
			Want:  "1,w 2,z 3,none 4,",
		},
		"all": {
			Nodes: lookingUp(model.AllMatches, "R_V; default 'none'"),
			Want:  "1,x 1,w 2,z 3,none 4,",
		},
		"a default that rejects": {
			Nodes:    lookingUp(model.FirstMatch, "R_V; default ERROR('unknown')"),
			Want:     "1,x 2,z 4,",
			Rejected: "LKP.R_V default:4",
		},
		"and does so among all matches": {
			Nodes:    lookingUp(model.AllMatches, "R_V; default ERROR('unknown')"),
			Want:     "1,x 1,w 2,z 4,",
			Rejected: "LKP.R_V default:4",
		},
		"an empty reference": {
			Nodes: matching("", "a,1", mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")), mt.Target("N, R_V")),
			Want:  "1,",
		},
		"a range": {
			Nodes: mt.Chain(mt.Reference("LOW integer, HIGH decimal, V", "0,9.5,small 10,99,big"),
				mt.Source("ID, N integer", "a,10 b,9 c,99 d,"),
				mt.Lookup("REF", bands), mt.Target("ID, R_V")),
			Want: "a,big b,small c, d,",
		},
		"a failed row is absent after a rejoin": {
			Nodes: matching(reference, rows, mt.Lookup("REF", mt.LookupOn(model.SeveralIsError, "", "K")),
				mt.Target("N, R_V").From("SRC", "LKP")),
			Want: "2,z 3, 4,", Rejected: "LKP.:2",
		},
	})
}

func TestCalledLookup(t *testing.T) {
	calling := func(nodes ...*mt.Node) []*mt.Node {
		nodes[0].From("SRC")
		return matching("a,b b,c c,x c,y 7,seven ,null", "a,1 b,2 z,7",
			append(mt.Chain(mt.Lookup("REF", mt.LookupOn(model.SeveralIsError, "R_V", "K"), "K")), nodes...)...)
	}
	output := func(formula string) []*mt.Node { return calling(mt.Expression("O = "+formula), mt.Target("N, O")) }
	mt.RunCases(t, map[string]mt.Case{
		"in any case": {Nodes: output(":lkp.lkp(K)"), Want: "1,b 2,c 7,"},
		"within itself": {
			Nodes:    output(":LKP.LKP(:LKP.LKP(K))"),
			Want:     "1,c 7,null",
			Rejected: "EXP.O:3",
		},
		"only where its branch is taken": {
			Nodes: output("IIF(N > 1, '-', :LKP.LKP(:LKP.LKP(K)))"),
			Want:  "1,c 2,- 7,-",
		},
		"a number for text, and NULL": {
			Nodes: output(":LKP.LKP(N) || :LKP.LKP(NULL)"),
			Want:  "1,null 2,null 7,sevennull",
		},
		"an output's default": {Nodes: output(":LKP.LKP('c'); default 'many'"), Want: "1,many 2,many 7,many"},
		"in a filter":         {Nodes: calling(mt.Filter("ISNULL(:LKP.LKP(K))"), mt.Target("N")), Want: "7"},
		"in an aggregator": {
			Nodes: calling(mt.Aggregator(mt.By(), "O = COUNT(:LKP.LKP(K)) || :LKP.LKP(MAX(N))"), mt.Target("O")),
			Want:  "2seven",
		},
		"on the rows of its own caller": {
			Nodes: mt.Chain(mt.Source("ID, NAME, BOSS", "1,ann,3 2,bob,1 3,cy,"),
				mt.Lookup("SRC", mt.LookupOn(model.SeveralIsError, "R_NAME", "ID"), "ID"),
				mt.Expression("O = :LKP.LKP(BOSS)").From("SRC"), mt.Target("NAME, O")),
			Want: "ann,cy bob,ann cy,",
		},
	})
}

func TestLookupNamesTheRowsThatClash(t *testing.T) {
	job := mt.New(t,
		matching("a,x b,y a,z", "a,1", mt.Lookup("REF", mt.LookupOn(model.SeveralIsError, "", "K")),
			mt.Target("R_V"))...)
	assert.ErrorContains(t, job.Failure(),
		`several reference rows of "LKP" match K = "a", such as line 2 of ref.csv and line 4 of ref.csv`)
}

func TestOnlyALookupMayReadTheFileThatItsRunReplaces(t *testing.T) {
	replacing := func(node *mt.Node) *mt.Job {
		return mt.New(t, matching("a,x", "a,1 b,2", node, mt.Target("K, V <- R_V").At("ref.csv"))...)
	}
	job := replacing(mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")))
	job.Run()
	assert.Equal(t, "a,x b,", job.Rows("ref.csv"))
	assert.NoError(t, job.Preview(0)["TGT"].Err)

	assert.ErrorContains(t, replacing(mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K"))).Failure(),
		"the file that REF reads")
	assert.ErrorContains(t, replacing(mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")).From("REF")).Failure(),
		"the file that REF reads")
}
