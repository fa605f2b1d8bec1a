package value

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
)

var (
	nines      = strings.Repeat("9", model.MaxPrecision)
	operations = map[string]func(d, e Decimal) (Decimal, error){
		"+": Decimal.Add, "-": Decimal.Sub, "*": Decimal.Mul, "/": Decimal.Div, "%": Decimal.Mod,
	}
)

func decimalOf(t require.TestingT, text string) Decimal {
	d, err := ParseDecimal([]byte(text))
	require.NoError(t, err)
	return d
}

func decimalOutcome(d Decimal, err error) string {
	if err != nil {
		return err.Error()
	}
	return d.String()
}

func TestArithmetic(t *testing.T) {
	for sum, want := range map[string]string{
		"0.1 + 0.2":      "0.3",
		"1.50 + 1":       "2.50",
		"-1.0 + 1":       "0.0",
		"1.5 * -2.00":    "-3.000",
		"7.00 / 2":       "3.5",
		"100 / 0.1":      "1000",
		"-2 / 3":         "-0." + strings.Repeat("6", 37) + "7",
		"-7.5 % 2":       "-1.5",
		"1 / 0.0":        ErrDivisionByZero.Error(),
		"1 % 0":          ErrDivisionByZero.Error(),
		nines + " + 0.4": nines,
		nines + " + 0.5": ErrOverflow.Error(),
		"1e19 * 1e19":    ErrOverflow.Error(),
		"-0.5 * 1e-38":   "-0." + strings.Repeat("0", 37) + "1",
	} {
		words := strings.Fields(sum)
		assert.Equal(t, want, decimalOutcome(operations[words[1]](decimalOf(t, words[0]), decimalOf(t, words[2]))), sum)
	}
}

func TestRoundTakesHalvesAwayFromZero(t *testing.T) {
	for _, c := range []struct {
		number string
		places int
		want   string
	}{
		{"2.5", 0, "3"}, {"-2.5", 0, "-3"}, {"2.449", 1, "2.4"}, {"-0.004", 2, "0.00"}, {"1.5", 3, "1.500"},
		{"-150", -2, "-200"}, {"7", math.MinInt, "0"}, {nines, -1, ErrOverflow.Error()}, {"1", 38, ErrOverflow.Error()},
	} {
		assert.Equal(t, c.want, decimalOutcome(decimalOf(t, c.number).Round(c.places)), c.number)
	}
}

func TestParseDecimal(t *testing.T) {
	for text, want := range map[string]string{
		"+007.50": "7.50", "-.5": "-0.5", "5.": "5", "-0.0": "0.0", "1.5e3": "1500", "15E-3": "0.015", "0e99": "0",
		"0." + nines + "5": "1." + strings.Repeat("0", 37),
		"1e38":             ErrOverflow.Error(), "1e99999999999999999999": ErrOverflow.Error(),
	} {
		assert.Equal(t, want, decimalOutcome(ParseDecimal([]byte(text))), text)
	}
	for _, text := range []string{"", "-", ".", "1e", "e1", "1.2.3", "1 ", "--1", "0x10", "1_000", "NaN"} {
		_, err := ParseDecimal([]byte(text))
		assert.ErrorContains(t, err, "is not a number", text)
	}
}

// decimalTexts favours the digits at which words overflow and roundings carry.
var decimalTexts = rapid.Custom(func(t *rapid.T) string {
	digits := rapid.OneOf(
		rapid.StringMatching(`\d{1,38}`), rapid.StringMatching(`\d{18,21}`), rapid.StringMatching(`[059]{36,38}`),
		rapid.StringMatching(`1844674407370955161\d|922337203685477580\d|9{1,38}|[15]0{0,37}`),
	).Draw(t, "digits")
	sign := rapid.SampledFrom([]string{"", "-"}).Draw(t, "sign")
	return sign + digits + "e-" + strconv.Itoa(rapid.IntRange(0, model.MaxPrecision).Draw(t, "scale"))
})

// reference has room for any exact sum or product, and cuts a quotient off far beyond what is compared.
var reference = apd.Context{Precision: 200, MaxExponent: 1000, MinExponent: -1000, Rounding: apd.RoundDown}

func drawBoth(t *rapid.T, label string) (Decimal, *apd.Decimal) {
	text := decimalTexts.Draw(t, label)
	exact, _, err := apd.NewFromString(text)
	require.NoError(t, err)
	return decimalOf(t, text), exact
}

// roundedTo returns exact with that many places, and whether it then has at most 38 digits.
func roundedTo(t *rapid.T, exact *apd.Decimal, places int) (rounded *apd.Decimal, fits bool) {
	// Adding a half and cutting off avoids apd's own rounding, which takes numbers far below one unit for zero.
	half, rounded := apd.New(5, int32(-places-1)), new(apd.Decimal)
	half.Negative = exact.Negative
	_, err := reference.Add(rounded, exact, half)
	require.NoError(t, err)
	_, err = reference.Quantize(rounded, rounded, int32(-places))
	require.NoError(t, err)
	if rounded.IsZero() {
		return apd.New(0, int32(-max(places, 0))), true
	}
	return rounded, rounded.NumDigits()+int64(max(-places, 0)) <= model.MaxPrecision
}

// expected returns exact with as many of its places as fit.
func expected(t *rapid.T, exact *apd.Decimal, trimmed bool) string {
	for places := min(max(int(-exact.Exponent), 0), model.MaxPrecision); places >= 0; places-- {
		if rounded, fits := roundedTo(t, exact, places); fits && trimmed && places > 0 {
			return strings.TrimSuffix(strings.TrimRight(rounded.Text('f'), "0"), ".")
		} else if fits {
			return rounded.Text('f')
		}
	}
	return ErrOverflow.Error()
}

func TestArithmeticAgreesWithAPD(t *testing.T) {
	exactly := map[string]func(result, x, y *apd.Decimal) (apd.Condition, error){
		"+": reference.Add, "-": reference.Sub, "*": reference.Mul, "/": reference.Quo, "%": reference.Rem,
	}
	rapid.Check(t, func(t *rapid.T) {
		d, x := drawBoth(t, "left")
		e, y := drawBoth(t, "right")
		require.Equal(t, x.Cmp(y), d.Cmp(e))
		require.Equal(t, x.Cmp(y) == 0, d.Trim() == e.Trim())
		for sign, operation := range operations {
			if y.IsZero() && (sign == "/" || sign == "%") {
				continue
			}
			var exact apd.Decimal
			_, err := exactly[sign](&exact, x, y)
			require.NoError(t, err)
			require.Equal(t, expected(t, &exact, sign == "/"), decimalOutcome(operation(d, e)), sign)
		}
	})
}

func TestRoundingAgreesWithAPD(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, exact := drawBoth(t, "number")
		places := rapid.IntRange(-model.MaxPrecision, model.MaxPrecision).Draw(t, "places")
		if want, fits := roundedTo(t, exact, places); fits {
			require.Equal(t, want.Text('f'), decimalOutcome(d.Round(places)))
		} else {
			require.Equal(t, ErrOverflow.Error(), decimalOutcome(d.Round(places)))
		}

		whole, _ := roundedTo(t, exact, 0)
		want, err := strconv.ParseInt(whole.Text('f'), 10, 64)
		got, fits := d.Int64()
		require.Equal(t, err == nil, fits)
		if fits {
			require.Equal(t, want, got)
		}

		nearest, err := exact.Float64()
		require.NoError(t, err)
		require.Equal(t, nearest, d.Float64())
		require.Equal(t, d, decimalOf(t, d.String()))
	})
}

// BenchmarkArithmetic compares Decimal with apd, for numbers that fit in one word and for numbers that need wide.
func BenchmarkArithmetic(b *testing.B) {
	context := apd.BaseContext.WithPrecision(model.MaxPrecision)
	library := map[string]func(result, x, y *apd.Decimal) (apd.Condition, error){
		"+": context.Add, "*": context.Mul, "/": context.Quo,
	}
	for _, operands := range [][3]string{
		{"short", "1234.56", "7"},
		{"long", "176.36571428571428571428571428571428571", "1.0825"},
		{"both long", "176.36571428571428571428571428571428571", "0.33333333333333333333333333333333333333"},
	} {
		for _, operation := range [][2]string{{"Add", "+"}, {"Mul", "*"}, {"Div", "/"}} {
			name, sign := operands[0]+"/"+operation[0], operation[1]
			b.Run(name+"/Decimal", func(b *testing.B) {
				compute, x, y := operations[sign], decimalOf(b, operands[1]), decimalOf(b, operands[2])
				for b.Loop() {
					_, _ = compute(x, y)
				}
			})
			b.Run(name+"/apd", func(b *testing.B) {
				var result, x, y apd.Decimal
				require.NoError(b, x.UnmarshalText([]byte(operands[1])))
				require.NoError(b, y.UnmarshalText([]byte(operands[2])))
				for compute := library[sign]; b.Loop(); {
					_, _ = compute(&result, &x, &y)
				}
			})
		}
	}
}
