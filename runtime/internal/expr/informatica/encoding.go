package informatica

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	hashedBytes = "It works on the UTF-8 bytes of text. PowerCenter's bytes depend on its code page and mode, " +
		"so the results may differ for non-ASCII text."
	encodedBytes = "There is no binary type, so it encodes the UTF-8 bytes of text, or the digest itself if its " +
		"argument is a call of SHA256."
	decodedBytes = "There is no binary type, so bytes that are not UTF-8 text are a row error."
)

var encodingFunctions = []*expr.Function{
	{
		Name:        "MD5",
		Summary:     "Returns the MD5 digest of text as 32 hexadecimal digits in lower case.",
		Signatures:  expr.Takes(expr.MD5, expr.Text("text")),
		Examples:    []expr.Example{{Expr: "MD5('abc')", Want: "900150983cd24fb0d6963f7d28e17f72"}},
		Unconfirmed: hashedBytes,
	},
	{
		Name:        "SHA256",
		Summary:     "Returns the SHA-256 digest of text as 64 hexadecimal digits in lower case.",
		Signatures:  expr.Takes(expr.Rewrite(appendSHA256), expr.Text("text")),
		Examples:    []expr.Example{{Expr: "SUBSTR(SHA256('abc'), 1, 16)", Want: "ba7816bf8f01cfea"}},
		Differs:     "PowerCenter returns the 32 bytes as a binary value.",
		Unconfirmed: hashedBytes,
	},
	{
		Name:       "CRC32",
		Summary:    "Returns the CRC-32 checksum of text, from 0 to 4294967295.",
		Signatures: expr.Takes(expr.CRC32, expr.Text("text")),
		Examples:   []expr.Example{{Expr: "CRC32('123456789')", Want: "3421780262"}},
		Unconfirmed: "It is the unsigned checksum that zip uses, computed from the UTF-8 bytes. " +
			"PowerCenter's result depends on its system and mode.",
	},
	{
		Name:       "ENC_BASE64",
		Summary:    "Encodes text in Base64, on one line.",
		Signatures: encoder(base64.StdEncoding.EncodedLen, base64.StdEncoding.AppendEncode),
		Examples:   []expr.Example{{Expr: "ENC_BASE64('São')", Want: "U8Ojbw=="}},
		Differs:    encodedBytes,
	},
	{
		Name:       "DEC_BASE64",
		Summary:    "Decodes Base64 to text, skipping line breaks.",
		Signatures: decoder("Base64", base64.StdEncoding.AppendDecode),
		Examples:   []expr.Example{{Expr: "DEC_BASE64('U8Ojbw==')", Want: "São"}},
		Differs:    decodedBytes,
	},
	{
		Name:    "ENC_HEX",
		Summary: "Encodes text as two hexadecimal digits for each byte.",
		Signatures: encoder(hex.EncodedLen, func(dst, text []byte) []byte {
			return upperFrom(hex.AppendEncode(dst, text), len(dst))
		}),
		Examples:    []expr.Example{{Expr: "ENC_HEX('São')", Want: "53C3A36F"}},
		Differs:     encodedBytes,
		Unconfirmed: lettersInUpperCase,
	},
	{
		Name:       "DEC_HEX",
		Summary:    "Decodes pairs of hexadecimal digits, in either case, to text.",
		Signatures: decoder("hexadecimal", hex.AppendDecode),
		Examples:   []expr.Example{{Expr: "DEC_HEX('53c3a36f')", Want: "São"}},
		Differs:    decodedBytes,
	},
	{
		Name:       "CONVERT_BASE",
		Summary:    "Converts a 64-bit whole number from one base to another. Each base is from 2 to 36.",
		Signatures: expr.Takes(convertBase, expr.Text("digits"), expr.Whole("from"), expr.Whole("to")),
		Examples: []expr.Example{
			{Expr: "CONVERT_BASE('255', 10, 16)", Want: "FF"},
			{Expr: "CONVERT_BASE('101', 2, 10)", Want: "5"},
		},
		Unconfirmed: lettersInUpperCase,
	},
}

const lettersInUpperCase = "The digits beyond 9 are written in upper case."

func appendSHA256(dst, text []byte) []byte {
	sum := sha256.Sum256(text)
	return hex.AppendEncode(dst, sum[:])
}

func encoder(encodedSize func(int) int, encode func(dst, text []byte) []byte) []expr.Signature {
	return expr.Takes(func(call *expr.Call) (*expr.Node, error) {
		// PowerCenter's SHA256 is binary, so mappings encode it to get text. Ours is text already.
		inner, isCall := call.WithoutParentheses(0).(*syntax.Call)
		ofDigest := isCall && strings.EqualFold(inner.Function.Text, "SHA256")
		sum := make([]byte, 0, sha256.Size)
		return call.Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
			text := args[0].Text(row)
			if ofDigest {
				text, _ = hex.AppendDecode(sum, text)
			}
			if encodedSize(len(text)) > expr.MaxTextBytes {
				return expr.ErrTextTooLong
			}
			out.EndText(row, encode(out.BeginText(), text))
			return nil
		}), nil
	}, expr.Text("text"))
}

func decoder(form string, decode func(dst, encoded []byte) ([]byte, error)) []expr.Signature {
	return expr.Takes(expr.Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
		text, err := expr.AppendDecoded(out.BeginText(), args[0].Text(row), form, decode)
		if err == nil {
			out.EndText(row, text)
		}
		return err
	}), expr.Text("encoded"))
}

var (
	sourceBase = bounded{index: 1, name: "base", least: 2, most: 36}
	targetBase = bounded{index: 2, name: "base", least: 2, most: 36}
)

func convertBase(call *expr.Call) (*expr.Node, error) {
	if err := cmp.Or(sourceBase.checkConstant(call), targetBase.checkConstant(call)); err != nil {
		return nil, err
	}
	return call.Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
		from, fromErr := sourceBase.read(args, row)
		to, toErr := targetBase.read(args, row)
		if err := cmp.Or(fromErr, toErr); err != nil {
			return err
		}
		digits := bytes.TrimSpace(args[0].Text(row))
		number, err := strconv.ParseInt(string(digits), from, 64)
		switch {
		case errors.Is(err, strconv.ErrRange):
			return fmt.Errorf("%s in base %d does not fit in bigint", value.Quote(digits), from)
		case err != nil:
			return fmt.Errorf("%s is not a whole number in base %d", value.Quote(digits), from)
		}
		before := out.BeginText()
		out.EndText(row, upperFrom(strconv.AppendInt(before, number, to), len(before)))
		return nil
	}), nil
}

// upperFrom puts the digits from an offset on in upper case, in place.
func upperFrom(digits []byte, offset int) []byte {
	for i := offset; i < len(digits); i++ {
		if digits[i] >= 'a' {
			digits[i] -= 'a' - 'A'
		}
	}
	return digits
}
