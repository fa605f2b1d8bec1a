package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestSortedLookup(t *testing.T) {
	const reference = "a,1,m a,2,z a,3,b a,0, b,9,q"
	below := []model.LookupCondition{{Reference: "R_N", Op: model.LessOrEqual, Input: "N"}}
	between := append([]model.LookupCondition{{Reference: "R_K", Op: model.LessOrEqual, Input: "K"}}, below...)
	equal := mt.LookupOn(model.FirstMatch, "", "K").On
	for name, c := range map[string]struct {
		on     []model.LookupCondition
		policy model.MatchPolicy
		want   string
	}{
		"first skips a port that nothing uses": {equal, model.FirstMatch, "a,b"},
		"last takes NULL":                      {equal, model.LastMatch, "a,"},
		"all":                                  {equal, model.AllMatches, "a,b a,m a,z a,"},
		"the condition's port comes first":     {below, model.LastMatch, "a,z"},
		"two inequalities":                     {between, model.FirstMatch, "a,"},
	} {
		t.Run(name, func(t *testing.T) {
			job := mt.New(t, mt.Reference("K, N integer, V", reference), mt.Source("K, N integer", "a,2"),
				mt.Lookup("REF", model.Lookup{On: c.on, Multiple: c.policy, Order: model.SortedOrder}),
				mt.Target("K, R_V"))
			assert.Equal(t, c.want, job.Output())
		})
	}
}

func numbering(t *testing.T, settings model.Sequence) *mt.Job {
	return mt.New(t, mt.Source("K", "a b c"), mt.Sequence(settings), mt.Target("K, NEXTVAL").From("SRC", "SEQ"))
}

func TestSequenceEnds(t *testing.T) {
	assert.Equal(t, "a,1 b,2 c,3", numbering(t, model.Sequence{End: new(int64(3))}).Output())
	assert.ErrorContains(t, numbering(t, model.Sequence{End: new(int64(2))}).Failure(), "it ends at 2")
	assert.Equal(t, "a,1 b,-1 c,1",
		numbering(t, model.Sequence{Step: new(int64(-2)), End: new(int64(-2)), Cycle: true}).Output())

	job := numbering(t, model.Sequence{
		Start:   new(int64(5)),
		End:     new(int64(6)),
		Cycle:   true,
		Restart: new(int64(0)),
		Persist: new(true),
	})
	assert.Equal(t, "a,5 b,6 c,0", job.Output())
	assert.Equal(t, "a,1 b,2 c,3", job.Output())
}

func TestNormalizerStartsAtItsFirstKey(t *testing.T) {
	job := mt.New(t, mt.Source("A, B", "a,b c,d"), mt.Normalizer("P <- A,B"), mt.Target("P, GK_P"))
	job.Mapping.NodeNamed("NRM").Settings.(*model.Normalizer).FirstKey = new(int64(41))
	assert.Equal(t, "a,41 b,41 c,42 d,42", job.Output())
}

func TestUpdateStrategyDropsRejectedRows(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "0 3 1"), mt.UpdateStrategy("N"), mt.Target("N"))
	job.Mapping.NodeNamed("UPD").Settings.(*model.UpdateStrategy).DropRejected = true
	report := job.Run()
	assert.Equal(t, "0 1", job.Rows("out.csv"))
	assert.Nil(t, report.Rejects)
	assert.EqualValues(t, 1, report.Nodes[1].Filtered)
	assert.EqualValues(t, 2, report.Nodes[1].Passed)
}

func TestNumbersAsPowerCenterWritesThem(t *testing.T) {
	for _, c := range []struct{ read, expression, written, want string }{
		{"130142.79", "double = X", "decimal(38,0)", "130143"},
		{"-2.5", "double = X", "decimal(38,0)", "-3"},
		{"2.5", "integer = X", "integer", "3"},
		{"7", "double = X", "decimal(38,2)", "7.00"},
		{"-0.001", "double = X", "decimal(38,2)", "0.00"},
		{"1.15", "double = X * 3", "decimal(38,1)", "3.5"},
		{"40012030304957666903", "double = X", "decimal(38,0)", "40012030304957700000"},
		{"12.50", "string = TO_CHAR(X)", "string", "12.5"},
		{"0.1", "string = (X + 0.2) || 'x'", "string", "0.3x"},
		{"0", "string = TO_CHAR(2 / 3)", "string", "0.666666666666667"},
		{"0", "string = 2 / 3", "string(5)", "0.666"},
	} {
		job := mt.New(t, mt.Source("X double", c.read), mt.Expression("Y "+c.expression), mt.Target("Y "+c.written))
		job.Conversions = model.PowerCenterConversions
		assert.Equal(t, c.want, job.Output(), "%+v", c)
	}
}
