package paramfile_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"mapwright/runtime/internal/paramfile"
)

func read(t *testing.T, content string) (*paramfile.File, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("x.prm", []byte(content), 0o600))
	return paramfile.Read("x.prm", []string{"X", "REGION", "Both", "Both_", "mplt_Both"})
}

// outcome returns what the mapping m_load gets for $$X.
func outcome(t *testing.T, content, section string) string {
	t.Helper()
	file, err := read(t, content)
	require.NoError(t, err)
	found, err := file.Lookup("X", "m_load", section)
	switch {
	case err != nil:
		return err.Error()
	case found.Where == "":
		return "not set"
	}
	return found.Text + " at " + strings.TrimSuffix(found.Where, " of x.prm")
}

func TestLookup(t *testing.T) {
	const nested = "[Global]|$$X=g|[f.WF:w]|$$X=w|[f.WF:w.WT:t]|$$X=t|" +
		"[f.WF:w.WT:t.ST:a]|[f.WF:w.ST:b]|$$X=b|[f.WF:w2.ST:c]"
	const disagree = "x.prm gives \"$$X\" different values under %: choose a heading with --param-section"
	for name, c := range map[string]struct{ lines, section, want string }{
		"before any heading":      {"a note|$$x=1", "", "1 at line 2"},
		"nothing is trimmed":      {"$$X= 'a=b' ", "", " 'a=b'  at line 1"},
		"comments":                {"#$$X=4|-- m.$$X=5|;X=6", "", "not set"},
		"a session's":             {"X=2|$X=1", "", "1 at line 2"},
		"a mapplet's":             {"X=2|mapplet.$$X=3", "", "3 at line 2"},
		"bare":                    {"x=2", "", "2 at line 1"},
		"the mapping's own first": {"$X=1|a.$$X=2|$$X=3", "", "3 at line 3"},
		"two mapplets": {"a.$$X=1|b.$$X=2", "",
			`lines 1 and 2 of x.prm may both be for the parameter "X": write $$X in the right one`},
		"a server's folder": {`$X=$PMSourceFileDir\in\a.csv`, "", "./in/a.csv at line 1"},
		"folders of the file": {"$PMRootDir=/infa|$Param_In=$PMRootDir/in|$X=$Param_In/a", "",
			"/infa/in/a at line 3"},
		"only a dollar sign": {"$X=$US/a", "", "$US/a at line 1"},
		"no folder in $$":    {"$$X=$PMRootDir/a", "", "$PMRootDir/a at line 1"},
		"a circle": {"$X=$X/a", "",
			"the variables in x.prm refer to each other more than 8 times in a row"},
		"empty":                  {"$$X=", "", " at line 1"},
		"null under its heading": {"[s_load]|$$X=<NULL>", "", " at line 2"},
		"empty for another":      {"[a]|$$X=|[s_load]", "", "not set"},
		"one keeps the global":   {"$$X=g|[a]|$$X=1|[b]", "", strings.Replace(disagree, "%", "[a] and [Global]", 1)},
		"the only session":       {"$$X=g|[f.WF:w]|[f.WF:w.ST:a]|$$X=1", "", "1 at line 4"},
		"null shows the wider":   {"$$X=g|[s_load]|$$X=<null>", "", "g at line 1"},
		"repeated heading":       {"[a]|$$X=1|[a]|$$X=2", "", "1 at line 2"},
		"global after loose":     {"$$Y=1|[GLOBAL]|$$X=2", "", "2 at line 3"},
		"the mapping's name":     {"[a]|$$X=1|[f.m_load]|$$X=2", "", "2 at line 4"},
		"s_ before it":           {"[a]|$$X=1|[f.WF:w.ST:s_m_load]|$$X=2", "", "2 at line 4"},
		"s_ in place of m_":      {"[a]|$$X=1|[S_LOAD]|$$X=2", "", "2 at line 4"},
		"its workflow":           {"$$X=g|[f.WF:v]|$$X=v|[f.WF:w]|$$X=w|[f.WF:w.ST:s_load]", "", "w at line 5"},
		"not another session's":  {"$$X=g|[a]|$$X=1|[s_load]|$$Y=2", "", "g at line 1"},
		"its narrowest heading":  {"[s_load]|$$X=1|[f.WF:w.ST:s_load]|$$X=2", "", "2 at line 4"},
		"session beats workflow": {"[f.WF:w]|$$X=w|[f.s_load]|$$X=1|[f.WF:w.ST:s_load]", "", "1 at line 4"},
		"others agree":           {"$$Y=g|[a]|$$X=1|[b]|$$X=1|[c]|$$X=", "", "1 at line 3"},
		"others disagree":        {"$$X=g|[a]|$$X=1|[b]|$$X=2", "", strings.Replace(disagree, "%", "[a] and [b]", 1)},
		"in two folders": {
			"[f.s_load]|$$X=1|[g.s_load]|$$X=2", "", strings.Replace(disagree, "%", "[f.s_load] and [g.s_load]", 1),
		},
		"chosen":                 {nested, "[f.WF:w.ST:b]", "b at line 9"},
		"chosen, from a worklet": {nested, "f.WF:w.WT:t.ST:a", "t at line 6"},
		"chosen, from global":    {nested, "f.WF:w2.ST:c", "g at line 2"},
		"chosen workflow":        {nested, "f.WF:w", "w at line 4"},
		"chosen global":          {nested, "global", "g at line 2"},
		"chosen but absent":      {"[a]", "A", "x.prm has no heading [A], only [Global] and [a]"},
		"value in another coding": {
			"$$X=caf\xe9", "", "line 1 of x.prm is not in UTF-8: save the file in that encoding",
		},
		"note in another coding": {"caf\xe9|$$X=1", "", "1 at line 2"},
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
	_, err = paramfile.Read("absent.prm", nil)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestWrite(t *testing.T) {
	var out strings.Builder
	assert.ErrorContains(t, paramfile.Write(&out, []paramfile.Value{{Name: "X", Text: "a\nb"}}),
		"\"$$X\" has a line break")
	require.NoError(t, paramfile.Write(&out, []paramfile.Value{{Name: "N"}, {Name: "X", Text: " [a]=é"}}))
	assert.Equal(t, "[Global]\n$$N=\n$$X= [a]=é\n", out.String())
	assert.Equal(t, " [a]=é at line 3", outcome(t, out.String(), ""))
}

func TestNamesakesGoToTheImportersNames(t *testing.T) {
	file, err := read(t, "$Both=session\nmplt.$$Both=mapplet\n$$Both=own\n")
	require.NoError(t, err)
	for name, want := range map[string]string{"Both": "own", "Both_": "session", "mplt_Both": "mapplet"} {
		found, err := file.Lookup(name, "m_load", "")
		require.NoError(t, err)
		assert.Equal(t, want, found.Text)
	}
}

func TestIgnoredLines(t *testing.T) {
	const lacks = "the mapping has no parameter "
	for lines, want := range map[string]string{
		"[s_load]|$$X=1|a note|a note = this|#$$OLD=1":    "",
		"$$SHARED=1|[s_load]|[s_other]|$$REGOIN=EU|$$X 1": "",
		"$$REGIONS=1|$$REGION=2|[s_load]":                 "",
		"$$X=1|$$X=1":                                     "",
		"[s_load]|$InputFile1=a":                          `line 2: ` + lacks + `"$InputFile1"`,
		"[Global]|$Param_y=a":                             `line 2: ` + lacks + `"$Param_y"`,
		"$$REGOIN=EU|[s_load]":                            `line 1: ` + lacks + `"$$REGOIN"; did you mean "REGION"?`,
		"$$REGION: EU":                                    `line 1: "$$REGION" has no "=" after it`,
		"$$X=1|$$X=2":                                     `line 2: line 1 sets "$$X" too`,
	} {
		file, err := read(t, strings.ReplaceAll(lines, "|", "\n"))
		require.NoError(t, err)
		notes := strings.Join(file.Ignored("m_load", ""), "\n")
		assert.Equal(t, want, strings.ReplaceAll(notes, " of x.prm is ignored", ""), lines)
	}
	file, err := read(t, strings.Repeat("$$OTHER=1\n", 100))
	require.NoError(t, err)
	assert.Equal(t, []string{"more lines of x.prm are ignored"}, file.Ignored("m_load", "")[8:])
}

func FuzzRead(f *testing.F) {
	f.Add("[Global]\n$$X=1\n[f.WF:w.ST:s_load]\n$X=$PMRootDir\\a\nm.$$X=\n$$X\n[]\n=\n$\n")
	f.Fuzz(func(t *testing.T, content string) {
		file, err := read(t, content)
		if err != nil {
			return
		}
		if found, err := file.Lookup("X", "m_load", ""); err == nil && found.Text != "" {
			assert.NotEmpty(t, found.Where)
		}
		assert.LessOrEqual(t, len(file.Ignored("m_load", "")), 9)
	})
}
