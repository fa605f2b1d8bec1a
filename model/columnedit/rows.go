package columnedit

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// Keep keeps the rows whose value compares so with one that is written as the preview shows it.
// With [model.NotEqual] it keeps the NULLs too, since they are not that value.
func (c Column) Keep(op model.Comparison, text string) Action {
	return c.filter(func(name string, base model.Base) (string, error) {
		value, err := literal(text, base)
		operand := name
		if base == model.Time {
			operand = fmt.Sprintf("TO_CHAR(%s, '%s')", name, clockFormat)
		}
		if op == model.NotEqual {
			return fmt.Sprintf("ISNULL(%s) OR %s != %s", name, operand, value), err
		}
		return fmt.Sprintf("%s %s %s", operand, op, value), err
	})
}

// KeepNulls keeps only the rows in which the column is NULL.
func (c Column) KeepNulls() Action {
	return c.filter(func(name string, _ model.Base) (string, error) { return "ISNULL(" + name + ")", nil })
}

// ExcludeNulls drops the rows in which the column is NULL.
func (c Column) ExcludeNulls() Action {
	return c.filter(func(name string, _ model.Base) (string, error) { return "NOT ISNULL(" + name + ")", nil })
}

func (c Column) filter(condition func(name string, base model.Base) (string, error)) Action {
	return c.act(func(d *draft) (Outcome, error) {
		if err := d.extendOrInsert(d.nodeName(model.FilterKind.Prefix), &model.Filter{}, always); err != nil {
			return Outcome{}, err
		}
		added, err := condition(d.name(), d.at.Type().Base)
		if err != nil {
			return Outcome{}, err
		}
		var whole string
		err = d.change(func(n *model.Node) {
			filter := n.Settings.(*model.Filter)
			whole = both(filter.Condition, added)
			filter.Condition = whole
		})
		return d.outcome(model.At(model.FieldCondition), "keeps the rows where "+whole), err
	})
}

func always(model.End) bool { return true }

// both joins two conditions with AND. The second starts a line, which ends any comment in the first.
func both(first, second string) string {
	if tree, _ := syntax.Parse(first, syntax.Informatica); tree == nil {
		return strings.TrimSpace(first + "\n" + second)
	}
	return asOperand(strings.TrimSpace(first)) + "\nAND " + asOperand(second)
}

// asOperand puts parentheses around a condition that AND would otherwise tear apart.
func asOperand(condition string) string {
	tree, _ := syntax.Parse(condition, syntax.Informatica)
	if operation, ok := tree.(*syntax.Operation); !ok || operation.Operator != syntax.Or {
		return condition
	}
	text, span := []rune(condition), tree.Extent()
	return string(text[:span.From]) + "(" + string(text[span.From:span.To]) + ")" + string(text[span.To:])
}

// Sort sorts the rows by the column, with NULL last and without regard to case. Earlier keys then break the ties.
func (c Column) Sort(descending bool) Action {
	return c.act(func(d *draft) (Outcome, error) {
		keepsAll := func(end model.End) bool { return !end.Vertex.Settings.(*model.Sorter).Distinct }
		if err := d.extendOrInsert(d.nodeName(model.SorterKind.Prefix), &model.Sorter{}, keepsAll); err != nil {
			return Outcome{}, err
		}
		key := model.SortKey{Port: d.name(), Descending: descending, IgnoreCase: d.at.Type().Base == model.String}
		if descending {
			key.Nulls = model.NullsLast
		}
		var keys []string
		err := d.change(func(n *model.Node) {
			sorter := n.Settings.(*model.Sorter)
			others := slices.DeleteFunc(sorter.Keys, func(k model.SortKey) bool {
				return syntax.SameName(k.Port, key.Port)
			})
			sorter.Keys = slices.Insert(others, 0, key)
			for _, k := range sorter.Keys {
				direction := "ascending"
				if k.Descending {
					direction = "descending"
				}
				keys = append(keys, fmt.Sprintf("%q %s", k.Port, direction))
			}
		})
		return d.outcome(model.At(model.FieldKeys), "sorts by "+strings.Join(keys, ", then by ")), err
	})
}
