package runtime_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func TestRowErrorStopsTheRun(t *testing.T) {
	for rows, want := range map[string]string{
		"a,1 b,lots":                             `SRC.N, line 3 of in.csv: "lots" is not an integer`,
		"a,1 b,0":                                "EXP.O, line 3 of in.csv: division by zero (N = 0)",
		"a,1 b,2,3":                              "SRC, line 3 of in.csv: ",
		strings.Repeat("a,1 ", 9000) + "b,0 c,0": "EXP.O, line 9002 of in.csv",
	} {
		job := mt.New(t, mt.Dividing(rows)...)
		job.Write("out.csv", "old")
		var failure *runtime.RowError
		require.ErrorAs(t, job.Failure(), &failure)
		assert.Contains(t, failure.Error(), want)
	}
}

func TestRowErrorKeepsItsLineThroughASort(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "5 3 0 4"), mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "N"}}}),
		mt.Expression("O = 8 / N"), mt.Target("O"))
	assert.ErrorContains(t, job.Failure(), "line 4 of in.csv")
}

func TestRejectsFile(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,=1+1 b,0 c,2")...).Rejecting()
	report := job.Run()
	assert.Equal(t, "c,4", job.Rows("out.csv"))
	assert.Equal(t, &runtime.FileReport{Path: job.File(mt.RejectsFile), Rows: 2}, report.Rejects)
	assert.Equal(t, `node,port,file,line,value,reason,fields
SRC,N,in.csv,2,'=1+1,"""=1+1"" is not an integer","a,=1+1"
EXP,O,in.csv,3,N = 0,division by zero,"K = ""b"", N = 0"
`, job.Files()[mt.RejectsFile])

	job.Write("in.csv", "K,N\nd,1\n")
	assert.Nil(t, job.Run().Rejects)
	assert.NotContains(t, job.Files(), mt.RejectsFile, "a clean run removes it")
}

func TestRejectsFileGrowsWithATargetThatAppends(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,0 b,2")...).Rejecting()
	job.NodeNamed("TGT").File().Append = true
	job.Run()
	job.Run()
	job.Write("in.csv", "K,N\nc,1\n")
	assert.Equal(t, "b,4 b,4 c,8", job.Output())
	assert.Equal(t, "EXP.O:2 EXP.O:2", job.Rejected())
}

func TestErrorAndAbortIgnoreThePolicy(t *testing.T) {
	raising := func(function string) []*mt.Node {
		return mt.Chain(mt.Source("N integer", "1 -2 3"),
			mt.Expression("O = IIF(N < 0, "+function+"('below ' || 0), N)"), mt.Target("O"))
	}
	job := mt.New(t, raising("ERROR")...)
	assert.Equal(t, "1 3", job.Output())
	assert.Contains(t, job.Files()[mt.RejectsFile], "EXP,O,in.csv,3,N = -2,below 0")
	assert.EqualError(t, mt.New(t, raising("ABORT")...).Rejecting().Failure(),
		"EXP.O, line 3 of in.csv: below 0 (N = -2)")
}

func TestCancelLeavesTargetsAsTheyWere(t *testing.T) {
	job := mt.New(t, append(mt.Dividing(strings.Repeat("a,1 b,0 ", 5000)),
		mt.Target("O").Named("NEW").From("EXP").At("new/new.csv"))...).Rejecting()
	job.Write("out.csv", "old")
	before := job.Files()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := runtime.Run(ctx, job.Mapping,
		runtime.RunOptions{Options: job.Options, Progress: func(progress runtime.Progress) {
			if progress.RowsWritten > 0 {
				cancel()
			}
		}})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, job.Files())
	assert.NoDirExists(t, job.File("new"))
}

func TestClaims(t *testing.T) {
	writing := func(paths ...string) []*mt.Node {
		nodes := mt.Chain(mt.Source("N", "1"))
		for i, path := range paths {
			nodes = append(nodes, mt.Target("N").Named("T"+strings.Repeat("2", i)).From("SRC").At(path))
		}
		return nodes
	}
	naming := func(rows string) []*mt.Node {
		return mt.Chain(mt.Source("N, FileName", rows), mt.Target("N, FileName"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"two targets":            {Nodes: writing("a.csv", "x/../A.CSV"), Stops: "A.CSV"},
		"the source":             {Nodes: writing("IN.csv"), Stops: "the file that SRC reads"},
		"the mapping":            {Nodes: naming("1,job.json"), Stops: "the mapping itself"},
		"the rejects file":       {Nodes: writing(mt.RejectsFile), Stops: "the rejects file"},
		"a computed source name": {Nodes: naming("1,a 2,in.csv"), Stops: "the file that SRC reads"},
	})
	assert.Regexp(t, "^TGT cannot write .*NY.csv", mt.New(t, naming("1,ny.csv 2,NY.csv")...).Failure().Error())
}
