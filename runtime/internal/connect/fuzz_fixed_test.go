package connect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
)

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
