package setting

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Messages quote one label without the others.
func TestEachChoiceOfConversionsHasItsOwnExample(t *testing.T) {
	for _, option := range Conversions {
		assert.Regexp(t, `^\w+: ('12abc'|1\.9) .*is `, option.Label)
	}
}
