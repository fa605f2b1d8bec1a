package value

import "mapwright/model"

// Rounding is a way to drop a number's last digits.
type Rounding uint8

// The ways to round.
const (
	// Nearest takes halves away from zero.
	Nearest Rounding = iota
	TowardsZero
	Down
	Up
)

// RoundBy is [Decimal.Round] with a choice of direction.
func (d Decimal) RoundBy(places int, direction Rounding) (Decimal, error) {
	if direction == Nearest || places >= d.Scale() {
		return d.Round(places)
	}
	awayFromZero := direction == Up && d.Sign() > 0 || direction == Down && d.Sign() < 0
	if places <= -model.MaxPrecision {
		if awayFromZero {
			return Decimal{}, ErrOverflow
		}
		return Decimal{}, nil
	}
	// The unit is a power of ten that fits, and what follows only shortens d, so none of this can fail.
	unit, _ := wideDecimal(DecimalFromInt(1).wide().padded(max(-places, 0)), max(places, 0), d.negative)
	dropped, _ := d.Mod(unit)
	kept, _ := d.Sub(dropped)
	kept, _ = kept.Round(places)
	if awayFromZero && dropped.Sign() != 0 {
		return kept.Add(unit)
	}
	return kept, nil
}
