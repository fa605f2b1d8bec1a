package value

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// TestMain fixes the seed, so that every run tries the same cases. The command line can give others.
func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func typeOf(t testing.TB, name string) model.Type {
	t.Helper()
	parsed, err := model.ParseType(name)
	require.NoError(t, err)
	return parsed
}

// columnOf reads texts as a source does, with NULL for a missing value.
func columnOf(t testing.TB, typeName string, texts ...string) *Column {
	t.Helper()
	portType := typeOf(t, typeName)
	parse := NewParser(portType)
	column := NewColumn(portType.Base, len(texts))
	for row, text := range texts {
		if text != "NULL" {
			require.NoError(t, parse(column, row, []byte(text)))
		}
	}
	return column
}

func textsOf(column *Column) []string {
	texts := make([]string, len(column.present))
	for row := range texts {
		texts[row] = column.Format(row)
	}
	return texts
}

// outcomeOf returns the error's message, or else the column's first row.
func outcomeOf(column *Column, err error) string {
	if err != nil {
		return err.Error()
	}
	return column.Format(0)
}
