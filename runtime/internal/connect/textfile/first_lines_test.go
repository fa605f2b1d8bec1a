package textfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/textfile"
)

func TestFirstLinesShowsWhatASourceWouldRefuse(t *testing.T) {
	content := "\ufeffa\tb\r\n\xe9\x1b\n" + strings.Repeat("x", textfile.ShownCharacters-1) + "éé\nunseen\n"
	path := formattest.TempFile(t, "in.csv.gz", formattest.Gzipped(t, content))
	lines, err := textfile.FirstLines(path, model.File{}, 3)
	require.NoError(t, err)
	cut := strings.Repeat("x", textfile.ShownCharacters-1) + "é"
	assert.Equal(t, []textfile.Line{{1, "a\tb"}, {2, "\ufffd\ufffd"}, {3, cut}}, lines)
	_, err = textfile.FirstLines("in.xlsx", model.File{}, 1)
	assert.ErrorIs(t, err, textfile.ErrNoLines)
}
