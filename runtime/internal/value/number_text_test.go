package value

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func FuzzNumberReader(f *testing.F) {
	for _, text := range []string{"1,234.50-", " 1e3 ", "n/a", "", "-", "1e999", "\u22125", "1 234", ".5e-400"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		from, read, parsed := NewConstant(model.String), NewConstant(model.Double), NewConstant(model.Double)
		from.SetText(0, []byte(text))
		err := NewNumberReader(model.Double)(read, 0, from, 0)
		sourceErr := NewParser(model.Type{Base: model.Double})(parsed, 0, []byte(text))
		require.Equal(t, sourceErr == nil, err == nil, "a source reads the same texts")
		assert.Equal(t, parsed.Format(0), read.Format(0))
		if IsDouble([]byte(text)) {
			assert.NoError(t, err)
			assert.False(t, read.IsNull(0))
		}
	})
}
