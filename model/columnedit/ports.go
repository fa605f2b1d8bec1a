package columnedit

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
)

// Rename gives the column the nearest legal name to a text, from here to the targets.
func (c Column) Rename(text string) Action {
	return c.act(func(d *draft) (Outcome, error) {
		if err := d.ownPort(); err != nil {
			return Outcome{}, err
		}
		if err := model.RenameColumn(d.at.Vertex.ID, d.portID(), strings.TrimSpace(text))(d.mapping); err != nil {
			return Outcome{}, err
		}
		name := d.mapping.Node(d.at.Vertex.ID).Port(d.portID()).Name
		return d.outcome(d.portID().At(model.FieldName), fmt.Sprintf("has %q in place of %q", name, c.Name)), nil
	})
}

// Remove takes the column out of the rows, from here to the targets.
func (c Column) Remove() Action {
	return c.act(func(d *draft) (Outcome, error) {
		if len(d.columns()) == 1 {
			return Outcome{}, fmt.Errorf("%q is the only column, so it cannot be removed", c.Name)
		}
		if err := d.ownPort(); err != nil {
			return Outcome{}, err
		}
		err := model.RemoveColumn(d.at.Vertex.ID, d.portID())(d.mapping)
		clauses := []string{fmt.Sprintf("leaves out %q", c.Name)}
		for _, v := range d.graph.Vertices {
			switch left := len(d.mapping.Node(v.ID).Ports); {
			case !isTarget(v) || v == d.at.Vertex || left == len(v.Ports):
			case left == 0:
				return Outcome{}, fmt.Errorf("%q is the only column of %q, so it cannot be removed", c.Name, v.Name)
			default:
				clauses = append(clauses, fmt.Sprintf("%q no longer writes it", v.Name))
			}
		}
		return d.outcome(model.Place{}, strings.Join(clauses, ", and ")), err
	})
}

// ownPort moves the draft to a node in which the column has a port of its own.
func (d *draft) ownPort() error {
	if d.at.OwnsPort() {
		return nil
	}
	return d.add(model.InsertAt, cleanerName, &model.Expression{})
}

// columns lists the pins at the draft's site.
func (d *draft) columns() []model.End {
	var ends []model.End
	for pin := range d.at.Vertex.Pins {
		ends = append(ends, model.End{Vertex: d.at.Vertex, Pin: pin})
	}
	return slices.DeleteFunc(ends, func(end model.End) bool {
		column, ok := ColumnAt(end)
		return !ok || column.Site != d.column().Site
	})
}
