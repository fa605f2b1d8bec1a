package edittest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model/columnedit"
	mt "mapwright/runtime/mappingtest"
)

func TestOtherFormulasReadAFilledColumn(t *testing.T) {
	j := newJob(t, mt.Source("Q integer, D integer", "10,1 20,"),
		mt.Expression("Q", "D", "R integer = Q * (3 - D) -- less D"), mt.Target("D, R"))
	assert.Equal(t, `"EXP" now computes "D" as IIF(ISNULL(in_D), 0, in_D), and uses the new value in "R".`,
		j.do(j.column("EXP.D").FillNulls("0")))
	assert.Equal(t, "1,20 0,60", j.Output())
	assert.Equal(t, "SRC EXP TGT", j.names())
}

func TestAFormulaThatNeedsANumberGetsTheConvertedColumn(t *testing.T) {
	j := newJob(t, mt.Source("P", "$2 $3"), mt.Expression("P", "R integer = P * 2"), mt.Target("R"))
	j.do(j.column("EXP.P").Change(columnedit.ProposeNumberFormats([]string{"$2"})[0].Formula(j.Mapping)))
	assert.Equal(t, "4 6", j.Output())
}

func TestOtherFormulasFollowEachChangeOfAColumn(t *testing.T) {
	j := newJob(t, mt.Source("N, B", "1,x 2, 3,y"),
		mt.Expression("V := B || '!'", "N", "B", "C string = V"), mt.Target("B, C"))
	j.do(j.column("EXP.B").Change(columnedit.NullFor("y")))
	j.do(j.column("EXP.B").FillNulls("z"))
	j.do(j.column("EXP.B").Rename("E"))
	j.do(j.column("EXP.E").Change(columnedit.UpperCase()))
	assert.Equal(t, "X,X! Z,Z! Z,Z!", j.Output())
}

func TestChangingACopyLeavesItsOriginalAlone(t *testing.T) {
	j := newJob(t, mt.Source("N, B", "1,x 2,"), mt.Expression("N", "B", "C string = B"), mt.Target("B, C"))
	j.do(j.column("EXP.B").FillNulls("z"))
	j.do(j.column("EXP.C").Change(columnedit.UpperCase()))
	assert.Equal(t, "x,X z,Z", j.Output())
}

func TestAChangeDoesNotFeedBackIntoARunningValue(t *testing.T) {
	j := newJob(t, mt.Source("B", "x y"),
		mt.Expression("B", "V := W || B", "W := V", "C string = V", "D string = V || '!'"), mt.Target("C, D"))
	j.do(j.column("EXP.C").Change(columnedit.NullFor("x")))
	assert.Equal(t, ",! xy,xy!", j.Output())
}

func TestAChangeAtATargetLeavesTheFormulasBeforeItAlone(t *testing.T) {
	j := newJob(t, mt.Source("B", "x"), mt.Expression("B", "C string = B || '!'"), mt.Target("B, C"))
	j.do(j.column("TGT.B").Change(columnedit.UpperCase()))
	assert.Equal(t, "X,x!", j.Output())
	assert.Equal(t, "SRC EXP EXP_CLEAN TGT", j.names())
}
