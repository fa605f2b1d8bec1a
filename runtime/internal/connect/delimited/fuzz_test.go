package delimited_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formattest"
)

// Any bytes give rows in the order of their lines, or an error.
func FuzzDelimited(f *testing.F) {
	save, fields := formattest.AddTextSeeds(f), formattest.FieldsOf(f, "a:decimal b:datetime")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		european := model.File{DecimalSeparator: ",", ThousandsSeparator: "."}
		for _, file := range []model.File{{}, formattest.NoHeader, formattest.ByPosition, european} {
			require.IsIncreasing(t,
				append([]int64{0}, formattest.ReadFile(path, file, fields).Lines()...))
		}
	})
}

// Escapes, footers and widths in bytes give rows in the order of their lines, or an error.
func FuzzTextOptions(f *testing.F) {
	save, fields := formattest.AddTextSeeds(f), formattest.FixedFields(f, "a/3 b:decimal/4")
	f.Add("a,b\n\"x\\\"\\\\\",1\ny\\\n\\,,2\nTotal,3\n")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		for _, file := range []model.File{
			{Escape: `\`, Null: "x"}, {Footer: new(2), Header: model.NoHeader},
			{Format: model.Fixed, Widths: model.WidthsInBytes, Footer: new(1)},
			{Format: model.Fixed, Widths: model.WidthsInBytes, Footer: new(1), Newline: "none", Encoding: "cp932"},
		} {
			require.IsIncreasing(t,
				append([]int64{0}, formattest.ReadFile(path, file, fields).Lines()...))
		}
	})
}
