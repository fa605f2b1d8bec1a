package informatica

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var randomFunctions = []*expr.Function{
	{
		Name: "RAND",
		Summary: "Returns a random double from 0 up to 1, a new one for each row. " +
			"With a seed, every run returns the same sequence. A seed works only in an expression node.",
		Signatures: slices.Concat(expr.Takes(random), expr.Takes(seededRandom, expr.Of(model.Double, "seed"))),
		Examples:   []expr.Example{{Expr: "RAND() < 1", Want: "1"}},
		Traits:     expr.Volatile,
		Differs:    "The same seed returns different numbers than in PowerCenter.",
	},
	{
		Name:       "UUID4",
		Summary:    "Returns a new random UUID for each row, in its usual 36 characters.",
		Signatures: expr.Takes(randomUUID),
		Examples:   []expr.Example{{Expr: "LENGTH(UUID4())", Want: "36"}},
		Traits:     expr.Volatile,
		Differs:    "There is no binary type, so the result is already the text that UUID_UNPARSE would make of it.",
	},
	{
		Name:       "UUID_UNPARSE",
		Summary:    "Writes a UUID in its usual 36 characters, in lower case.",
		Signatures: expr.Takes(expr.Strict(model.String, rewriteUUID), expr.Text("uuid")),
		Examples: []expr.Example{
			{Expr: "UUID_UNPARSE('F47AC10B58CC4372A5670E02B2C3D479')", Want: "f47ac10b-58cc-4372-a567-0e02b2c3d479"},
		},
		Differs: "It takes the UUID as text, because there is no binary type.",
	},
}

func random(call *expr.Call) (*expr.Node, error) {
	source := call.Random()
	return call.Strict(model.Double, func(out *value.Column, _ []*value.Column, row int) error {
		out.SetFloat(row, source.Float64())
		return nil
	}), nil
}

// seededRandom makes each number from the seed and the count of draws before it,
// so a row that fails can give its draw back.
func seededRandom(call *expr.Call) (*expr.Node, error) {
	if err := call.FollowRows("RAND with a seed"); err != nil {
		return nil, err
	}
	draws := expr.NewHistory[uint64](call, 1)
	return call.Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		const fractionBits = 53
		count, _ := draws.Back(1)
		draws.Add(row, count+1)
		bits := scramble(scramble(math.Float64bits(args[0].Float(row))) + count*goldenStep)
		out.SetFloat(row, float64(bits>>(64-fractionBits))/(1<<fractionBits))
		return nil
	}), nil
}

// goldenStep and scramble are the SplitMix64 generator, which can jump to any place in its sequence.
const goldenStep = 0x9e3779b97f4a7c15

func scramble(n uint64) uint64 {
	n += goldenStep
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

func randomUUID(call *expr.Call) (*expr.Node, error) {
	source := call.Random()
	return call.Strict(model.String, func(out *value.Column, _ []*value.Column, row int) error {
		var id uuid.UUID
		binary.BigEndian.PutUint64(id[:8], source.Uint64())
		binary.BigEndian.PutUint64(id[8:], source.Uint64())
		// Six bits say that it is of version 4 and the standard variant.
		id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
		out.EndText(row, append(out.BeginText(), id.String()...))
		return nil
	}), nil
}

func rewriteUUID(out *value.Column, args []*value.Column, row int) error {
	id, err := uuid.ParseBytes(args[0].Text(row))
	if err != nil {
		return fmt.Errorf("%s is not a UUID", value.Quote(args[0].Text(row)))
	}
	out.EndText(row, append(out.BeginText(), id.String()...))
	return nil
}
