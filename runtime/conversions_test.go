package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func asPowerCenter(job *mt.Job) *mt.Job {
	job.Conversions = model.PowerCenterConversions
	return job
}

func TestPowerCenterReadsTheLeadingNumber(t *testing.T) {
	calc := mt.Expression("T", "D decimal = TO_DECIMAL(T, 1)", "N integer = TO_INTEGER(T)", "F double = TO_FLOAT(T)")
	job := asPowerCenter(mt.New(t, mt.Source("T", `12abc n/a "1,234.50" 1e2`), calc, mt.Target("D, N, F")))
	assert.Equal(t, "12.0,12,12 0.0,0,0 1.0,1,1 1.0,1,100", job.Output())
}

func TestANumberIsRoundedToFitAString(t *testing.T) {
	const refused = ""
	for _, c := range []struct{ from, number, to, strict, powerCenter string }{
		{"double", "1234567.89", "string(7)", "1234568", "1234568"},
		{"double", "1234567.89", "string(8)", "1234568", "1234568"},
		{"double", "1234567.89", "string(9)", "1234567.9", "1234567.9"},
		{"double", "1234567.89", "string(6)", refused, refused},
		{"double", "-9.996", "string(5)", "-10", "-10"},
		{"double", "99.9", "string(2)", refused, refused},
		{"double", "-0.004", "string(4)", "0", "0"},
		{"double", "1.26e25", "string(8)", "1.26e+25", "1.3e+025"},
		{"double", "1.26e25", "string(4)", refused, refused},
		{"double", "5e-20", "string(3)", "0", "0"},
		{"decimal(9,3)", "9.996", "string(4)", "10.0", "10.0"},
		{"integer", "12345", "string(5)", "12345", "12345"},
		{"integer", "12345", "string(3)", refused, "123"},
	} {
		for rules, want := range map[model.Conversions]string{
			model.StrictConversions: c.strict, model.PowerCenterConversions: c.powerCenter,
		} {
			job := mt.New(t, mt.Source("N "+c.from, c.number), mt.Target("N "+c.to))
			job.Conversions = rules
			if want == refused {
				assert.ErrorContains(t, job.Failure(), "does not fit in "+c.to, "%v %v", rules, c)
			} else {
				assert.Equal(t, want, job.Output(), "%v %v", rules, c)
			}
		}
	}
}
