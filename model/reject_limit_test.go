package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestRejectLimitIsSavedAsANumberOrAShare(t *testing.T) {
	for text, want := range map[string]string{"100": `100`, "0": `0`, "5 %": `"5%"`, "0.125%": `"0.125%"`,
		"100%": `"100%"`} {
		limit, err := model.ParseRejectLimit(text)
		require.NoError(t, err)
		saved, err := model.Encode(&model.Mapping{RejectLimit: limit})
		require.NoError(t, err)
		assert.Contains(t, string(saved), `"reject_limit": `+want+",")
		opened, err := model.Decode(saved)
		require.NoError(t, err)
		assert.Equal(t, limit, opened.RejectLimit)
	}
	for _, text := range []string{"-1", "0.5", "101%", "half", "5%%"} {
		_, err := model.ParseRejectLimit(text)
		assert.ErrorContains(t, err, "is not a number of rows", text)
	}
}

func FuzzParseRejectLimit(f *testing.F) {
	f.Add("12.5%")
	f.Add("100")
	f.Fuzz(func(t *testing.T, text string) {
		if limit, err := model.ParseRejectLimit(text); err == nil {
			again, err := model.ParseRejectLimit(limit.String())
			require.NoError(t, err)
			assert.Equal(t, limit, again)
		}
	})
}

func TestInputsWithoutALinkAreNamed(t *testing.T) {
	problemsOf := func(m *model.Mapping) (messages []string) {
		for _, problem := range model.Resolve(m).Problems() {
			messages = append(messages, problem.Error())
		}
		return messages
	}
	m := mapping("S.A>E.A E.A>T.A E.B>T.B", source("S", "A"), expression("E", "A", "B", "IDLE"),
		target("T", "A", "B", "C", "D"))
	assert.Equal(t, []string{
		`E.B: "B" is used but has no link, so it is always NULL`,
		`T.C: the columns "C", "D" have no link, so they are NULL in every row. If that is meant, ` +
			`give them the default NULL`,
	}, problemsOf(m))

	m.NodeNamed("E").Ports[1].Default, m.NodeNamed("T").Ports[2].Default, m.NodeNamed("T").Ports[3].Default = "NULL",
		"NULL", "''"
	assert.Empty(t, problemsOf(m))
}
