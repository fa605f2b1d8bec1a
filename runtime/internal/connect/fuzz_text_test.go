package connect

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// addTextSeeds returns a function that saves content in one file, and gives its path.
func addTextSeeds(f *testing.F) func(t *testing.T, content string) string {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"\ny\"\n", "sep=;\r\nTitle\r\na;b\r\n1.234,5;13.02.2024;\r\n2;1.2.2024;\x1a", "a, b\n1, \"x, y\"\n2, 3:05 PM\n",
		"\xff\xfea\x00\n\x00", "a  b   c\n-- --- -\n 1 é   12-\n\n001234567", "1|2024-02-29T01:02:03\n2|2024-03-01T00:00:00\n",
	} {
		f.Add(seed)
	}
	path := saved(f, "in.txt", "")
	return func(t *testing.T, content string) string {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		return path
	}
}

// Whatever is guessed, no value of the same file is then refused for its type.
func FuzzGuess(f *testing.F) {
	save := addTextSeeds(f)
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		for _, given := range []model.File{{}, fixed} {
			sketch, err := InspectUnknown(t.Context(), path, given)
			if err != nil {
				continue
			}
			got := drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
			require.NoError(t, got.err)
			for _, fault := range got.faults {
				if fault.Field != WholeRow {
					require.ErrorIs(t, fault.Err, errCutNumber)
				}
			}
		}
	})
}

// Any bytes give rows in the order of their lines, or an error.
func FuzzDelimited(f *testing.F) {
	save, fields := addTextSeeds(f), fieldsOf(f, "a:decimal b:datetime")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		for _, file := range []model.File{{}, noHeader, byPosition, {DecimalSeparator: ",", ThousandsSeparator: "."}} {
			require.IsIncreasing(t, append([]int64{0}, drain(OpenFiles([]string{path}, 0, file, fields)).lines()...))
		}
	})
}

// Each line is a row or is counted as skipped.
func FuzzFixed(f *testing.F) {
	save, fields := addTextSeeds(f), placed(f, "a:integer/3 b/4 c:decimal/4v2@5")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, "x\n"+content+"\n")
		got := drain(OpenFiles([]string{path}, 0, fixedNoHeader, fields))
		if got.err == nil {
			require.Equal(t, countLineEnds([]byte("x\n"+content+"\n")), len(got.rows)+int(got.skipped))
		}
		path = save(t, strings.ReplaceAll(content, "\n", ""))
		for _, file := range []model.File{fixed, fixedNoLines} {
			require.IsIncreasing(t, append([]int64{0}, drain(OpenFiles([]string{path}, 0, file, fields)).lines()...))
		}
	})
}

// Escapes, footers and widths in bytes give rows in the order of their lines, or an error.
func FuzzTextOptions(f *testing.F) {
	save, fields := addTextSeeds(f), placed(f, "a/3 b:decimal/4")
	f.Add("a,b\n\"x\\\"\\\\\",1\ny\\\n\\,,2\nTotal,3\n")
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		for _, file := range []model.File{
			{Escape: `\`, Null: "x"}, {Footer: new(2), Header: model.NoHeader},
			{Format: model.Fixed, Widths: model.WidthsInBytes, Footer: new(1)},
			{Format: model.Fixed, Widths: model.WidthsInBytes, Footer: new(1), Newline: "none", Encoding: "cp932"},
		} {
			require.IsIncreasing(t, append([]int64{0}, drain(OpenFiles([]string{path}, 0, file, fields)).lines()...))
		}
	})
}
