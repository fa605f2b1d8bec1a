package expr

import (
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// The code of the functions of text that both dialects have.
var (
	Length = Strict(model.Integer, func(out *value.Column, args []*value.Column, row int) error {
		out.SetInt(row, int64(utf8.RuneCount(args[0].Text(row))))
		return nil
	})
	Upper     = mapCase(unicode.ToUpper)
	Lower     = mapCase(unicode.ToLower)
	Reverse   = Rewrite(appendReversed)
	FirstCode = Strict(model.Integer, firstCode)
	Character = Strict(model.String, character)
	MD5       = Rewrite(func(dst, text []byte) []byte {
		sum := md5.Sum(text)
		return hex.AppendEncode(dst, sum[:])
	})
	CRC32 = Strict(model.Bigint, func(out *value.Column, args []*value.Column, row int) error {
		out.SetInt(row, int64(crc32.ChecksumIEEE(args[0].Text(row))))
		return nil
	})
)

// Rewrite is the code of a function from one text to another that is not much longer.
func Rewrite(appendResult func(dst, text []byte) []byte) Code {
	return Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
		return endRewritten(out, row, appendResult(out.BeginText(), args[0].Text(row)), args[0])
	})
}

// endRewritten refuses a text that has grown past the limit, as it can when letters change their case.
func endRewritten(out *value.Column, row int, buffer []byte, from *value.Column) error {
	if size := len(buffer) - out.TextBytes(); size > MaxTextBytes && size > len(from.Text(row)) {
		return ErrTextTooLong
	}
	out.EndText(row, buffer)
	return nil
}

// TextTest returns the signature of a function that tells whether something holds of a text.
func TextTest(holds func(text []byte) bool) []Signature {
	return Takes(Strict(model.Integer, func(out *value.Column, args []*value.Column, row int) error {
		out.SetBool(row, holds(args[0].Text(row)))
		return nil
	}), Text("text"))
}

func appendReversed(dst, text []byte) []byte {
	for len(text) > 0 {
		_, size := utf8.DecodeLastRune(text)
		dst, text = append(dst, text[len(text)-size:]...), text[:len(text)-size]
	}
	return dst
}

func firstCode(out *value.Column, args []*value.Column, row int) error {
	first, size := utf8.DecodeRune(args[0].Text(row))
	if size == 0 {
		first = 0
	}
	out.SetInt(row, int64(first))
	return nil
}

func character(out *value.Column, args []*value.Column, row int) error {
	code := args[0].Int(row)
	if code != int64(rune(code)) || !utf8.ValidRune(rune(code)) {
		return fmt.Errorf("%d is not the code point of a Unicode character", code)
	}
	out.EndText(row, utf8.AppendRune(out.BeginText(), rune(code)))
	return nil
}

// mapCase changes the case of each letter. Those of the European alphabets are looked up rather than searched for.
func mapCase(change func(rune) rune) Code {
	const afterCyrillic = 0x530
	changed := sync.OnceValue(func() (table *[afterCyrillic]rune) {
		table = new([afterCyrillic]rune)
		for r := range table {
			table[r] = change(rune(r))
		}
		return table
	})
	return func(call *Call) (*Node, error) {
		table := changed()
		return call.Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
			mapped := out.BeginText()
			for text := args[0].Text(row); len(text) > 0; {
				mapped = slices.Grow(mapped, len(text))
				room, at := mapped[len(mapped):][:len(text)], 0
				for ; at < len(text) && text[at] < utf8.RuneSelf; at++ {
					room[at] = byte(table[text[at]])
				}
				mapped = mapped[:len(mapped)+at]
				if at == len(text) {
					break
				}
				r, size := utf8.DecodeRune(text[at:])
				text = text[at+size:]
				if r < afterCyrillic {
					mapped = utf8.AppendRune(mapped, table[r])
				} else {
					mapped = utf8.AppendRune(mapped, change(r))
				}
			}
			return endRewritten(out, row, mapped, args[0])
		}), nil
	}
}
