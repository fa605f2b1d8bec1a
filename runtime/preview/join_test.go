package preview_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/model/columnedit"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func joinOf(t *testing.T, join model.JoinType, sample int) *preview.Join {
	job := mt.New(t, mt.Reference("K, NAME", "a,Ann b,Bo b,Bob z,Zoe ,Nil"),
		mt.Source("K, N", "a,1 b,2 Z,3 ,4 a,5 q,6"), mt.Joiner("REF", mt.JoinOn(join, "K")))
	options := runtime.PreviewOptions{Options: job.Options, Sample: sample}
	tracing, err := runtime.Trace(t.Context(), job.Mapping, options)
	require.NoError(t, err)
	found, err := tracing.Join(t.Context(), job.NodeNamed("JNR").ID)
	require.NoError(t, err)
	return found
}

func TestAJoinHasTheSameCountsWhicheverRowsItKeeps(t *testing.T) {
	for _, kept := range []model.JoinType{
		model.NormalJoin, model.MasterOuterJoin, model.DetailOuterJoin, model.FullOuterJoin,
	} {
		join := joinOf(t, kept, 0)
		assert.Equal(t, [2]int{3, 3}, join.Matched)
		assert.Equal(t, [2]int{2, 3}, join.Unmatched)
		assert.Equal(t, []int{2, 4, 3},
			[]int{join.Alone[preview.Master].Len(), join.Pairs.Len(), join.Alone[preview.Detail].Len()})
		assert.Equal(t, [2]int{1, 1}, join.NullKeys)
		assert.Equal(t, 1, join.Repeated)
		assert.Equal(t, "'b'", join.RepeatedKey)
		assert.Equal(t, preview.NearMisses{Rows: 1, Cleaning: columnedit.LetterCase, Example: [2]string{"'z'", "'Z'"}},
			join.Near)
		assert.Equal(t, [2]bool{}, join.Sampled)
	}
}

func TestAJoinSaysWhichInputIsASample(t *testing.T) {
	join := joinOf(t, model.NormalJoin, 1)
	assert.Equal(t, [2]bool{false, true}, join.Sampled)
	assert.Equal(t, [2]int{4, 0}, join.Unmatched)
}
