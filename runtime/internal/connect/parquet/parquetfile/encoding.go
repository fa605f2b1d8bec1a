package parquetfile

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/parquet-go/format"
)

// decoder returns a page's next value that is not NULL.
type decoder func() ([]byte, error)

func unsupported(encoding format.Encoding) error {
	return fmt.Errorf("the encoding %s cannot be read for this column: write the file with the default encodings",
		encoding)
}

// width returns the size of each value, or 0 if that varies.
func (c Leaf) width() int {
	switch c.Element.Type.V {
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	case format.FixedLenByteArray:
		return max(1, int(c.Element.TypeLength.V))
	}
	return 0
}

func newDecoder(c Leaf, encoding format.Encoding, data []byte, words *dictionary) (decoder, error) {
	switch physical := c.Element.Type.V; {
	case encoding == format.Plain && physical == format.Boolean:
		return littleEndian((&hybrid{packed: data, packedLeft: 8 * uint64(len(data)), width: 1}).next, 1), nil
	case encoding == format.RLE && physical == format.Boolean:
		runs, _, err := cutSized(data)
		return littleEndian((&hybrid{data: runs, width: 1}).next, 1), err
	case physical == format.Boolean:
	case encoding == format.Plain:
		return plain(data, c.width()), nil
	case encoding == format.RLEDictionary,
		encoding == format.PlainDictionary: //nolint:staticcheck // Files still have it.
		return words.decoder(data)
	case encoding == format.DeltaBinaryPacked && (physical == format.Int32 || physical == format.Int64):
		return littleEndian(newDeltas(data).next, c.width()), nil
	case encoding == format.DeltaLengthByteArray && physical == format.ByteArray:
		return lengthsFirst(data)
	case encoding == format.DeltaByteArray && (physical == format.ByteArray || physical == format.FixedLenByteArray):
		return prefixed(data)
	case encoding == format.ByteStreamSplit && c.width() > 0 && c.width() <= len(data):
		return interleaved(data, c.width()), nil
	}
	return nil, unsupported(encoding)
}

func plain(data []byte, width int) decoder {
	return func() (raw []byte, err error) {
		if width == 0 {
			raw, data, err = cutSized(data)
		} else {
			raw, data, err = cut(data, int64(width))
		}
		return raw, err
	}
}

func littleEndian(next func() (uint64, error), width int) decoder {
	raw := make([]byte, 8)
	return func() ([]byte, error) {
		number, err := next()
		binary.LittleEndian.PutUint64(raw, number)
		return raw[:width], err
	}
}

// interleaved reads all the values' first bytes, followed by all their second ones, and so on.
func interleaved(data []byte, width int) decoder {
	raw, count, at := make([]byte, width), len(data)/width, 0
	return func() ([]byte, error) {
		if at == count {
			return nil, errShort
		}
		for i := range raw {
			raw[i] = data[i*count+at]
		}
		at++
		return raw, nil
	}
}

// lengthsFirst reads all the values' lengths, followed by all their bytes.
func lengthsFirst(data []byte) (decoder, error) {
	lengths := newDeltas(data)
	data, err := lengths.after()
	return func() (raw []byte, err error) {
		length, err := lengths.next()
		if err == nil {
			raw, data, err = cut(data, int64(int32(length)))
		}
		return raw, err
	}, err
}

// prefixed reads how much each value shares with the one before, followed by the rest of each.
func prefixed(data []byte) (decoder, error) {
	shares := newDeltas(data)
	data, err := shares.after()
	if err != nil {
		return nil, err
	}
	suffixes, err := lengthsFirst(data)
	var raw []byte
	return func() ([]byte, error) {
		shared, err := shares.next()
		if err != nil || uint64(uint32(shared)) > uint64(len(raw)) {
			return nil, errShort
		}
		suffix, err := suffixes()
		raw = append(raw[:uint32(shared)], suffix...)
		return raw, err
	}, err
}

// dictionary holds the values that pages refer to by number.
type dictionary struct {
	data         []byte
	width, count int
	// starts locates each value, if they vary in size.
	starts []uint32
}

func newDictionary(c Leaf, data []byte, count int) (*dictionary, error) {
	d := &dictionary{data: data, width: c.width(), count: count}
	if count < 0 || d.width > 0 && count > len(data)/d.width {
		return nil, errShort
	}
	for rest := data; d.width == 0 && len(d.starts) < count; {
		d.starts = append(d.starts, uint32(len(data)-len(rest)))
		var err error
		if _, rest, err = cutSized(rest); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *dictionary) decoder(data []byte) (decoder, error) {
	const widestIndex = 32
	if d == nil || len(data) == 0 || data[0] > widestIndex {
		return nil, damaged("a page does not match its dictionary")
	}
	indexes := &hybrid{data: data[1:], width: int(data[0])}
	return func() ([]byte, error) {
		at, err := indexes.next()
		switch {
		case err != nil || at >= uint64(d.count):
			return nil, errShort
		case d.width > 0:
			return d.data[int(at)*d.width:][:d.width], nil
		}
		raw, _, err := cutSized(d.data[d.starts[at]:])
		return raw, err
	}, nil
}
