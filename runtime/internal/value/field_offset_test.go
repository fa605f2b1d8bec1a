package value

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestOffsetsAreConvertedToUTC(t *testing.T) {
	for _, c := range []struct {
		base               model.Base
		format, text, want string
	}{
		{model.Datetime, "", "2021-03-04 10:15:00+02", "2021-03-04 08:15:00"},
		{model.Datetime, "", "2021-01-01T00:30:00.25+0530", "2020-12-31 19:00:00.25"},
		{model.Datetime, "", "2021-07-04 23:30:00 -05:00", "2021-07-05 04:30:00"},
		{model.Datetime, "", "2021-07-04T23:30-05", "2021-07-05 04:30:00"},
		{model.Datetime, "", "1890-01-01 12:00:00+00:53:28", "1890-01-01 11:06:32"},
		{model.Datetime, "", "5 Mar 2024 10:00:00 GMT+0100", "2024-03-05 09:00:00"},
		{model.Datetime, "DD/MM/YYYY HH24:MI", "05/03/2024 10:00 +01:00", "2024-03-05 09:00:00"},
		{model.Time, "", "00:30:00+02", "22:30:00"},
		{model.Time, "", "10:00-12:00", ""},
		{model.Datetime, "", "2024-03-05 10:00-12:00", ""},
		{model.Datetime, "", "2024-03-05 10:00:00+25", ""},
		{model.Datetime, "", "2024-03-05+02", ""},
		{model.Datetime, "", "9999-12-31 23:00:00-02", ""},
		{model.Date, "", "2024-03-05 00:00:00+02", ""},
	} {
		parse, err := Spelling{DateFormat: c.format}.Parser(model.Type{Base: c.base})
		require.NoError(t, err)
		column := NewColumn(c.base, 1)
		if err := parse(column, 0, []byte(c.text)); c.want == "" {
			assert.Error(t, err, c.text)
		} else if assert.NoError(t, err) {
			assert.Equal(t, c.want, column.Format(0))
		}
	}
}
