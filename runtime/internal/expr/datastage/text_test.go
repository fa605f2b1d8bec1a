package datastage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestText(t *testing.T) {
	gives(t, cases{
		"Left(S, 0)":                   "",
		"Left(S, -1)":                  "",
		"Left(S, BIG)":                 "São Paulo",
		"Right(S, -BIG)":               "",
		"Right(S, 7)":                  "o Paulo",
		"Left(NOTEXT, 1)":              "NULL",
		"Substrings(S, -1, 2)":         "Sã",
		`Substrings("racecar", 4, 6)`:  "car",
		`Substrings1("racecar", 5, 7)`: "car",
		"Str(S, -1)":                   "",
		`Str("", BIG)`:                 "",
		`Str("abc", 5)`:                "abcabcabcabcabc",
		"Space(-BIG)":                  "",
		`PadString(S, "é!", 2)`:        "São Pauloé!é!",
		`DQuoteEscape('a "" b')`:       `a \"\" b`,
		`Soundex("12")`:                "",
		"Reverse(DAY)":                 "92-20-4202",
	})
}

func TestFields(t *testing.T) {
	gives(t, cases{
		`Field(S, "ã", 2)`:        "o Paulo",
		`Field(S, " ", BIG, BIG)`: "",
		`Field(S, " ", 1, BIG)`:   "São Paulo",
		`Field(S, "", 2)`:         "São Paulo",
		`DCount("a, b, c", ", ")`: "3",

		`FieldStore("1#2#3#4#5", "#", 1, 4, "A#B#C#D")`: "A#B#C#D#5",
		`FieldStore("1#2#3", "#", 2, 1, "A#B")`:         "1#A#3",
		`FieldStore("1#2#3#4", "#", 2, -2, "A")`:        "1#A#4",
		`FieldStore("1#2", "#", 5, 1, "A")`:             "1#2###A",
		`FieldStore("1#2", "#", 1, 0, "A")`:             "A#1#2",
		`FieldStore("1#2", "#", 0, -BIG - 1, "A")`:      "A",
		`FieldStore("", "#", 1, 2, "A")`:                "A#",
	})
}

func TestSearching(t *testing.T) {
	gives(t, cases{
		`Index(S, "o", 2)`:                            "9",
		`Index(S, "o", 3)`:                            "0",
		`Index(S, "o", 0)`:                            "0",
		`Index(S, "o", BIG)`:                          "0",
		`Index(S, "", 1)`:                             "1",
		`Index("aaaa", "aa", 3)`:                      "3",
		`IndexOfSubstring(S, "x", 1)`:                 "-1",
		`Count(S, "")`:                                "9",
		`StartsWith("cat", "caterpillar")`:            "0",
		`Count(Str("a", 2000000), Str("a", 1000000))`: "1000001",
	})
}

func TestOverlappingCountAgreesWithTheSlowWay(t *testing.T) {
	const text = "aabaabaaabaabaabababababaaaaab"
	for _, sought := range []string{"aa", "aba", "aabaa", "abab", "aabaab", "aaa"} {
		want := 0
		for i := range text {
			if strings.HasPrefix(text[i:], sought) {
				want++
			}
		}
		assert.Equal(t, fmt.Sprint(want), evaluate(t, fmt.Sprintf("Count(%q, %q)", text, sought)), sought)
	}
}

func TestReplacing(t *testing.T) {
	gives(t, cases{
		`Change(S, "o", "", 0, 2)`:                     "São Paul",
		`Change(S, "o", "0", BIG, -BIG)`:               "Sã0 Paul0",
		`Change(S, "o", "0", 1, BIG)`:                  "São Paulo",
		`Len(Change(Str("a", 9000000), "a", "bb", 2))`: "9000002",
		`Change("aaa", "aa", "b")`:                     "ba",
		`SubstituteString("1a1b1", "1", "-", 0, 1, 1)`: "-a-b-",
		`SubstituteString("1a1b1", "1", "-", 1, 0, 1)`: "-a1b1",
		`SubstituteString("1a1b1", "1", "-", 2, 1, 1)`: "1a-b1",
		`SubstituteString("1a1b1", "1", "-", 4, 1, 1)`: "1a1b1",
		`Convert("oão", "0é", S)`:                      "Sé0 Paul0",
		`Convert(S, DIGITS, "So-ã")`:                   "1-2",
		`Convert("", "x", S)`:                          "São Paulo",
	})
}

func TestTrimming(t *testing.T) {
	for option, want := range (cases{
		"A": "a  b",
		"B": "a..  b",
		"L": "a..  b..",
		"T": "..a..  b",
		"r": "a.  b",
		"D": "..a.. b..",
	}) {
		gives(t, cases{`Trim("..a..  b..", ".", "` + option + `")`: want})
	}
	gives(t, cases{
		`Trim(" a ", ".", "F")`:          "a ",
		`Trim(" a ", "", "E")`:           " a",
		`Trim(" a ", "")`:                " a ",
		`Trim("ããaã", "ãa")`:             "a",
		"Trim('\ta \t b')":               "a b",
		"Trim('\ta ', ' ', 'B')":         "\ta",
		"CompactWhiteSpace('  a\t\tb ')": " a b ",
		"StripWhiteSpace('a\u00a0\nb')":  "ab",
	})
}

func TestComparing(t *testing.T) {
	gives(t, cases{
		`Compare("AC99", "AB100", "R")`: "1",
		`Compare("a007x", "a7y", "R")`:  "-1",
		`Compare("a0", "a", "r")`:       "1",
		`Compare("9", "a", "R")`:        "-1",
		`CompareNum("a", "b", 0)`:       "0",
		`CompareNum("ãa", "ãb", 2)`:     "-1",
		`EQ(DAY, "2024-02-29")`:         "1",
		"LE(N, NONUMBER)":               "NULL",
	})
}

func TestPatterns(t *testing.T) {
	gives(t, cases{
		`RegexMatch("He!!0 w@rld", "[A-Za-z0-9@! ]+")`:    "1",
		`RegexMatch("ab", "a|ab")`:                        "1",
		`RegexMatch("ab", "a|b")`:                         "0",
		`RegexSearch("TEST PATTERN", "P.T+E")`:            "5",
		`RegexSearch(S, "P")`:                             "4",
		`RegexSearch(S, "x")`:                             "-1",
		`RegexReplace("A PATTERN PATTERN", "P.T+E", "X")`: "A XRN XRN",
		`RegexReplace(S, "(x)?o", "<$&$1$7$$$x>$")`:       "Sã<o$$x>$ Paul<o$$x>$",
		`MatchField("XYZ123AB", "3X3N", 1)`:               "",
		`MatchField("XYZ123AB", "3X3N0X", 1)`:             "XYZ",
		`MatchField("XYZ123AB", "1-3A0N...", 3)`:          "AB",
		`MatchField("AB-12", "02A'-'01-03N", 3)`:          "12",
		`MatchField(S, "...", BIG)`:                       "",
		`RegexReplace(Str("a", 20000), "a", "")`:          "",
	})
	fails(t, cases{`RegexMatch(Str("a", 9000000), "a{100}")`: "too long"})
}

func TestCharactersAndEncodings(t *testing.T) {
	gives(t, cases{
		"Char(200)":                          "",
		`Seq("")`:                            "0",
		"SeqAt(S, 2)":                        "111",
		"SeqAt(S, -1)":                       "0",
		"UniSeq(UniChar(128512))":            "128512",
		"Dtx(0)":                             "0",
		"Dtx(BIG, -BIG - 1)":                 "7FFFFFFFFFFFFFFF",
		`UrlDecode("a+b,%20")`:               "a+b, ",
		"UrlDecode(UrlEncode(S))":            "São Paulo",
		`Conversion("255", "MX", "O")`:       "FF",
		`Conversion("A", "MB0C", "O")`:       "01000001",
		`Conversion("434445", "MX0C", "I")`:  "CDE",
		`Conversion("1000001", "MB0C", "I")`: "A",
	})
	fails(t, cases{
		"Char(256)":               "256 is not a code",
		"UniChar(55296)":          "55296 is not the code point",
		"UniChar(4294967361)":     "4294967361 is not the code point",
		"Base64ToString(S)":       `"São Paulo" is not Base64`,
		`Base64ToString("/w==")`:  "not UTF-8",
		`UrlDecode("%zz")`:        "not URL-encoded",
		`Xtd("8000000000000000")`: "fits in bigint",
		"Dtx(-1)":                 "-1 is negative",
	})
}

func TestBuiltTextIsBounded(t *testing.T) {
	const large = `Str("a", 9000000)`
	for _, text := range []string{
		"Str(S, BIG)",
		"Space(BIG)",
		`PadString(S, "x", BIG)`,
		"Dtx(1, BIG)",
		"NumToStrFixed(D, BIG)",
		`FieldStore(S, ",", BIG, 1, "x")`,
		`FieldStore(S, ",", 1, BIG, "x")`,
		`Change(Space(5000), " ", Space(5000))`,
		`RegexReplace(Space(5000), " ", Space(5000))`,
		`Convert("a", "日", ` + large + `)`,
		`Conversion(` + large + `, "MX0C", "O")`,
		`StringNumConcatenate(` + large + `, ` + large + `, BIG)`,
	} {
		assert.Contains(t, evaluate(t, text), "would be longer than the limit", text)
	}
}
