package canvas

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

func TestAnOverviewThatDoesNotFitSaysSo(t *testing.T) {
	r := overviewHarness(t, randomFlow(rand.New(rand.NewPCG(1, 1)), 25))
	saysSo := func() bool {
		return slices.ContainsFunc(r.texts(), func(text string) bool { return strings.HasSuffix(text, "out of view") })
	}
	assert.False(t, saysSo())
	r.Resize(fyne.NewSize(400, 200))
	assert.True(t, saysSo())
}
