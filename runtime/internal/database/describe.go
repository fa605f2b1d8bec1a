package database

import (
	"context"
	"slices"

	"mapwright/model"
)

// Tables lists a database's tables and views, each as a mapping names it. Those that need no schema come first.
func Tables(ctx context.Context, at Location) ([]string, error) {
	return visit(ctx, at, browsing, func(s session) ([]string, error) {
		tables, err := s.tables(ctx)
		return tableNames(tables), err
	})
}

// Sketch is the ports that a table or a query suggests.
type Sketch struct {
	Ports []model.Port
	// Key names the ports of a table's primary key.
	Key []string
	// Bind is by position where names cannot tell a query's columns apart.
	Bind model.Binding
}

// Describe finds the columns of a table or a query. It reads a few rows only if some column has no declared type.
func Describe(ctx context.Context, at Location, source Source) (Sketch, error) {
	source.Limit = 100
	return visit(ctx, at, browsing, func(s session) (sketch Sketch, err error) {
		rows, err := source.open(ctx, s, nil)
		if err != nil {
			return sketch, err
		}
		defer rows.close(ctx)
		columns := rows.columns()
		var sample [][]cell
		if slices.ContainsFunc(columns, func(c column) bool { return c.declared == "" }) {
			if sample, err = rows.fetch(ctx, source.Limit); err != nil {
				return sketch, err
			}
		}
		names, types := namesOf(columns), make([]model.Type, len(columns))
		for i, c := range columns {
			if types[i] = c.suggested; c.declared == "" {
				types[i].Base = baseOf(sample, i)
			}
			if slices.Index(names, c.name) < i {
				sketch.Bind = model.BindByPosition
			}
		}
		sketch.Ports = model.PortsForColumns(names, types)
		for _, i := range keyOf(columns) {
			sketch.Key = append(sketch.Key, sketch.Ports[i].Name)
		}
		return sketch, nil
	})
}

// baseOf returns the type that holds what the rows have in one column.
func baseOf(rows [][]cell, index int) model.Base {
	base := model.String
	for _, row := range rows {
		switch row[index].kind {
		case nullCell:
		case exactCell:
			base = max(base, model.Bigint)
		case floatCell:
			base = model.Double
		default:
			return model.String
		}
	}
	return base
}
