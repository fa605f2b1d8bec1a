package informatica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/value"
)

func TestPaddingAndTrimming(t *testing.T) {
	assertValues(t, cases{
		"LPAD(S, 12, 'é.')":                  "é.éSão Paulo",
		"RPAD(S, 2)":                         "Sã",
		"RPAD('', 7, 'ab')":                  "abababa",
		"LPAD(D, 6, 0)":                      "002.50",
		"LPAD(S, 0)":                         "",
		"LPAD(S, -BIG)":                      "NULL",
		"RPAD(S, BIG, '')":                   "São Paulo",
		"LPAD(S, 20, NOTEXT)":                "NULL",
		"LTRIM(S, 'ãS')":                     "o Paulo",
		"RTRIM(S, S)":                        "",
		"LTRIM(S, '')":                       "São Paulo",
		"LTRIM(' ' || CHR(12288) || CHR(9))": "\t",
	})
}

func TestCharacters(t *testing.T) {
	assertValues(t, cases{
		"INITCAP('élan o_NEIL')": "Élan O_Neil", "ASCII('')": "0", "CHR(128512)": "😀", "CONCAT(NOTEXT, NULL)": "NULL",
		"IS_SPACES(CHR(9) || CHR(10))": "1", "IS_SPACES(' a')": "0", "IS_SPACES(NOTEXT)": "NULL",
	})
	assertRowErrors(t, cases{
		"CHR(-1)":         "-1 is not the code point of a Unicode character",
		"CHR(55296)":      "55296 is not the code point of a Unicode character",
		"CHR(4294967361)": "4294967361 is not the code point of a Unicode character",
	})
}

func TestReplacing(t *testing.T) {
	assertValues(t, cases{
		"REPLACECHR(0, S, 'ÃP', 'éx')":            "Séo éaulo",
		"REPLACECHR(NULL, S, 's', '')":            "ão Paulo",
		"REPLACECHR(1, S, NOTEXT, 'x')":           "São Paulo",
		"REPLACECHR(1, NOTEXT, 'a', 'b')":         "NULL",
		"REPLACECHR(1, S, S, NULL)":               "",
		"REPLACESTR(0, S, 'SÃO', 'St')":           "St Paulo",
		"REPLACESTR(1, 'aaa', 'aa', 'b')":         "ba",
		"REPLACESTR(1, S, '', NULL, 'o', NULL)":   "Sã Paul",
		"REPLACESTR(1, 'abbcc', 'ab', 'bc', 'b')": "bbc",
		"REPLACESTR(1, 'abc', 'bc', 'ab', '*')":   "*c",
		"REPLACESTR(1, 'abc', 'a', 'ab', '*')":    "*bc",
		"REPLACESTR(0, 'ıȺ-X', 'x', 'y')":         "ıȺ-y",
		"REPLACESTR(1, NOTEXT, 'a', 'b')":         "NULL",
		"REPLACESTR(1, '', 'a', 'b')":             "",
	})
}

func TestPatterns(t *testing.T) {
	assertValues(t, cases{
		"REG_MATCH('ab', 'a|ab')":                "1",
		"REG_MATCH('a' || CHR(10), 'a')":         "0",
		"REG_MATCH(S, S)":                        "1",
		"REG_MATCH('aa', '([[:alpha:]])\\1')":    "1",
		"REG_EXTRACT(S, '(?<=ã)(.) ')":           "o",
		"REG_EXTRACT(S, 'P.')":                   "Pa",
		"REG_EXTRACT(S, '(x)?S')":                "NULL",
		"REG_EXTRACT(S, '(x*)S')":                "",
		"REG_EXTRACT(S, '(?<first>S)(.)', 2, 1)": "ã",
		"REG_EXTRACT(S, 'x(.)')":                 "NULL",
		"REG_REPLACE(S, 'o', '[$0]', 1)":         "Sã[o] Paulo",
		"REG_REPLACE(S, 'o', '', -1)":            "Sã Paul",
		"REG_REPLACE('ab', '', '-')":             "-a-b-",
		"REG_REPLACE('a', '(a)', '$1$2$')":       "a$2$",
	})
	assertRowErrors(t, cases{
		"REG_MATCH(S, S || '(')":   `"São Paulo(" is not a regular expression: missing closing )`,
		"REG_EXTRACT(S, '(a)', N)": "has no group 7",
	})
}

func TestLimitsStopTheRun(t *testing.T) {
	const tooLong, many = "limit of 16 MiB", "RPAD(S, 5000, 'a')"
	for text, want := range (cases{
		"LPAD(S, BIG)": tooLong, "RPAD(S, 9000000, 'é')": tooLong, "ENC_HEX(RPAD(S, 9000000))": tooLong,
		"REPLACESTR(1, " + many + ", 'a', " + many + ")": tooLong,
		"REG_REPLACE(" + many + ", 'a', " + many + ")":   tooLong,
	}) {
		faults := compile(t, text).Assign(value.NewColumn(model.String, 3), exprtest.Frame(t), value.Selection{1})
		require.Len(t, faults, 1, text)
		var abort *expr.Abort
		assert.ErrorAs(t, faults[0].Err, &abort, text)
		assert.ErrorContains(t, faults[0].Err, want, text)
	}
}

func TestSounds(t *testing.T) {
	assertValues(t, cases{
		"SOUNDEX('Ashcraft')":      "A261",
		"SOUNDEX('Tymczak')":       "T522",
		"SOUNDEX('Pfister')":       "P236",
		"SOUNDEX('é1')":            "NULL",
		"METAPHONE('')":            "NULL",
		"METAPHONE('*1')":          "NULL",
		"METAPHONE('1 Apple')":     "APL",
		"METAPHONE('Maximum', -1)": "MKSMM",
	})
	for word, want := range (cases{
		"Lamb":    "LM",
		"Tough":   "TF",
		"Dough":   "T",
		"Hugh":    "HF",
		"Bigger":  "BKR",
		"Edge":    "EJ",
		"Science": "SNS",
		"Accent":  "AKSNT",
		"John":    "JN",
		"Back":    "BK",
		"Queen":   "KN",
		"Cash":    "KX",
		"Asia":    "AX",
		"Patio":   "PX",
		"Thor":    "0R",
		"Match":   "MX",
		"Wavy":    "WF",
		"Yaz":     "YS",
	}) {
		assertValues(t, cases{"METAPHONE('" + word + "')": want})
	}
}

func TestEncodings(t *testing.T) {
	assertValues(t, cases{
		"DEC_BASE64(ENC_BASE64(S))":             "São Paulo",
		"DEC_HEX(ENC_HEX(S))":                   "São Paulo",
		"MD5('')":                               "d41d8cd98f00b204e9800998ecf8427e",
		"ENC_HEX(SHA256(S)) = UPPER(SHA256(S))": "1",
		"ENC_BASE64(SHA256(''))":                "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=",
		"CONVERT_BASE('zz', 36, 10)":            "1295",
		"CONVERT_BASE(-N, 10, 2)":               "-111",
		"UUID_UNPARSE(UUID4()) = UUID4()":       "0",
	})
	assertRowErrors(t, cases{
		"DEC_BASE64(S)":               `"São Paulo" is not Base64`,
		"DEC_HEX('ff')":               "not UTF-8 text",
		"UUID_UNPARSE(S)":             "is not a UUID",
		"CONVERT_BASE(DIGITS, 2, 10)": `"12" is not a whole number in base 2`,
		"CONVERT_BASE(BIG, 16, 2)":    "does not fit in bigint",
		"CONVERT_BASE(1, ZERO, 2)":    "between 2 and 36, but is 0",
	})
}
