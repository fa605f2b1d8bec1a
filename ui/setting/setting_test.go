package setting_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/setting"
)

func TestAFixNamesTheInspectorsControl(t *testing.T) {
	for fix, want := range map[model.Fix]string{
		model.Set(model.FieldFooter, "1"):             `set "Footer lines" to 1`,
		model.Set(model.FieldSkip, ""):                `set "Lines to skip"`,
		model.Set(model.FieldHeader, "false"):         `untick "The first row is a header"`,
		model.Set(model.FieldRagged, "true"):          `tick "Take short and long rows" (under "More settings")`,
		model.Set(model.FieldBind, "position"):        `set "Match columns" to "By position"`,
		model.Set(model.FieldFileFormat, "delimited"): `set "Format" to "Delimited text"`,
		model.Set(model.FieldFormat, "YYYYMMDD"):      `set the port's "Date format" to YYYYMMDD`,
		model.Set(model.FieldOnError, `"reject"`):     `set the mapping's "A bad row" to "Goes to the rejects file"`,
		model.Set("no_control", "1"):                  "set no_control to 1",
	} {
		err := fmt.Errorf("line 3: %w", model.Errorf("it is wrong: %v", fix))
		assert.Equal(t, "line 3: it is wrong: "+want, setting.Describe(err))
	}
}

func TestUserDataThatLooksLikeAFixIsUnchanged(t *testing.T) {
	err := model.Errorf("%q is not a number: %v", "set skip", model.Set(model.FieldFooter, "1"))
	assert.Equal(t, `"set skip" is not a number: set "Footer lines" to 1`, setting.Describe(err))
}
