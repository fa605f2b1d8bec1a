package runtime_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"mapwright/assets"
	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// resaving is one way in which people save a table.
type resaving struct {
	comma rune
	// name, number and date respell the header's cells and the values of those types, and text the whole file.
	name, number, date, text func(string) string
	suffix                   string
	// cause is in the message of a run that is refused, which settle then fixes.
	cause  string
	settle func(*model.Node)
}

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func resavings(t *testing.T) map[string]resaving {
	dayFirst := func(n *model.Node) {
		for i, port := range n.Ports {
			if port.Type.Base == model.Date {
				n.Ports[i].Format = "DD.MM.YYYY"
			}
		}
	}
	return map[string]resaving{
		"semicolons":       {comma: ';'},
		"tabs":             {comma: '\t'},
		"titles":           {text: replacing(`^`, "Export, as of March\n\n")},
		"Excel's sep line": {comma: '|', text: replacing(`^`, "sep=|\n")},
		"spaced names":     {name: func(name string) string { return " " + strings.ToLower(name) + " " }},
		"empty rows":       {text: replacing(`\n$`, "\n,,\n\n")},
		"CRLF and a mark": {text: func(text string) string {
			return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}},
		"trailing commas": {text: replacing(`\n`, ",\n")},
		"UTF-16": {text: func(text string) string {
			encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			require.NoError(t, err)
			return encoded
		}},
		"gzip": {suffix: ".gz", text: func(text string) string {
			var packed bytes.Buffer
			writer := gzip.NewWriter(&packed)
			_, err := writer.Write([]byte(text))
			require.NoError(t, err)
			require.NoError(t, writer.Close())
			return packed.String()
		}},
		"decimal commas": {
			comma: ';', number: replacing(`\.`, ","), cause: "set decimal_separator",
			settle: func(n *model.Node) { n.File().DecimalSeparator = "," },
		},
		"thousands commas": {
			number: replacing(`^(\d{1,3})(\d{3})\b`, "$1,$2"), cause: "set thousands_separator",
			settle: func(n *model.Node) { n.File().ThousandsSeparator = "," },
		},
		"dates with slashes": {date: replacing(`-`, "/")},
		"dates, day first": {
			date: replacing(`(.*)-(.*)-(.*)`, "$3.$2.$1"), cause: "format to DD.MM.YYYY", settle: dayFirst,
		},
	}
}

// save writes a source's sample rows as a file.
func (r resaving) save(t *testing.T, ports []model.Port, rows []model.Row) string {
	apply := func(change func(string) string, text string) string {
		if change == nil {
			return text
		}
		return change(text)
	}
	table := make([][]string, 1+len(rows))
	for i, port := range ports {
		table[0] = append(table[0], apply(r.name, port.ColumnName()))
		for at, row := range rows {
			var cell string
			switch {
			case row[i] == nil:
			case port.Type.Base.IsNumber():
				cell = apply(r.number, *row[i])
			case port.Type.Base == model.Date:
				cell = apply(r.date, *row[i])
			default:
				cell = *row[i]
			}
			table[at+1] = append(table[at+1], cell)
		}
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	if r.comma != 0 {
		writer.Comma = r.comma
	}
	require.NoError(t, writer.WriteAll(table))
	path := filepath.Join(t.TempDir(), "in.csv"+r.suffix)
	require.NoError(t, os.WriteFile(path, []byte(apply(r.text, text.String())), 0o666))
	return path
}

// run returns the files that the mapping writes from its resaved sources.
func (r resaving) run(t *testing.T, m *model.Mapping, isSettled bool) (map[string]string, error) {
	for _, node := range slices.Clone(m.Nodes) {
		if source, isSource := node.Settings.(*model.Source); isSource {
			var err error
			m, err = m.With(model.ChangeNode(node.ID, func(n *model.Node) {
				n.File().Path = r.save(t, n.Ports, source.Rows)
				if isSettled {
					r.settle(n)
				}
			}))
			require.NoError(t, err)
		}
	}
	dir := t.TempDir()
	_, err := runtime.Run(t.Context(), m, runtime.RunOptions{Options: runtime.Options{Dir: dir}})
	files := mt.ReadFolder(t, dir)
	for name, content := range files {
		if strings.HasSuffix(name, ".xlsx") {
			files[name] = cellsOf(t, content)
		}
	}
	return files, err
}

func TestTheExamplesReadTheirInputsHoweverTheyAreSaved(t *testing.T) {
	for _, example := range assets.Examples() {
		t.Run(example.Title, func(t *testing.T) {
			t.Parallel()
			want, err := resaving{}.run(t, example.Mapping, false)
			require.NoError(t, err)
			require.NotEmpty(t, want)
			for name, form := range resavings(t) {
				got, err := form.run(t, example.Mapping, false)
				if err != nil && form.cause != "" {
					assert.ErrorContains(t, err, form.cause, name)
					got, err = form.run(t, example.Mapping, true)
				}
				require.NoError(t, err, name)
				assert.Equal(t, want, got, name)
			}
		})
	}
}
