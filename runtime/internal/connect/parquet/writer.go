package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// rowGroupBytes is about the size of the values in a row group, which the library holds until it is complete.
const rowGroupBytes = 32 << 20

var errNotUTF8 = errors.New("is not valid UTF-8")

func newWriter(out connect.Output) (connect.Writer, error) {
	if len(out.Fields) == 0 || len(out.Fields) > connect.MaxColumns {
		return nil, fmt.Errorf("a Parquet file needs from 1 to %d columns", connect.MaxColumns)
	}
	if err := connect.CheckDistinct(out.Fields); err != nil {
		return nil, err
	}
	return connect.NewSpool(out, startWriter), nil
}

// extent is what a column's values need of its type, which a Parquet file fixes for all of them.
type extent struct {
	// wholeDigits and places are the most that a decimal has on each side of its point.
	wholeDigits, places int
	// hasNanos says that a time is finer than a microsecond, and isFar that one is beyond a count of nanoseconds.
	hasNanos, isFar bool
}

var firstNano, lastNano = time.Unix(0, math.MinInt64), time.Unix(0, math.MaxInt64)

func (e *extent) cover(column *value.Column, rows value.Selection) {
	for _, row := range rows {
		switch base := column.Base(); {
		case column.IsNull(row):
		case base == model.Decimal:
			d := column.Decimal(row)
			e.wholeDigits, e.places = max(e.wholeDigits, d.Digits()-d.Scale()), max(e.places, d.Scale())
		case base.IsTemporal():
			t := column.Moment(row).Time()
			e.hasNanos = e.hasNanos || t.Nanosecond()%int(time.Microsecond) != 0
			e.isFar = e.isFar || t.Before(firstNano) || t.After(lastNano)
		}
	}
}

// storedValue gives a row that is not NULL as the library takes it.
type storedValue func(column *value.Column, row int) parquet.Value

// storage returns a type that holds every value exactly. Where Parquet has none, that is text.
func (e extent) storage(t model.Type) (parquet.Node, storedValue) {
	unit, perTick := parquet.Microsecond, int64(time.Microsecond)
	if e.hasNanos {
		unit, perTick = parquet.Nanosecond, 1
	}
	ticks := func(seconds int64, t time.Time) parquet.Value {
		return parquet.Int64Value(seconds*(1e9/perTick) + int64(t.Nanosecond())/perTick)
	}
	switch {
	case t.Base == model.String:
		return parquet.String(), func(c *value.Column, row int) parquet.Value {
			return parquet.ByteArrayValue(c.Text(row))
		}
	case t.Base == model.Integer:
		return parquet.Int(32), func(c *value.Column, row int) parquet.Value {
			return parquet.Int32Value(int32(c.Int(row)))
		}
	case t.Base == model.Bigint:
		return parquet.Int(64), func(c *value.Column, row int) parquet.Value { return parquet.Int64Value(c.Int(row)) }
	case t.Base == model.Double:
		return parquet.Leaf(parquet.DoubleType), func(c *value.Column, row int) parquet.Value {
			return parquet.DoubleValue(c.Float(row))
		}
	case t.Base == model.Decimal && t.Precision > 0:
		return decimalStorage(t.Precision, t.Scale)
	case t.Base == model.Decimal && e.wholeDigits+e.places <= model.MaxPrecision:
		return decimalStorage(model.MaxPrecision, e.places)
	case t.Base == model.Date:
		return parquet.Date(), func(c *value.Column, row int) parquet.Value {
			return parquet.Int32Value(int32(c.Moment(row).Time().Unix() / secondsPerDay))
		}
	case t.Base == model.Time:
		return parquet.TimeAdjusted(unit, false), func(c *value.Column, row int) parquet.Value {
			t := c.Moment(row).Time()
			return ticks(t.Unix()-time.Time{}.Unix(), t)
		}
	case t.Base == model.Datetime && (!e.hasNanos || !e.isFar):
		return parquet.TimestampAdjusted(unit, false), func(c *value.Column, row int) parquet.Value {
			t := c.Moment(row).Time()
			return ticks(t.Unix(), t)
		}
	}
	return parquet.String(), func(c *value.Column, row int) parquet.Value {
		return parquet.ByteArrayValue(c.AppendText(nil, row))
	}
}

func decimalStorage(precision, scale int) (parquet.Node, storedValue) {
	const int32Digits, int64Digits, wideBytes = 9, 18, 16
	var buffer []byte
	unscaled := func(c *value.Column, row int) string {
		d, _ := c.Decimal(row).Round(scale) // It only pads, and there is room.
		buffer = d.Append(buffer[:0])
		if at := bytes.IndexByte(buffer, '.'); at >= 0 {
			buffer = slices.Delete(buffer, at, at+1)
		}
		return string(buffer)
	}
	if precision > int64Digits {
		wrap := new(big.Int).Lsh(big.NewInt(1), 8*wideBytes)
		node := parquet.Decimal(scale, precision, parquet.FixedLenByteArrayType(wideBytes))
		return node, func(c *value.Column, row int) parquet.Value {
			digits, _ := new(big.Int).SetString(unscaled(c, row), 10)
			return parquet.FixedLenByteArrayValue(digits.Mod(digits, wrap).FillBytes(make([]byte, wideBytes)))
		}
	}
	physical := parquet.Int64Type
	if precision <= int32Digits {
		physical = parquet.Int32Type
	}
	return parquet.Decimal(scale, precision, physical), func(c *value.Column, row int) parquet.Value {
		digits, _ := strconv.ParseInt(unscaled(c, row), 10, 64)
		if precision <= int32Digits {
			return parquet.Int32Value(int32(digits))
		}
		return parquet.Int64Value(digits)
	}
}

// orderedGroup keeps its fields in the ports' order, where the library's group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

// writer writes batches in which field i is column i.
type writer struct {
	file   *parquet.GenericWriter[any]
	fields []connect.Field
	stored []storedValue
	values []parquet.Value
	// size is that of the open row group.
	size int
}

func startWriter(out connect.Output, kept *connect.Spool) (connect.Writer, error) {
	extents := make([]extent, len(out.Fields))
	err := kept.Replay(func(batch *value.Batch) error {
		for i, column := range batch.Columns {
			extents[i].cover(column, batch.Selection)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	w, root := &writer{fields: out.Fields}, orderedGroup{Group: parquet.Group{}}
	for i, field := range out.Fields {
		node, stored := extents[i].storage(field.Type)
		root.Group[field.Name], w.stored = parquet.Optional(node), append(w.stored, stored)
		root.fields = append(root.fields, parquet.Group{field.Name: root.Group[field.Name]}.Fields()...)
	}
	// Every reader knows plain values in pages of the first version.
	w.file = parquet.NewGenericWriter[any](out.To, parquet.NewSchema("schema", root),
		parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1), parquet.DefaultEncoding(&parquet.Plain))
	return w, nil
}

func (w *writer) Write(batch *value.Batch, rows value.Selection) error {
	if len(rows) == 0 {
		return nil
	}
	for i, columnWriter := range w.file.ColumnWriters() {
		column := batch.Columns[i]
		w.values = w.values[:0]
		for _, row := range rows {
			switch {
			case column.IsNull(row):
				w.values = append(w.values, parquet.NullValue().Level(0, 0, i))
			case column.Base() == model.String && !utf8.Valid(column.Text(row)):
				return connect.CellError(w.fields[i], column.Text(row), batch.Hidden[row].Origin, errNotUTF8)
			default:
				w.values = append(w.values, w.stored[i](column, row).Level(0, 1, i))
			}
		}
		if _, err := columnWriter.WriteRowValues(w.values); err != nil {
			return err
		}
	}
	w.size += batch.Bytes()
	if w.size < rowGroupBytes {
		return nil
	}
	w.size = 0
	return w.file.Flush()
}

func (w *writer) Close() error { return w.file.Close() }

func (*writer) Abort() {}
