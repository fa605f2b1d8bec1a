package guess_test

import (
	"testing"

	"mapwright/runtime/internal/connect/formattest"
)

func TestMain(m *testing.M) { formattest.Main(m) }
