package connect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestGuessingFindsTheTable(t *testing.T) {
	for name, c := range map[string]struct{ content, names, first, note string }{
		"comments":       {"# gauge, run 2\n# day, mm\nday,rain\n1,2.5\n2,3.5\n", "day rain", "1/2.5", "line 3"},
		"only words":     {"# a, b\n// c, d\ntown,county\nAsh,Kent\n", "town county", "Ash/Kent", "line 3"},
		"many comments":  {strings.Repeat("# a, b, c\n", 9) + "id;n\n1;2\n", "id n", "1/2", "line 10"},
		"a prefix":       {"# note\n#town,county\nAsh,Kent\n", "#town county", "Ash/Kent", "line 2"},
		"a column #":     {"#,town\n1,Ash\n", "# town", "1/Ash", ""},
		"a summary":      {"what,value\nsold,2\n\nid,item,n\n1,pen,4\n2,ink,7\n", "id item n", "1/pen/4", "line 4"},
		"a short header": {"fruit,colour\nfig,green,ripe\nplum,red,ripe\n", "fruit colour", "∅/∅", "from line 2"},
		"rows grow": {
			"a,b\nc,d\ne,f\ng,h\ni,j,k\nl,m,n\no,p,q\nr,s,t\nu,v,w\n", "a b", "c/d", "from line 5",
		},
		"grows early":      {"a,b\nc,d\ne,f,g\nh,i,j\nk,l,m\n", "a b", "c/d", "from line 3"},
		"details":          {"By,me\nOn,today\na,b,c\nd,e,f\ng,h,f\n", "a b c", "d/e/f", "line 3"},
		"no space":         {"#by me, today\na,b\nc,d\n", "a b", "c/d", "line 2"},
		"escaped quotes":   {"a|b\n1|\"x \\\"y\\\" \\\\\"\n2|z\n", "a b", `1/x "y" \`, "escape"},
		"an escaped break": {"a\tb\n1\tx\\\ny\n2\tz\n3\tw\n", "a b", "1/x\ny", "escape"},
		"paths":            {"a,b\n1,\"C:\\d\\\"\n2,\\\\host\n", "a b", `1/C:\d\`, ""},
		"a leading quote":  {"a\tb\n1\t\"Blue\" Sea\n2\tz\n", "a b", `1/"Blue" Sea`, "quote is set to none"},
		"two stray quotes": {"a\tb\n1\t\"x\n2\ty\n3\t12\"\n", "a b", `1/"x`, "quote is set to none"},
		"a line break":     {"a\tb\n1\t\"x\ny\"\n2\tz\n", "a b", "1/x\ny", ""},
		"units":            {"item,mass\n,kg\npen,1\nink,2\n", "item mass", "∅/kg", `mass stays text, because of "kg"`},
		"currency":         {"item,n\npen,$1\nink,$2\n", "item n", "pen/$1", `n stays text, because of "$2"`},
		"ambiguous":        {"item,n\npen,\"1,001\"\nink,2\n", "item n", "pen/1,001", `n stays text, since "1,001"`},
	} {
		t.Run(name, func(t *testing.T) {
			path := saved(t, "in.txt", c.content)
			sketch, err := InspectUnknown(t.Context(), path, model.File{})
			require.NoError(t, err)
			fields := fieldsOfPorts(sketch.Ports)
			assert.Equal(t, strings.Fields(c.names), namesOf(fields))
			assert.Contains(t, strings.Join(sketch.Notes, "\n"), c.note)
			got := drain(OpenFiles([]string{path}, 0, sketch.File, fields))
			require.NoError(t, got.err)
			assert.Equal(t, c.first, got.rows[0])
		})
	}
}

func TestGuessingFindsWidthsInBytes(t *testing.T) {
	path := saved(t, "in.txt", "name  town   n\nZoë  Köln  1\nAnn   Ashby  2\n")
	sketch, err := InspectUnknown(t.Context(), path, fixed)
	require.NoError(t, err)
	got := drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
	assert.Equal(t, []string{"Zoë/Köln/1", "Ann/Ashby/2"}, got.rows)
}

func TestAGridsTableStart(t *testing.T) {
	for text, want := range map[string]int{
		"id,town\n1,Ash,,check\n2,Bray\n3,Cole":                 0,
		"Orders,3\nSum,33\n\nno,item,n\n1,a,2\n2,b,3":           3,
		"town,county\nAsh,Kent\nEton,Berks,a,b\nBray,Berks,a,b": 0,
	} {
		var rows [][]string
		for line := range strings.SplitSeq(text, "\n") {
			rows = append(rows, strings.Split(line, ","))
		}
		start, _ := findTableStart(rows)
		assert.Equal(t, want, start, text)
	}
}
