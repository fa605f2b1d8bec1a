package textfile

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// otherNames has the registered names of encodings that programs call otherwise, by those names without their marks.
var otherNames = map[string]string{
	"ascii": "US-ASCII", "utf8sig": "UTF-8", "utf8bom": "UTF-8", "utf8mb4": "UTF-8", "cp65001": "UTF-8",
	"utf16": "UTF-16", "utf16le": "UTF-16LE", "utf16be": "UTF-16BE", "latin9": "ISO-8859-15", "macroman": "macintosh",
	"cp932": "Shift_JIS", "shiftjis": "Shift_JIS", "eucjp": "EUC-JP", "euckr": "EUC-KR", "cp949": "EUC-KR",
	"euccn": "GBK", "cp950": "Big5", "koi8r": "KOI8-R", "koi8u": "KOI8-U",
}

var (
	nameMarks    = strings.NewReplacer("-", "", "_", "", " ", "")
	codePageName = lazyregexp.New(`^(?:cp|ibm|ms|win|windows)(\d{2,5})$`)
	isoName      = lazyregexp.New(`^iso8859(\d\d?)$`)
)

// encodingNamed returns the encoding that has a registered or a common name, or nil.
func encodingNamed(name string) encoding.Encoding {
	key := nameMarks.Replace(strings.ToLower(name))
	names := []string{name, otherNames[key], key, isoName().ReplaceAllString(key, "ISO-8859-$1")}
	if page := codePageName().FindStringSubmatch(key); page != nil {
		number, _ := strconv.Atoi(page[1]) // The pattern allows only a few digits.
		if national := nationalPage(number); national != nil {
			return national
		}
		names = append(names, otherNames["cp"+page[1]],
			"windows-"+page[1], fmt.Sprintf("IBM%03d", number), fmt.Sprintf("IBM%05d", number))
	}
	// The registry comes first, since web pages mean windows-1252 by latin1.
	for _, candidate := range names {
		if found, _ := ianaindex.IANA.Encoding(candidate); found != nil {
			return found
		}
	}
	for _, candidate := range names {
		if found, _ := htmlindex.Get(candidate); found != nil && found != encoding.Replacement {
			return found
		}
	}
	return nil
}

// RegisteredName returns the name by which other programs know an encoding, or "" if it has none.
func RegisteredName(charset encoding.Encoding) string {
	name, _ := ianaindex.MIME.Name(charset)
	return name
}
