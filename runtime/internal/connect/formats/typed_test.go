package formats_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formattest"
)

func TestTypedFormatsReadBackWhatTheyWrite(t *testing.T) {
	fields := formattest.FieldsOf(t,
		"z:integer big:bigint text exact:decimal(38,4) cents:decimal(9,2) real:double day:date clock:time at:datetime")
	moment := func(layout string) *rapid.Generator[string] {
		return rapid.Custom(func(t *rapid.T) string {
			nanos := rapid.SampledFrom([]int64{0, 1e6, 999e6, 1e3, 1}).Draw(t, "nanos")
			seconds := rapid.Int64Range(-62135596800, 253402300799).Draw(t, "seconds")
			return time.Unix(seconds, nanos).UTC().Format(layout)
		})
	}
	values := []*rapid.Generator[string]{
		rapid.StringMatching(`-?[1-9]\d{0,17}`),
		rapid.StringOfN(rapid.RuneFrom([]rune("=a0_xD<&\"\\é😀\t \r\n")), 1, 12, -1),
		rapid.StringMatching(`-?(0|[1-9]\d{0,33})\.\d{4}`), rapid.StringMatching(`-?(0|[1-9]\d{0,6})\.\d{2}`),
		rapid.StringMatching(`-?[1-9]\.\d{1,14}e-?\d{1,2}`),
		moment(time.DateOnly), moment("15:04:05.999999999"), moment("2006-01-02 15:04:05.999999999"),
	}
	row := rapid.Custom(func(t *rapid.T) []string {
		cells := []string{rapid.StringMatching(`-?[1-9]\d{0,8}`).Draw(t, "z")}
		for _, generator := range values {
			cells = append(cells, rapid.OneOf(generator, generator, rapid.Just("∅")).Draw(t, "cell"))
		}
		return cells
	})
	for _, name := range []string{"a.xlsx", "a.json", "a.jsonl", "a.json.gz", "a.parquet"} {
		t.Run(name, func(t *testing.T) {
			path := formattest.TempFile(t, name, "")
			rapid.Check(t, func(rt *rapid.T) {
				batch := formattest.BatchOf(t, fields, rapid.SliceOfN(row, 0, 6).Draw(rt, "rows")...)
				content, err := formattest.Write("", model.File{Path: name}, fields, batch)
				require.NoError(rt, err)
				require.NoError(rt, os.WriteFile(path, []byte(content), 0o666))
				got := formattest.ReadFile(path, model.File{}, fields)
				require.NoError(rt, got.Err)
				require.Empty(rt, got.Faults)
				require.Len(rt, got.Rows, batch.Rows())
				for i, text := range got.Rows {
					require.Equal(rt, formattest.RowText(batch, i), text)
				}
			})
		})
	}
}
