package connect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestFirstLinesShowsWhatASourceWouldRefuse(t *testing.T) {
	content := "\ufeffa\tb\r\n\xe9\x1b\n" + strings.Repeat("x", shownCharacters-1) + "éé\nunseen\n"
	lines, err := FirstLines(saved(t, "in.csv.gz", gzipped(t, content)), model.File{}, 3)
	require.NoError(t, err)
	assert.Equal(t, []Line{{1, "a\tb"}, {2, "\ufffd\ufffd"}, {3, strings.Repeat("x", shownCharacters-1) + "é"}}, lines)
	_, err = FirstLines("in.xlsx", model.File{}, 1)
	assert.ErrorIs(t, err, errNoLines)
}
