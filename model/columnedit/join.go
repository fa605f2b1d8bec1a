package columnedit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"mapwright/model"
)

// Cleaning is a set of differences between texts that are not to count.
type Cleaning uint8

// The differences.
const (
	OuterSpaces Cleaning = 1 << iota
	LetterCase
	LeadingZeros
	// EveryCleaning has all of them.
	EveryCleaning = OuterSpaces | LetterCase | LeadingZeros
)

var cleanings = []struct {
	Cleaning
	name, template string
	apply          func(string) string
}{
	{OuterSpaces, "outer spaces", "LTRIM(RTRIM(%s))", trimSpaces},
	{LetterCase, "letter case", "UPPER(%s)", strings.ToUpper},
	// One character stays, so that 0 does not match empty text.
	{LeadingZeros, "leading zeros", "REG_REPLACE(%s, '^0+(.)', '$1')", func(text string) string {
		if rest := strings.TrimLeft(text, "0"); rest != "" || text == "" {
			return rest
		}
		return "0"
	}},
}

// Apply returns what the expression that [CleanKeys] writes makes of a text.
func (c Cleaning) Apply(text string) string {
	for _, each := range cleanings {
		if c&each.Cleaning != 0 {
			text = each.apply(text)
		}
	}
	return text
}

// Names lists the differences in words.
func (c Cleaning) Names() (names []string) {
	for _, each := range cleanings {
		if c&each.Cleaning != 0 {
			names = append(names, each.name)
		}
	}
	return names
}

func (c Cleaning) expression(value string) string {
	for _, each := range cleanings {
		if c&each.Cleaning != 0 {
			value = fmt.Sprintf(each.template, value)
		}
	}
	return value
}

// CleanKeys makes a joiner compare cleaned copies of its text keys. Each input gets an expression node that computes
// them, so the values that leave the joiner stay as they were.
func CleanKeys(joiner model.NodeID, cleaning Cleaning) Action {
	return func(m *model.Mapping) (Outcome, error) {
		var names []string
		for input := range 2 {
			name, err := cleanKeysOf(m, joiner, input, cleaning)
			if err != nil {
				return Outcome{}, err
			}
			names = append(names, name)
		}
		return Outcome{joiner, model.At(model.FieldOn), fmt.Sprintf(
			"Added %q and %q, which compute the keys as %s.", names[0], names[1], cleaning.expression("KEY"))}, nil
	}
}

// keyOf returns the setting that names one side of a joiner's condition.
func keyOf(n *model.Node, condition, input int) *string {
	key := &n.Settings.(*model.Joiner).On[condition]
	return []*string{&key.Master, &key.Detail}[input]
}

// cleanKeysOf cleans the keys of one input, and returns the name of the node that does it.
func cleanKeysOf(m *model.Mapping, joiner model.NodeID, input int, cleaning Cleaning) (string, error) {
	v, id := model.Resolve(m).Vertex(joiner), uuid.New()
	if v == nil || v.Kind() != model.JoinerKind || v.Broken() {
		return "", errors.New("fix the joiner's errors first")
	}
	name := "EXP_" + strings.ToUpper(v.Inputs[input]) + "_KEY"
	if err := model.InsertBefore(joiner, input, id, name, &model.Expression{})(m); err != nil {
		return "", err
	}
	name = m.Node(id).Name
	for condition := range v.Settings.(*model.Joiner).On {
		old := v.Ports[v.PinsNamed(*keyOf(v.Node, condition, input))[0]]
		at := indexOf(m.Node(id).Ports, old.Name)
		if old.Type.Base != model.String || at < 0 {
			continue
		}
		link := model.Link{From: model.PinName{Node: name}, To: model.PinName{Node: v.Name}}
		addOutput := model.ChangeNode(id, func(n *model.Node) {
			n.Ports[at].Type, n.Ports[at].AutoType = old.Type, old.AutoType
			if v.Language() == n.Language() {
				n.Ports[at].Default = old.Default
			}
			link.From.Port = n.FreePortName(old.Name + "_KEY")
			n.Ports = append(n.Ports, Formula{of: cleaning.expression}.port(link.From.Port, old.Name))
		})
		addInput := model.ChangeNode(joiner, func(n *model.Node) {
			link.To.Port = n.FreePortName(link.From.Port)
			key := model.Port{Name: link.To.Port, Role: model.Input, Group: old.Group, AutoType: true}
			n.Ports = append(n.Ports, key)
			*keyOf(n, condition, input) = link.To.Port
		})
		if err := model.InTurn(addOutput, addInput)(m); err != nil {
			return "", err
		}
		m.Links = append(m.Links, link)
	}
	return name, nil
}
