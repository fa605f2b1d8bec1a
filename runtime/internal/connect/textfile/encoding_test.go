package textfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/connect/textfile"
)

func TestCommonNamesOfEncodings(t *testing.T) {
	for _, c := range []struct{ names, raw, want string }{
		{"utf8 UTF_8 utf-8-sig cp65001", "é", "é"},
		{"cp1252 Windows1252 win-1252 MS1252", "\x80", "€"},
		{"latin1 latin-1 ISO8859-1 iso_8859_1", "\x80\xe9", "\u0080é"},
		{"Windows-31J cp932 MS932 sjis", "\x87\x40", "①"},
		{"GB2312 cp936 euc-cn", "\xd6\xd0", "中"},
		{"cp949 ks_c_5601-1987", "\xb0\xa1", "가"},
		{"cp850 IBM-850", "\x82", "é"},
		{"cp037 IBM37", "\xc1\x4a\x5a", "A¢!"},
		{"IBM500 cp500 ibm-500", "\xc1\x4a\x5a\x4f", "A[]!"},
		{"IBM01141 cp1141", "\x4a\xa1\x9f", "Äß€"},
	} {
		for name := range strings.FieldsSeq(c.names) {
			charset, err := textfile.FindEncoding(name)
			require.NoError(t, err)
			text, err := charset.NewDecoder().String(c.raw)
			require.NoError(t, err)
			assert.Equal(t, c.want, text, name)
			raw, err := charset.NewEncoder().String(text)
			require.NoError(t, err)
			assert.Equal(t, c.raw, raw, name)
		}
	}
	for _, name := range []string{"cp99", "ISO-2022-KR", "-"} {
		_, err := textfile.FindEncoding(name)
		assert.Error(t, err, name)
	}
}
