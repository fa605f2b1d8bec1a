package powercenter

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestAFilesDoubleFieldHasItsScale(t *testing.T) {
	double := list(tag("TARGETFIELD", "D", "DATATYPE=double", "PRECISION=15", "SCALE=2"))
	assert.Equal(t, "decimal(38,2)", pipeline{target: double}.convert(t).Mapping.NodeNamed("T").Ports[0].Type.String())
	table := pipeline{database: "Oracle", target: double}.convert(t)
	assert.Equal(t, model.Double, table.Mapping.NodeNamed("T").Ports[0].Type.Base)
}

func TestAnotherDateFormatIsWorkOnlyWhereItIsUsed(t *testing.T) {
	for expression, want := range map[string]string{
		"TO_CHAR(SYSDATE)":                     "needs work: X",
		"TO_CHAR(TRUNC(SESSSTARTTIME))":        "needs work: X",
		"TO_CHAR(TO_DATE(V), 'YYYY')":          "needs work: X",
		"ADD_TO_DATE(SYSDATE, 'DD', 1)":        "needs work: X",
		"TO_CHAR(SYSDATE, 'YYYY')":             "note",
		"TO_CHAR(DATE_DIFF(SYSDATE, V, 'DD'))": "note",
	} {
		p := computing(expression)
		p.session = list(set("DateTime Format String=YYYY"))
		assert.Contains(t, findingsText(p.convert(t)), want+": the session's default date format is YYYY", expression)
	}
}

func TestAParameterFileIsAskedFor(t *testing.T) {
	p := computing("$$P", parameterNamed("$$P", "1"))
	p.session = list(set(`Parameter Filename=\\server\share\daily.prm`))
	assert.Contains(t, findingsText(p.convert(t)), `needs data: its parameters came from the file "daily.prm"`)
	assert.NotContains(t, findingsText(pipeline{session: p.session}.convert(t)), "daily.prm")
}

func TestAParameterThatIsInlinedCannotBeGiven(t *testing.T) {
	for name, p := range map[string]pipeline{
		"an expression": computing("$$P", parameterNamed("$$P", "1 + 1", "ISEXPRESSIONVARIABLE=YES")),
		"a setting": {
			step: "Rank", stepParts: list(set("Number of Ranks=$$P")), mapping: list(parameterNamed("$$P", "3")),
		},
	} {
		assert.NotContains(t, defaultsOf(p.convert(t).Mapping), "P", name)
	}
}

func TestStopOnErrorsBecomesALimit(t *testing.T) {
	for count, want := range map[string]string{"0": "reject ", "1": "stop ", "5": "reject 4"} {
		m := pipeline{session: list(set("Stop on errors=" + count))}.convert(t).Mapping
		assert.Equal(t, want, m.OnError.String()+" "+m.RejectLimit.String())
	}
}

func TestFixedWidthsAreBytes(t *testing.T) {
	for page, want := range map[string]model.WidthUnit{
		"UTF-8": model.WidthsInBytes, "MS932": model.WidthsInBytes, "GB2312": model.WidthsInBytes,
		"MS1252": model.UnstatedWidths, "IBM500": model.UnstatedWidths,
	} {
		flat := flatFileTag("DELIMITED=NO", "CODEPAGE="+page)
		result := pipeline{source: flat, target: flat}.convert(t)
		assert.Equal(t, want, result.Mapping.NodeNamed("S").File().Widths, page)
		assert.Equal(t, want, result.Mapping.NodeNamed("T").File().Widths, page)
		assert.NotContains(t, findingsText(result), "code page", page)
	}
}
