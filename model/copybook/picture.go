package copybook

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// maxNumberSymbols is far more than any number's picture has.
const maxNumberSymbols = 255

// repeat is a symbol of a picture, with the number of times that it stands there.
type repeat struct {
	symbol byte
	count  int
}

var pictureSymbol = lazyregexp.New(`^(?:CR$|DB$|([ABEGNPSVXZ90/,.+\-*$])(?:\((\d{1,9})\))?)`)

// repeatsOf does not expand the repeats, since a picture of a few characters may stand for a million.
func repeatsOf(picture string) (repeats []repeat, size int, err error) {
	// Any currency sign takes one character.
	for rest := strings.NewReplacer("£", "$", "€", "$", "¥", "$").Replace(strings.ToUpper(picture)); rest != ""; {
		parts := pictureSymbol().FindStringSubmatch(rest)
		if parts == nil {
			return nil, 0, fmt.Errorf("cannot be read from %.10q on", rest)
		}
		count := 1
		if parts[2] != "" {
			count, _ = strconv.Atoi(parts[2]) // The pattern allows only a few digits.
		}
		if parts[1] == "" {
			repeats, size = append(repeats, repeat{rest[0], 1}, repeat{rest[1], 1}), size+2
		} else {
			repeats, size = append(repeats, repeat{rest[0], count}), size+count
		}
		switch rest = rest[len(parts[0]):]; {
		case count == 0:
			return nil, 0, errors.New("repeats a symbol 0 times")
		case size > MaxRecordBytes:
			return nil, 0, fmt.Errorf("is longer than the limit of %d bytes", MaxRecordBytes)
		}
	}
	return repeats, size, nil
}

var plainNumber = lazyregexp.New(`^S?(?:9*V?9*|V?P+9+|9+P+V?)$`)

// readPicture describes the item as if its usage were DISPLAY.
func (i *Item) readPicture() error {
	repeats, size, err := repeatsOf(i.Picture)
	if err != nil {
		return err
	}
	switch picture := strings.ToUpper(i.Picture); {
	case strings.ContainsAny(picture, "NG"):
		i.Size = 2 * size
		// With DISPLAY-1, or G, the characters are those of the file's encoding that take two bytes.
		if !strings.Contains(picture, "G") && (i.usage == nil || i.usage.storage == National) {
			i.Storage = National
		}
		return nil
	case strings.ContainsAny(picture, "XAE"):
		// E is a floating-point number as text, in which V takes no room.
		i.Size = size - strings.Count(picture, "V")
		if strings.ContainsAny(picture, "SP") || strings.ContainsAny(picture, "XA") && i.Size < size {
			return errors.New("mixes the symbols of text and of a number")
		}
		return nil
	case size > maxNumberSymbols:
		return fmt.Errorf("has more than %d digits", model.MaxPrecision)
	}
	var mask strings.Builder
	for _, r := range repeats {
		mask.WriteString(strings.Repeat(string(r.symbol), r.count))
	}
	if plainNumber().MatchString(mask.String()) {
		i.readNumber(mask.String())
	} else if err := i.readEdited(mask.String()); err != nil {
		return err
	}
	switch {
	case i.Digits == 0:
		return errors.New("has no digit")
	case max(i.Digits, i.Scale, i.Digits-i.Scale) > model.MaxPrecision:
		return fmt.Errorf("has more than %d digits", model.MaxPrecision)
	}
	return nil
}

func (i *Item) readNumber(mask string) {
	mask, isSigned := strings.CutPrefix(mask, "S")
	if isSigned {
		i.Sign = TrailingSign
	}
	i.Storage, i.Digits = Zoned, strings.Count(mask, "9")
	i.Size = i.Digits
	_, fraction, _ := strings.Cut(mask, "V")
	switch zeros := strings.Count(mask, "P"); {
	case zeros == 0:
		i.Scale = len(fraction)
	case strings.HasPrefix(mask, "9"):
		i.Scale = -zeros
	default:
		i.Scale = zeros + i.Digits
	}
}

// decimalComma matches a mask that only a program with DECIMAL-POINT IS COMMA can have, such as Z.ZZ9,99 or ZZ9,99.
var decimalComma = lazyregexp.New(`^[^,V]*\.[^V]*[,.]|^[^,.V]*,(?:[9Z]{1,2}|[9Z]{4,})(?:[-+]|CR|DB)?$`)

func (i *Item) readEdited(mask string) error {
	i.Storage, i.Mask, i.Point = Edited, mask, '.'
	if decimalComma().MatchString(mask) {
		i.Point = ','
	}
	points := strings.Count(mask, "V") + strings.Count(mask, string(i.Point))
	i.Size = len(mask) - strings.Count(mask, "V")
	switch {
	case strings.ContainsAny(mask, "SP"):
		return errors.New("has S or P where a number cannot have it")
	case points > 1 || strings.Contains(strings.Trim(mask, "+-$ZB*,."), "-"):
		// No compiler takes 99.99.9999 or 9999-99-99, but people write them for dates.
		i.Storage, i.Mask = Text, ""
		i.Digits = 1
		return nil
	}
	if strings.ContainsAny(mask, "+-CD") {
		i.Sign = TrailingSign
	}
	isFraction := false
	for at := range len(mask) {
		isFraction = isFraction || mask[at] == 'V' || mask[at] == i.Point
		if i.IsDigitAt(at) {
			i.Digits++
			if isFraction {
				i.Scale++
			}
		}
	}
	return nil
}

// IsDigitAt reports whether a symbol of the mask stands for a digit. The first +, - or $ never does.
func (i *Item) IsDigitAt(at int) bool {
	switch symbol := i.Mask[at]; symbol {
	case '9', 'Z', '*':
		return true
	case '+', '-', '$':
		return strings.IndexByte(i.Mask, symbol) < at
	}
	return false
}
