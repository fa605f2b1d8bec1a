package paramfile_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"mapwright/runtime/paramfile"
)

func read(t *testing.T, content string) (*paramfile.File, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("x.prm", []byte(content), 0o600))
	return paramfile.Read("x.prm")
}

// outcome returns what the mapping m_load gets for $$X.
func outcome(t *testing.T, content, section string) string {
	t.Helper()
	file, err := read(t, content)
	require.NoError(t, err)
	value, where, found, err := file.Lookup("X", "m_load", section)
	switch {
	case err != nil:
		return err.Error()
	case !found:
		return "not set"
	}
	return value + " at " + strings.TrimSuffix(where, " of x.prm")
}

func TestLookup(t *testing.T) {
	const nested = "[Global]|$$X=g|[f.WF:w]|$$X=w|[f.WF:w.WT:t]|$$X=t|[f.WF:w.WT:t.ST:a]|[f.WF:w.ST:b]|$$X=b|[f.WF:w2.ST:c]"
	const disagree = "x.prm gives $$X different values under %: choose a heading with --param-section"
	for name, c := range map[string]struct{ lines, section, want string }{
		"before any heading":      {"a note|$$x=1", "", "1 at line 2"},
		"nothing is trimmed":      {"$$X= 'a=b' ", "", " 'a=b'  at line 1"},
		"session parameters":      {"$X=1|X=2|mapplet.$$X=3|#$$X=4", "", "not set"},
		"empty":                   {"$$X=", "", "not set"},
		"null shows the wider":    {"$$X=g|[s_load]|$$X=<null>", "", "g at line 1"},
		"repeated heading":        {"[a]|$$X=1|[a]|$$X=2", "", "1 at line 2"},
		"global after loose":      {"$$Y=1|[GLOBAL]|$$X=2", "", "2 at line 3"},
		"the mapping's name":      {"[a]|$$X=1|[f.m_load]|$$X=2", "", "2 at line 4"},
		"s_ before it":            {"[a]|$$X=1|[f.WF:w.ST:s_m_load]|$$X=2", "", "2 at line 4"},
		"s_ in place of m_":       {"[a]|$$X=1|[S_LOAD]|$$X=2", "", "2 at line 4"},
		"its workflow":            {"$$X=g|[f.WF:v]|$$X=v|[f.WF:w]|$$X=w|[f.WF:w.ST:s_load]", "", "w at line 5"},
		"not another session's":   {"$$X=g|[a]|$$X=1|[s_load]|$$Y=2", "", "g at line 1"},
		"its narrowest heading":   {"[s_load]|$$X=1|[f.WF:w.ST:s_load]|$$X=2", "", "2 at line 4"},
		"session beats workflow":  {"[f.WF:w]|$$X=w|[f.s_load]|$$X=1|[f.WF:w.ST:s_load]", "", "1 at line 4"},
		"others agree":            {"$$X=g|[a]|$$X=1|[b]|$$X=1|[c]|$$X=", "", "1 at line 3"},
		"others disagree":         {"$$X=g|[a]|$$X=1|[b]|$$X=2", "", strings.Replace(disagree, "%", "[a] and [b]", 1)},
		"in two folders":          {"[f.s_load]|$$X=1|[g.s_load]|$$X=2", "", strings.Replace(disagree, "%", "[f.s_load] and [g.s_load]", 1)},
		"chosen":                  {nested, "[f.WF:w.ST:b]", "b at line 9"},
		"chosen, from a worklet":  {nested, "f.WF:w.WT:t.ST:a", "t at line 6"},
		"chosen, from global":     {nested, "f.WF:w2.ST:c", "g at line 2"},
		"chosen workflow":         {nested, "f.WF:w", "w at line 4"},
		"chosen global":           {nested, "global", "g at line 2"},
		"chosen but absent":       {"[a]", "A", "x.prm has no heading [A], only [Global] and [a]"},
		"value in another coding": {"$$X=caf\xe9", "", "line 1 of x.prm is not in UTF-8: save the file in that encoding"},
		"note in another coding":  {"caf\xe9|$$X=1", "", "1 at line 2"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, outcome(t, strings.ReplaceAll(c.lines, "|", "\n"), c.section))
		})
	}
}

func TestReadsWhatWindowsSaves(t *testing.T) {
	const content = "[s_load]\r\n$$X=é\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	require.NoError(t, err)
	for _, saved := range []string{content, "\ufeff" + content, wide} {
		assert.Equal(t, "é at line 2", outcome(t, saved, "s_load"))
	}
}

func TestRefusesOtherFiles(t *testing.T) {
	_, err := read(t, strings.Repeat("\n", 16<<20+1))
	assert.ErrorContains(t, err, "x.prm is larger than 16 MiB")
	_, err = read(t, "$\x00$\x00X\x00")
	assert.ErrorContains(t, err, "x.prm is not a parameter file")
	_, err = paramfile.Read("absent.prm")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestWrite(t *testing.T) {
	var out strings.Builder
	assert.ErrorContains(t, paramfile.Write(&out, []paramfile.Value{{Name: "X", Text: "a\nb"}}), "$$X has a line break")
	require.NoError(t, paramfile.Write(&out, []paramfile.Value{{Name: "N"}, {Name: "X", Text: " [a]=é"}}))
	assert.Equal(t, "[Global]\n$$N=\n$$X= [a]=é\n", out.String())
	assert.Equal(t, " [a]=é at line 3", outcome(t, out.String(), ""))
}
