package drivers_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/database/drivers"
)

func TestEveryDriverPackageIsListed(t *testing.T) {
	sources, err := filepath.Glob("../*/*.go")
	require.NoError(t, err)
	declaresDriver := regexp.MustCompile(`(?m)^var Driver\b`)
	var declared, listed []string
	for _, source := range sources {
		code, err := os.ReadFile(source)
		require.NoError(t, err)
		if declaresDriver.Match(code) {
			declared = append(declared, filepath.Base(filepath.Dir(source)))
		}
	}
	for _, driver := range drivers.All {
		listed = append(listed, filepath.Base(reflect.TypeOf(driver.SQL).PkgPath()))
	}
	assert.ElementsMatch(t, declared, listed)
}

func TestEachServerIsFoundByItsOwnAddresses(t *testing.T) {
	var schemes []string
	for _, driver := range drivers.All {
		if driver.Files != nil {
			continue
		}
		address, err := database.ParseAddress(driver.Example, driver)
		require.NoError(t, err, driver.Name)
		assert.NotContains(t, address.String(), "password")
		assert.False(t, slices.ContainsFunc(driver.Schemes, func(s string) bool { return slices.Contains(schemes, s) }),
			"%s has the scheme of another driver", driver.Name)
		schemes = append(schemes, driver.Schemes...)
	}
}
