package formats_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/value"
)

// reading is all that some readers gave, one after the other, up to the first error.
type reading struct {
	rows, warnings []string
	skipped        int64
	err            string
}

func (r *reading) add(files formats.Files, file model.File, fields []connect.Field) {
	if r.err != "" {
		return
	}
	reader, err := files.Open(file, fields)
	for err == nil {
		var chunk connect.Chunk
		if chunk, err = reader.Read(value.BatchRows); err != nil {
			_ = reader.Close()
			r.skipped += reader.Skipped()
			for _, warning := range connect.WarningsOf(reader) {
				r.warnings = append(r.warnings, warning.Err.Error())
			}
			break
		}
		first := len(r.rows)
		for row, hidden := range chunk.Batch.Hidden {
			r.rows = append(r.rows, fmt.Sprint(hidden.Line, ": ", formattest.RowText(chunk.Batch, row)))
		}
		for _, fault := range chunk.Faults {
			r.rows[first+fault.Row] += fmt.Sprint(" ", fault.Err, " ", fault.Record)
		}
	}
	if !connect.IsEnd(err) {
		*r = reading{err: err.Error()}
	}
}

func requireSameInParts(
	t *testing.T, file model.File, fields []connect.Field, partBytes int64, about string,
) (parts int) {
	t.Helper()
	cut := formats.Split(file, fields, partBytes)
	if cut == nil {
		return 0
	}
	measures := make([]*connect.Measure, len(cut))
	for i, part := range cut {
		if found, err := formats.Measure(file, fields, part); err == nil {
			measures[i] = &found
		}
	}
	var whole, inParts reading
	whole.add(formats.Files{Paths: []string{file.Path}}, file, fields)
	for _, part := range formats.Settle(file, fields, cut, measures) {
		inParts.add(formats.Files{Paths: []string{file.Path}, Part: &part}, file, fields)
	}
	require.Equal(t, whole, inParts, "%q in parts of %d bytes", about, partBytes)
	return len(cut)
}

func TestThePartsOfDelimitedTextGiveWhatTheWholeFileGives(t *testing.T) {
	random, fields, parts := rand.New(rand.NewPCG(5, 6)), formattest.FieldsOf(t, "ID:integer NOTE"), 0
	for range 1500 {
		file, end := model.File{}, formattest.Pick(random, "\n", "\n", "\r\n", "\r")
		text := formattest.Pick(random, "", "", "\ufeff", "A report"+end+end) + "ID,NOTE" + end
		for id := range random.IntN(25) {
			note := formattest.Pick(random, "plain", "caf\u00e9", `"a,b"`, `"two`+end+`lines"`,
				`"x`+end+`7,""y""`+end+`"`, "")
			if random.IntN(30) == 0 {
				note = formattest.Pick(random, `5" nail`, `"open`, "too,many", "\xff", "blank"+end)
			}
			text += fmt.Sprint(id, ",", note, end)
		}
		text += formattest.Pick(random, "", "", "9,no end", end+end, "Total,3"+end, "\x1a")
		switch random.IntN(5) {
		case 0:
			file.Footer = new(2)
		case 1:
			file.Encoding = "windows-1252"
		}
		file.Path = formattest.TempFile(t, "in.csv", text)
		parts += requireSameInParts(t, file, fields, 1+random.Int64N(60), text)
	}
	assert.Greater(t, parts, 5000)
}

func TestThePartsOfJSONLinesKnowTheKeysOfTheWholeFile(t *testing.T) {
	fields, early := formattest.FieldsOf(t, "id:integer note"), formattest.NumberedRows(20, `{"id": %d}`)
	early = strings.ReplaceAll(strings.ReplaceAll(early, "}", "}\n"), "\n\n", "\n")
	for _, text := range []string{early, early + "\n" + `{"id": "x", "note": "late"}`, early + "{broken\n" + early} {
		file := model.File{Path: formattest.TempFile(t, "in.jsonl", text)}
		assert.Greater(t, requireSameInParts(t, file, fields, 30, text), 3)
	}
}
