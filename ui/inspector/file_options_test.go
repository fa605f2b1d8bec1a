package inspector

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/setting"
)

func TestMessagesSayWhichFileSettingsAreUnderMoreSettings(t *testing.T) {
	for _, format := range model.FileFormats() {
		for _, option := range slices.Concat(format.Info().Reads, format.Info().Writes) {
			field := model.Field(option)
			if setting.Label(field) == "" {
				continue // No message advises it.
			}
			isRare := slices.ContainsFunc(rareOptions, func(rare rareOption) bool { return rare.option == option })
			advice := setting.Describe(model.Errorf("%v", model.Set(field, "")))
			assert.Equal(t, isRare, strings.Contains(advice, setting.MoreSettings), advice)
		}
	}
}
