package columnedit

import (
	"errors"
	"fmt"
	"slices"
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
	{OuterSpaces, "outer spaces", "LTRIM(RTRIM(%s))", func(text string) string { return strings.Trim(text, " \u3000") }},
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
	v := model.Resolve(m).Vertex(joiner)
	if v == nil || v.Kind() != model.JoinerKind || v.Broken() {
		return "", errors.New("fix the joiner's errors first")
	}
	cleaner := &model.Node{ID: uuid.New(), Settings: &model.Expression{}}
	cleaner.Name = m.FreeNodeName("EXP_" + strings.ToUpper(v.Inputs[input]) + "_KEY")
	var links []model.Link
	err := model.ChangeNode(joiner, func(n *model.Node) {
		for condition := range n.Settings.(*model.Joiner).On {
			name := keyOf(n, condition, input)
			pin := v.PinsNamed(*name)[0]
			old, feed := *v.Port(v.Pins[pin].Port), v.Feeds[pin]
			if old.Type.Base != model.String || feed.Vertex == nil {
				continue
			}
			raw := model.Port{
				Name: cleaner.FreePortName(old.Name), Role: model.Input, Type: old.Type, AutoType: old.AutoType,
			}
			if v.Language() == cleaner.Language() {
				raw.Default = old.Default
			}
			cleaner.Ports = append(cleaner.Ports, raw)
			key := calling("%s").port(cleaner.FreePortName(old.Name+"_KEY"), cleaning.expression(raw.Name))
			cleaner.Ports = append(cleaner.Ports, key)
			*name = n.FreePortName(key.Name)
			n.Ports = append(n.Ports, model.Port{Name: *name, Role: model.Input, Group: old.Group, AutoType: true})
			links = slices.Concat(links, []model.Link{
				{From: feed.Name(), To: model.PinName{Node: cleaner.Name, Port: raw.Name}},
				{From: model.PinName{Node: cleaner.Name, Port: key.Name}, To: model.PinName{Node: n.Name, Port: *name}},
			})
		}
	})(m)
	if err == nil && links == nil {
		err = fmt.Errorf("%q has no linked key of type string", v.Name)
	}
	m.Nodes, m.Links = append(m.Nodes, cleaner), append(m.Links, links...)
	return cleaner.Name, err
}
