package textfile

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// nationalPages are the EBCDIC code pages that have the characters of page 37 in other places. Where that page has
// a character of usual, the national one has that of own. The euro page is the same with € in place of ¤.
var nationalPages = []struct {
	number, euroNumber int
	usual, own         string
}{
	{500, 1148, `¢|!¬^[]`, `[!]^¢¬|`},
	{273, 1141, `ä¢|ß!¬Ä¦@~^§[]{ö}ü\ÖÜ`, `{Ä!~Ü^[ö§ß¢@¬|ä¦ü}Ö\]`},
	{277, 1142, `å¢|!$¬Å¦ø#@ØæÆ¤~^[]{}ü`, `}#!¤Å^$ø¦ÆØ@{[]ü¢¬|æå~`},
	{280, 1144, "àç¢|éèì!¬¦`#@°~^£§[]{ò}ù\\", "{\\°!]}~é^òù£§[ì¢#@¬|à¦è`ç"},
	{284, 1145, `ñ¢!Ñ¦#~^[]¨`, `¦[]#ñÑ¨¢^!~`},
	{297, 1147, "àç¢|éè!¬¦`#@°µ~^£§[]¨{}ù\\", "@\\°!{}§^ùµ£à[`¨¢#]¬|~éè¦ç"},
}

// nationalPage returns the EBCDIC code page with that number, or nil if it is none of the [nationalPages].
func nationalPage(number int) encoding.Encoding {
	for _, page := range nationalPages {
		switch number {
		case page.number:
			return newReordered(charmap.CodePage037, page.usual, page.own)
		case page.euroNumber:
			withEuro := strings.NewReplacer("¤", "€").Replace
			return newReordered(charmap.CodePage1140, withEuro(page.usual), withEuro(page.own))
		}
	}
	return nil
}

// reordered is a code page that has the characters of another at other bytes.
type reordered struct {
	base             *charmap.Charmap
	toBase, fromBase byteTable
}

func newReordered(base *charmap.Charmap, usual, own string) *reordered {
	page := &reordered{base: base}
	for i := range page.toBase.bytes {
		page.toBase.bytes[i], page.fromBase.bytes[i] = byte(i), byte(i)
	}
	ownRunes := []rune(own)
	for i, r := range []rune(usual) {
		place, _ := base.EncodeRune(r)
		inBase, _ := base.EncodeRune(ownRunes[i])
		page.toBase.bytes[place], page.fromBase.bytes[inBase] = inBase, place
	}
	return page
}

func (p *reordered) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: transform.Chain(&p.toBase, p.base.NewDecoder())}
}

func (p *reordered) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: transform.Chain(p.base.NewEncoder(), &p.fromBase)}
}

// byteTable is a transformer that replaces each byte.
type byteTable struct {
	transform.NopResetter
	bytes [256]byte
}

func (t *byteTable) Transform(dst, src []byte, _ bool) (nDst, nSrc int, err error) {
	count := min(len(dst), len(src))
	for i, c := range src[:count] {
		dst[i] = t.bytes[c]
	}
	if count < len(src) {
		err = transform.ErrShortDst
	}
	return count, count, err
}
