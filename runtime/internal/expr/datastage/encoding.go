package datastage

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	digestRule   = "The bytes are those of UTF-8, and the digits are in lower case."
	checksumRule = "The checksum is the usual CRC-32 (IEEE) of the UTF-8 bytes, unsigned. " +
		"IBM does not name its polynomial."
)

var encodingFunctions = []*expr.Function{
	{
		Name:       "StringToBase64",
		Summary:    "Encodes the UTF-8 bytes of text in Base64.",
		Signatures: expr.Takes(builtText.orError(encodeBase64), expr.Text("text")),
		Examples:   examples(`StringToBase64("São")`, "U8Ojbw=="),
	},
	{
		Name:    "Base64ToString",
		Summary: "Decodes Base64. It is a row error unless the result is UTF-8 text.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return expr.AppendDecoded(in.buffer(), in.text(0), "Base64", base64.StdEncoding.AppendDecode)
		}), expr.Text("text")),
		Examples: examples(`Base64ToString("U8Ojbw==")`, "São"),
	},
	{
		Name: "UrlEncode",
		Summary: "Encodes text for a URL. Each byte becomes % and two hexadecimal digits, " +
			"except for letters, digits and - . _ ~.",
		Signatures:  expr.Takes(builtText.orError(encodeURL), expr.Text("text")),
		Examples:    examples(`UrlEncode("a=1 ã")`, "a%3D1%20%C3%A3"),
		Unconfirmed: "The characters that are kept are the unreserved ones of RFC 3986.",
	},
	{
		Name:    "UrlDecode",
		Summary: "Turns each % and two hexadecimal digits back into its byte.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return expr.AppendDecoded(in.buffer(), in.text(0), "URL-encoded", func(dst, text []byte) ([]byte, error) {
				plain, err := url.PathUnescape(string(text))
				return append(dst, plain...), err
			})
		}), expr.Text("text")),
		Examples:    examples(`UrlDecode("a%3D1%20%C3%A3")`, "a=1 ã"),
		Unconfirmed: "A + stays as it is.",
	},
	{
		Name: "Dtx",
		Summary: "Converts a whole number to hexadecimal, padded with leading zeros to width digits. " +
			"The number must not be negative.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return appendInBase(in, in.whole(0), 16, in.wholeOr(1, 0))
		}), expr.Whole("number"), expr.Whole("width").Optional()),
		Examples: examples(`Dtx(255)`, "FF", `Dtx(26, 4)`, "001A"),
	},
	{
		Name:    "Xtd",
		Summary: "Reads hexadecimal digits as a whole number.",
		Signatures: expr.Takes(
			aBigint.orError(func(in inputs) (int64, error) { return readInBase(in.text(0), 16) }),
			expr.Text("digits"),
		),
		Examples: examples(`Xtd("ff")`, "255"),
	},
	{
		Name: "Conversion",
		Summary: `Converts to (mode "O") or from (mode "I") hexadecimal or binary digits. ` +
			`The codes "MX" and "MB" convert a whole number, and "MX0C" and "MB0C" the bytes of text.`,
		Signatures: expr.Takes(conversion, expr.Text("text"), expr.Text("code"), expr.Text("mode")),
		Examples:   examples(`Conversion("101", "MB", "I")`, "5", `Conversion("Az", "MX0C", "O")`, "417A"),
	},
	{
		Name:        "MD5",
		Summary:     "Returns the MD5 digest of text as 32 hexadecimal digits.",
		Signatures:  digest,
		Examples:    examples(`MD5("abc")`, "900150983cd24fb0d6963f7d28e17f72"),
		Unconfirmed: digestRule,
	},
	{
		Name:        "StringToMD5",
		Summary:     "Does the same as MD5.",
		Signatures:  digest,
		Examples:    examples(`StringToMD5("")`, "d41d8cd98f00b204e9800998ecf8427e"),
		Unconfirmed: digestRule,
	},
	{
		Name:        "CRC32",
		Summary:     "Returns a 32-bit checksum of text.",
		Signatures:  checksum,
		Examples:    examples(`CRC32("123456789")`, "3421780262"),
		Unconfirmed: checksumRule,
	},
	{
		Name:        "ChecksumCRC32",
		Summary:     "Does the same as CRC32.",
		Signatures:  checksum,
		Examples:    examples(`ChecksumCRC32("abc")`, "891568578"),
		Unconfirmed: checksumRule,
	},
}

var (
	digest   = expr.Takes(expr.MD5, expr.Text("text"))
	checksum = expr.Takes(expr.CRC32, expr.Text("text"))
)

func encodeBase64(in inputs) ([]byte, error) {
	if err := in.checkRoom(in.buffer(), 1, base64.StdEncoding.EncodedLen(len(in.text(0)))); err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode(in.buffer(), in.text(0)), nil
}

const upperDigits = "0123456789ABCDEF"

func encodeURL(in inputs) ([]byte, error) {
	dst := in.buffer()
	for _, c := range in.text(0) {
		if isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '-' || c == '.' || c == '_' || c == '~' {
			dst = append(dst, c)
		} else {
			dst = append(dst, '%', upperDigits[c>>4], upperDigits[c&0xF])
		}
		if err := in.checkRoom(dst, 0, 0); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// appendInBase builds the digits of n, with zeros before them to make up a width.
func appendInBase(in inputs, n int64, base int, width int64) ([]byte, error) {
	if n < 0 {
		return nil, errNegativeBits(n)
	}
	var room [64]byte
	digits := appendDigits(room[:0], n, base, 1)
	dst, err := in.repeat(in.buffer(), []byte("0"), max(width, 0)-int64(len(digits)))
	if err != nil {
		return nil, err
	}
	return in.join(dst, digits)
}

func appendDigits(dst []byte, n int64, base, width int) []byte {
	if rest := n / int64(base); rest > 0 || width > 1 {
		dst = appendDigits(dst, rest, base, width-1)
	}
	return append(dst, upperDigits[n%int64(base)])
}

func readInBase(text []byte, base int) (int64, error) {
	n, err := strconv.ParseUint(string(bytes.TrimSpace(text)), base, 63)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number in base %d that fits in bigint", value.Quote(text), base)
	}
	return int64(n), nil
}

// radix is a code of Conversion. It converts a number unless it has a count of digits for each byte.
type radix struct{ base, digitsPerByte int }

var (
	conversionCode = oneOf(1, "a code of Conversion", []choice[radix]{
		{"MX", radix{16, 0}},
		{"MB", radix{2, 0}},
		{"MX0C", radix{16, 2}},
		{"MB0C", radix{2, 8}},
	})
	conversionMode = oneOf(2, "a mode of Conversion",
		[]choice[func(radix, inputs) ([]byte, error)]{{"I", radix.read}, {"O", radix.write}})
)

func conversion(call *expr.Call) (*expr.Node, error) {
	readMode, err := conversionMode.Reader(call)
	if err != nil {
		return nil, err
	}
	return configured(builtText, conversionCode, func(in inputs, code radix) ([]byte, error) {
		convert, err := readMode(in.args, in.row)
		if err != nil {
			return nil, err
		}
		return convert(code, in)
	})(call)
}

func (r radix) write(in inputs) ([]byte, error) {
	if r.digitsPerByte == 0 {
		n, err := readInBase(in.text(0), 10)
		return appendDigits(in.buffer(), n, r.base, 1), err
	}
	dst := in.buffer()
	if err := in.checkRoom(dst, int64(len(in.text(0))), r.digitsPerByte); err != nil {
		return nil, err
	}
	for _, c := range in.text(0) {
		dst = appendDigits(dst, int64(c), r.base, r.digitsPerByte)
	}
	return dst, nil
}

func (r radix) read(in inputs) ([]byte, error) {
	if r.digitsPerByte == 0 {
		n, err := readInBase(in.text(0), r.base)
		return strconv.AppendInt(in.buffer(), n, 10), err
	}
	decode := func(dst, text []byte) ([]byte, error) {
		for len(text) > 0 {
			// A short group can only be the first, as if it had lost its leading zeros.
			size := (len(text)-1)%r.digitsPerByte + 1
			c, err := readInBase(text[:size], r.base)
			if err != nil {
				return nil, err
			}
			dst, text = append(dst, byte(c)), text[size:]
		}
		return dst, nil
	}
	return expr.AppendDecoded(in.buffer(), in.text(0), "bytes in base "+strconv.Itoa(r.base), decode)
}
