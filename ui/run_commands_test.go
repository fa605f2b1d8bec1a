package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/container"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime"
)

func TestALongCommandIsShownWithoutScrolling(t *testing.T) {
	u := newMappingUser(t)
	command := runtime.Command{Owner: "s_load", Line: "mv " + strings.Repeat("/data/in/orders", 20)}
	new(commandConsent).ask(u.designer, []runtime.Command{command}, func(runtime.CommandPolicy) {})
	scrolls := visible[*container.Scroll](u)
	require.Len(t, scrolls, 1)
	assert.GreaterOrEqual(t, scrolls[0].Size().Height, scrolls[0].Content.MinSize().Height)
	assert.Greater(t, scrolls[0].Size().Height, float32(100))
}
