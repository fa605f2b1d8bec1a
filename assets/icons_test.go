package assets_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/assets"
)

func TestAKindWithoutAnIconGetsTheDefault(t *testing.T) {
	assert.Contains(t, string(assets.KindIcon("new_kind")), "<svg")
	assert.NotEqual(t, assets.KindIcon("new_kind"), assets.KindIcon("filter"))
}
