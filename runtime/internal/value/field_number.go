package value

import (
	"bytes"
	"fmt"
	"regexp"

	"mapwright/model"
)

// DecimalPoint returns the character that a file's decimal_separator stands for.
func DecimalPoint(setting string) (byte, error) {
	switch setting {
	case "", ".":
		return '.', nil
	case ",":
		return ',', nil
	}
	return 0, fmt.Errorf(`%q is not a decimal separator: use "." or ","`, setting)
}

type numberField struct {
	model.Type
	// mark is the thousands separator, or 0 if the file names none.
	point, mark byte
	plain       []byte
}

func (s Spelling) numberParser(t model.Type) (Parser, error) {
	point, err := DecimalPoint(s.DecimalSeparator)
	if err != nil {
		return nil, err
	}
	mark, err := ThousandsMark(s.ThousandsSeparator, point)
	if err != nil {
		return nil, err
	}
	return (&numberField{Type: t, point: point, mark: mark}).parser(), nil
}

// parser settles at once the usual fields, which are short and need no padding.
func (f *numberField) parser() Parser {
	isWhole, hasPlaces := f.Base.IsWhole(), f.Base == model.Decimal && f.Precision >= groupDigits
	return func(to *Column, row int, text []byte) error {
		switch digits, scale, ok := parseGroup(text, f.point); {
		case ok && isWhole && scale == 0:
			to.SetInt(row, int64(digits))
		case ok && hasPlaces && scale == f.Scale:
			to.SetDecimal(row, Decimal{low: digits, scale: uint8(scale)})
		default:
			return f.parse(to, row, text)
		}
		return nil
	}
}

func (f *numberField) parse(to *Column, row int, text []byte) error {
	d, ok := parsePlain(text, f.point)
	if ok && (d.Scale() <= f.Scale || !f.limitsPlaces()) && to.setNumber(row, d, f.Type) {
		return nil
	}
	return f.parseUnusual(to, row, trimSpace(text))
}

func (f *numberField) limitsPlaces() bool { return f.Base.IsWhole() || f.Precision > 0 }

func (f *numberField) parseUnusual(to *Column, row int, text []byte) error {
	if len(text) == 0 {
		to.SetNull(row)
		return nil
	}
	n, ok := f.numeralOf(text)
	if !ok {
		return fmt.Errorf("%w%s", isNot(text, f.Base), f.hint(text))
	}
	if f.Base == model.Double {
		if x, inRange := n.float(f.point); inRange {
			to.SetFloat(row, x)
			return nil
		}
		return doesNotFit(text, f.Type)
	}
	if doubt := f.doubt(n); doubt != "" {
		return fmt.Errorf("%s may not be the integer that it seems: %s", Quote(text), doubt)
	}
	d, exact, err := n.decimal()
	switch rounds := !exact || f.limitsPlaces() && d.Trim().Scale() > f.Scale; {
	case err != nil:
	case rounds && f.Base.IsWhole():
		return isNot(text, f.Base)
	case rounds:
		return fmt.Errorf("%s has more decimal places than %s holds", shorten(text), f.Type)
	case to.setNumber(row, d, f.Type):
		return nil
	}
	return doesNotFit(text, f.Type)
}

// doubt says why an integer port does not take a number whose spelling suggests another one.
func (f *numberField) doubt(n numeral) string {
	// Spreadsheets show, and save, a number of twelve digits or more with an exponent.
	const shortenedExponent = 11
	switch {
	case !f.Base.IsWhole():
	case f.mark == 0 && string(n.fraction) == "000" && n.exponent == 0 && len(n.whole) > 0 && len(n.whole) <= 3 && n.whole[0] != '0':
		return fmt.Sprintf(`if "%c" marks its fraction, make the port a decimal; %s`, f.point, f.asThousands(f.point))
	case n.exponent >= shortenedExponent && n.exponent > len(n.fraction) && bytes.Contains(n.text, []byte("E+")):
		return "spreadsheets drop the last digits of a number that they write so. " +
			"Save the column with all its digits, or make the port a double"
	}
	return ""
}

// respelled returns text without the marks between its thousands, and with any sign in front.
func (f *numberField) respelled(text []byte) []byte {
	f.plain = f.plain[:0]
	if rest, found := bytes.CutPrefix(text, []byte("\u2212")); found {
		f.plain, text = append(f.plain, '-'), rest
	} else if last := len(text) - 1; isSign(text[0]) {
		f.plain, text = append(f.plain, text[0]), text[1:]
	} else if isSign(text[last]) {
		f.plain, text = append(f.plain, text[last]), text[:last]
	}
	if groups, found := ScanGroups(text); found && f.passesOver(groups, text) {
		f.plain, text = groups.AppendDigits(f.plain), text[len(groups.Text):]
	}
	f.plain = append(f.plain, text...)
	return f.plain
}

// passesOver reports whether the groups that text starts with are surely thousands. A number that shows the file
// to have another decimal separator never passes, as it is the only warning that 1.234 beside it would be misread.
func (f *numberField) passesOver(groups Groups, text []byte) bool {
	if f.mark != 0 || groups.Mark == f.point {
		return groups.Mark == f.mark
	}
	hasFraction := len(text) > len(groups.Text) && text[len(groups.Text)] == f.point
	return !isPoint(groups.Mark) || groups.count > 1 || hasFraction
}

func isPoint(mark byte) bool { return mark == '.' || mark == ',' }

var (
	bracketedNumber   = regexp.MustCompile(`^\([\d.,]+\)$`)
	overpunchedNumber = regexp.MustCompile(`^0\d+[{}A-R]$`)
	numberWithUnit    = regexp.MustCompile(`^[-+]?(\p{Sc}\pZ?-?[\d.,]+|[\d.,]+\pZ?(\p{Sc}|%|°?\pL+))$`)
)

// hint says what would settle text that is nearly a number.
func (f *numberField) hint(text []byte) string {
	const byExpression = ", so read it as a string and convert it in an expression"
	switch {
	case bracketedNumber.Match(text):
		return ": it is in brackets" + byExpression
	case overpunchedNumber.Match(text):
		return ": it ends in a letter, as a mainframe writes a sign" + byExpression
	case numberWithUnit.Match(text):
		return ": it has a unit or a currency sign" + byExpression
	case bytes.ContainsAny(text, "０１２３４５６７８９"):
		return ": it has full-width digits" + byExpression
	case bytes.HasPrefix(text, []byte("#")) && bytes.HasSuffix(text, []byte("!")):
		return ": a spreadsheet's formula failed there"
	}
	if advice := f.marksAdvice(text); advice != "" {
		return ": " + advice
	}
	return nullHint(text)
}

// marksAdvice names the separators under which text would be a number.
func (f *numberField) marksAdvice(text []byte) string {
	other := byte('.')
	if f.point == other {
		other = ','
	}
	asFraction := fmt.Sprintf(`if "%c" marks its fraction, set decimal_separator to it`, other)
	_, hasOtherPoint := wholeNumeral(text, other)
	unsigned, _ := cutSign(text)
	groups, isGrouped := ScanGroups(unsigned)
	rest := unsigned[len(groups.Text):]
	switch {
	case hasOtherPoint && isGrouped:
		return asFraction + "; " + f.asThousands(other)
	case hasOtherPoint:
		return asFraction
	case !isGrouped:
		return ""
	case len(rest) == 0:
		return f.asThousands(groups.Mark)
	}
	if _, isFraction := wholeNumeral(rest, rest[0]); isFraction && isPoint(rest[0]) && rest[0] != groups.Mark {
		return fmt.Sprintf(`set decimal_separator to "%c" and thousands_separator to "%c"`, rest[0], groups.Mark)
	}
	return ""
}

func (f *numberField) asThousands(mark byte) string {
	advice := fmt.Sprintf(`if "%c" marks thousands, set thousands_separator to it`, mark)
	if mark == f.point {
		advice += " and decimal_separator to the other mark"
	}
	return advice
}
