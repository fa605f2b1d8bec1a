package xml

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect/nested"
)

// path leads from the repeating element to a value.
type path struct {
	// up counts the steps to a parent, and down has those from there to a child.
	up   int
	down []step
	// attribute is empty if the value is the element's text.
	attribute name
	isNumber  bool
}

// step chooses children by their name, and perhaps by their position or by an attribute.
type step struct {
	name
	// position counts from 1 among the children of that name. It is 0 for any.
	position int
	// key is empty, or an attribute that must have keyValue.
	key      name
	keyValue string
}

type name struct{ prefix, local string }

var (
	// firstStep takes a slash inside quotes for text.
	firstStep   = lazyregexp.New(`^(?:[^/\[]|\[(?:[^\]'"]|'[^']*'|"[^"]*")*\])*`)
	positioned  = lazyregexp.New(`^(.+?)\[([1-9]\d{0,8})\]$`)
	keyed       = lazyregexp.New(`^(.+?)\[@([^=\s]+)\s*=\s*(?:'([^']*)'|"([^"]*)")\]$`)
	otherXPath  = lazyregexp.New(`^\.{0,2}$|^\*$|[\[\]]|\(\)|::`)
	errPathForm = errors.New(`it is not a path such as sku, @id, address/town, ../@id, phone[2] or field[@name='id']`)
)

// parsePath reads a port's column.
func parsePath(text string) (p path, err error) {
	p.up, text = nested.CutParents(strings.TrimSpace(text))
	if text == nested.Number {
		p.isNumber = true
		return p, nil
	}
	for text != "" {
		spelled := firstStep().FindString(text)
		rest, hasMore := strings.CutPrefix(text[len(spelled):], "/")
		switch attribute, isAttribute := strings.CutPrefix(spelled, "@"); {
		case hasMore == (rest == ""), isAttribute && hasMore, len(p.down) == maxDepth:
			return p, errPathForm
		case isAttribute:
			p.attribute, err = parseName(attribute)
		default:
			var s step
			s, err = parseStep(spelled)
			p.down = append(p.down, s)
		}
		if err != nil {
			return p, err
		}
		text = rest
	}
	return p, nil
}

func parseStep(text string) (s step, err error) {
	if parts := positioned().FindStringSubmatch(text); parts != nil {
		text = parts[1]
		s.position, _ = strconv.Atoi(parts[2]) // The pattern allows only a few digits.
	} else if parts := keyed().FindStringSubmatch(text); parts != nil {
		text, s.keyValue = parts[1], parts[3]+parts[4]
		if s.key, err = parseName(parts[2]); err != nil {
			return s, err
		}
	}
	s.name, err = parseName(text)
	return s, err
}

// parseName turns a title that XML does not allow, such as "First Name", into the nearest name that it does.
func parseName(text string) (name, error) {
	if otherXPath().MatchString(text) {
		return name{}, errPathForm
	}
	prefix, local, hasPrefix := strings.Cut(text, ":")
	if !hasPrefix || !isName(prefix) || !isName(local) {
		prefix, local = "", text
	}
	local = strings.Join(strings.FieldsFunc(local, func(r rune) bool { return !isNamePart(r) }), "_")
	if !isName(local) {
		local = "_" + local
	}
	return name{prefix, local}, nil
}

func isName(text string) bool {
	for i, r := range text {
		if !isNamePart(r) || i == 0 && r != '_' && !unicode.IsLetter(r) && !unicode.Is(unicode.Nl, r) {
			return false
		}
	}
	return text != ""
}

// isNamePart follows XML's rule, which leaves out the three letters before À, such as the one in "Nº".
func isNamePart(r rune) bool {
	if r >= 0x80 && r < 'À' {
		return r == '·'
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl) || strings.ContainsRune("_-.·", r)
}

// parseRowPath reads the "sheet" setting, which has only names.
func parseRowPath(text string) (levels []name, err error) {
	for spelled := range strings.SplitSeq(strings.TrimPrefix(strings.TrimSpace(text), "/"), "/") {
		level, err := parseName(spelled)
		if err != nil || strings.HasPrefix(spelled, "@") || len(levels) == maxDepth {
			return nil, fmt.Errorf("%q is not the path of an element from the root, such as orders/order/line", text)
		}
		levels = append(levels, level)
	}
	return levels, nil
}

func localNames(levels []name) []string {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = level.local
	}
	return names
}
