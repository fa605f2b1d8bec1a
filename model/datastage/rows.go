package datastage

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// copy keeps the stage as a node, so that the job looks the same. Each reader takes the columns that it wants.
func (c *converter) copy(s *stage) error {
	c.deliverAll(s.outputs, c.feed(c.add(s.name, &model.Expression{}), s.inputs[0].offered()))
	return nil
}

func (c *converter) peek(s *stage) error {
	if s.outputs != nil {
		if err := refuse(s.Properties, "dataset"); err != nil {
			return err
		}
		return c.copy(s)
	}
	c.feed(c.add(s.name, &model.Target{File: model.File{Path: c.fileFor(s)}}), s.inputs[0].columns)
	c.note(s.name, "a Peek stage wrote some rows to the log. Here it writes all of them to a file")
	return nil
}

func (c *converter) funnel(s *stage) error {
	var groups []string
	var parts [][]column
	taken := nameSet{}
	for _, l := range s.inputs {
		groups, parts = append(groups, taken.claim(l.name)), append(parts, l.offered())
	}
	columns := c.union(s.name, groups, parts)
	switch s.Properties.Get("operator") {
	case "sortfunnel":
		columns = c.sorted(c.names.claim(s.name+"_sort"), columns, hiddenSort{keys: sortKeys(s.All("key"), columns)})
	case "sequence":
	default:
		c.note(s.name, "in DataStage its rows leave in any order. Here they leave one link after the other")
	}
	c.deliverAll(s.outputs, columns)
	return nil
}

// union has the columns of its first part. It finds those of the others by their names.
func (c *converter) union(name string, groups []string, parts [][]column) []column {
	settings := &model.Union{}
	node, columns := c.add(name, settings), slices.Clone(parts[0])
	for i, part := range parts {
		settings.Groups = append(settings.Groups, model.Group{Name: groups[i]})
		for j, each := range columns {
			same, _ := findColumn(part, each.title)
			c.link(same, node, groups[i], each.name)
			columns[j].isNullable = each.isNullable || same.isNullable || same.title == ""
			if same.Base == each.Base && same.Type != each.Type && same.title != "" {
				columns[j].Type = model.Type{Base: each.Base} // The output link decides how much is kept.
			}
		}
	}
	for _, each := range columns {
		node.Ports = append(node.Ports, each.port())
	}
	return at(columns, node, "")
}

// number returns a setting as a part of an expression.
func (c *converter) number(s *stage, name, usual string) (string, error) {
	text := c.parameters.inSetting(cmp.Or(s.Properties.Get(name), usual))
	if !isNumberOrParameter(text) {
		return "", fmt.Errorf("its setting %q is not a number", name)
	}
	return text, nil
}

func isNumberOrParameter(text string) bool {
	return numberInSetting().MatchString(text) || mentionInSetting().FindString(text) == text && text != ""
}

var numberInSetting = lazyregexp.New(`^[-+]?\d{1,18}(\.\d{1,18})?$`)

func (c *converter) head(s *stage) error {
	count, noCount := c.number(s, "nrecs", "10")
	skip, noSkip := c.number(s, "skip", "0")
	period, noPeriod := c.number(s, "period", "1")
	if err := cmp.Or(noCount, noSkip, noPeriod, refuse(s.Properties, "part")); err != nil {
		return err
	}
	var tests []string
	number, last := "@INROWNUM", count
	if skip != "0" {
		number, tests = "@INROWNUM - "+skip, append(tests, "@INROWNUM > "+skip)
	}
	if period != "1" {
		last, tests = count+" * "+period, append(tests, fmt.Sprintf("Mod(%s - 1, %s) = 0", number, period))
	}
	if !s.Has("all") {
		tests = append(tests, number+" <= "+last)
	}
	c.notePartitions(s)
	c.deliverAll(s.outputs, c.keepWhere(s.name, s.inputs[0].offered(), strings.Join(tests, " And ")))
	return nil
}

// tail saves the rows, and at the last one fetches them all.
func (c *converter) tail(s *stage) error {
	count, err := c.number(s, "nrecs", "10")
	if err = cmp.Or(err, refuse(s.Properties, "part")); err != nil {
		return err
	}
	input, number := s.inputs[0], model.Type{Base: model.Bigint}
	node, settings := c.addTransformer(s.name, input.name, input.columns)
	settings.StageVariables = []model.Port{
		{Name: "svRows", Type: number, Expr: "SaveInputRecord()"}, {Name: "svIsLast", Type: number, Expr: "LastRow()"},
	}
	settings.Loop = &model.Loop{
		While: "svIsLast And @ITERATION <= svRows", Limit: math.MaxInt32,
		Variables: []model.Port{{Name: "lvRow", Type: number, Expr: "GetSavedInputRecord()"}},
	}
	output := model.TransformerOutput{Name: legalName(s.outputs[0].name), Constraint: "lvRow > svRows - " + count}
	c.notePartitions(s)
	c.deliverAll(s.outputs, addOutput(node, output, copies(input.name, input.offered())))
	return nil
}

// pivot is the older Pivot stage, in which a derivation lists the columns that become rows.
func (c *converter) pivot(s *stage) error {
	l, input := s.outputs[0], s.inputs[0].columns
	columns, lists := declaredColumns(l), [][]column{}
	for _, each := range columns {
		var list []column
		for title := range strings.SplitSeq(cmp.Or(each.derivation(), each.title), ",") {
			found, ok := findColumn(input, strings.TrimPrefix(strings.TrimSpace(title), s.inputs[0].name+"."))
			if !ok {
				return fmt.Errorf("its input has no column %q", strings.TrimSpace(title))
			}
			list = append(list, found)
		}
		lists = append(lists, list)
	}
	if columns == nil {
		return errors.New("its output link declares no columns")
	}
	node := c.add(s.name, &model.Normalizer{})
	for i, each := range columns {
		port := each.port()
		if len(lists[i]) == 1 {
			c.link(lists[i][0], node, "", port.Name)
		} else {
			port.Occurs = len(lists[i])
			for number, from := range lists[i] {
				c.link(from, node, "", fmt.Sprint(port.Name, "_in", number+1))
			}
		}
		node.Ports = append(node.Ports, port)
	}
	l.columns = at(columns, node, "")
	return nil
}
