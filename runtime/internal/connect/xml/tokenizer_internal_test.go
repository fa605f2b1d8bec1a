package xml

import (
	"encoding/xml"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// tokensOf describes each token with its place, up to the first error.
func tokensOf(t *tokenizer, next func() (tokenKind, error)) (tokens []string) {
	for {
		kind, err := next()
		description := ""
		switch {
		case err != nil:
			if syntax, ok := err.(*xml.SyntaxError); ok { //nolint:errorlint // The decoder wraps none.
				return append(tokens, fmt.Sprint(t.line(), syntax.Msg))
			}
			return append(tokens, err.Error())
		case kind == startToken:
			description = fmt.Sprintf("%q", t.element)
		case kind == endToken:
			description = fmt.Sprintf("%q", t.element.Name)
		case kind != otherToken:
			description = string(t.text)
		}
		tokens = append(tokens, fmt.Sprint(kind, t.offset(), t.line(), description))
	}
}

// requireTokensOfTheDecoder has the text arrive in two reads.
func requireTokensOfTheDecoder(t *testing.T, text string, cut int) (plainBytes int64) {
	t.Helper()
	cut %= len(text) + 1
	slow := newTokenizer(strings.NewReader(text))
	quick := newTokenizer(io.MultiReader(strings.NewReader(text[:cut]), strings.NewReader(text[cut:])))
	require.Equal(t, tokensOf(slow, slow.decode), tokensOf(quick, quick.next), "%q", text)
	return quick.plainBytes
}

func TestPlainTokensAreThoseOfTheDecoder(t *testing.T) {
	usual := []string{
		"<a>", "</a>", "<p:b>", "</p:b>", "<c/>", "<c\n/>", "<a\n>", "<a x='1' p:y=\"it's\r\n\">", `<a x="" y='/'/>`,
		"text", "é", " ", "\n", "\r\n", "&amp;", "<!-- c -->", `"`,
	}
	odd := strings.Split("<|>|/|=|'|:|]]>|]|&|\r|\x01|\xff|\uFFFE|\uFFFD|"+
		"<a|</a|<é>|<aé>|<a:>|<a:b:c>|<1>| x=\"|<a x = '1'>", "|")
	random, plainBytes := rand.New(rand.NewPCG(3, 4)), int64(0)
	for range 5000 {
		var text strings.Builder
		for range random.IntN(15) {
			from := usual
			if random.IntN(8) == 0 {
				from = odd
			}
			text.WriteString(from[random.IntN(len(from))])
		}
		plainBytes += requireTokensOfTheDecoder(t, text.String(), random.IntN(100))
	}
	require.Greater(t, plainBytes, int64(20_000))
}

func FuzzTokenizer(f *testing.F) {
	f.Add("<r><a x='1' p:y=\"é\"/>\r\n<p:b>1 &lt; 2</p:b></r>", uint8(9))
	f.Fuzz(func(t *testing.T, text string, cut uint8) { requireTokensOfTheDecoder(t, text, int(cut)) })
}
