package conformance

import (
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

var nameInBraces = lazyregexp.New(`\{\w*\}`)

// script returns SQL that has a parameter for each port, with its value from a row.
// In the text, {} is the table and {NAME} a column.
func (s *scratch) script(field model.Field, sql string, p ports, row []string) (*database.Script, error) {
	sql = nameInBraces().ReplaceAllStringFunc(sql, func(name string) string {
		if name = name[1 : len(name)-1]; name == "" {
			name = s.table
		}
		return s.at.Driver().SQL.Quote(name)
	})
	script := &database.Script{
		SQL: model.SQL{Field: field, Text: sql, Setting: sql}, Node: &model.Node{}, Mapping: &model.Mapping{},
	}
	for _, port := range p {
		script.Mapping.Parameters = append(script.Mapping.Parameters, model.Parameter{Name: port.Name, Type: port.Type})
	}
	reader, err := connect.OpenRows(rows{row}.samples(), 0, model.File{}, p.fields())
	if err != nil {
		return nil, err
	}
	return script, eachBatch(reader, func(batch *value.Batch) error {
		script.Parameters = batch.Columns
		return nil
	})
}

func bindsParameters(s *scratch) error {
	p := ports{id, text, price, day, moment}
	wanted := []string{"9007199254740993", `it's a \' ?`, "1234567.89", "2024-03-05", "2024-03-05 10:00:00.25"}
	other := append([]string{"9007199254740992"}, wanted[1:]...)
	if err := s.insert(p, rows{wanted, other}); err != nil {
		return err
	}
	const where = ` WHERE {ID} = $$ID AND {TEXT_VALUE} = $$TEXT_VALUE AND {TEXT_VALUE} = '$$TEXT_VALUE'
		AND {PRICE} = $$PRICE AND {DATE_VALUE} = $$DATE_VALUE AND {DATETIME_VALUE} = $$DATETIME_VALUE`
	query, err := s.script(model.FieldQuery, "SELECT * FROM {}"+where, p, wanted)
	if err == nil {
		err = s.expectOf(database.Source{Script: query}, p, rows{wanted})
	}
	if err != nil {
		return err
	}
	deletion, err := s.script(model.FieldAfter, "DELETE FROM {}"+where, p, wanted)
	if err != nil {
		return err
	}
	err = s.inTransaction(func(t *database.Transaction) error {
		results, err := t.Run(*deletion)
		switch {
		case err != nil:
			return err
		case results[0].Changed != 1:
			return fmt.Errorf("a DELETE of one row counted %d", results[0].Changed)
		}
		return commit(t)
	})
	if err != nil {
		return err
	}
	return s.expect(p, rows{other})
}

func onlyReads(s *scratch) error {
	before := numbered(2, "kept")
	if err := s.insert(keyAndText, before); err != nil {
		return err
	}
	query, err := s.script(model.FieldQuery, "DELETE FROM {}", ports{id}, []string{"1"})
	if err != nil {
		return err
	}
	if _, err := s.read(database.Source{Script: query}, nil); err == nil {
		return errors.New("a DELETE was taken as a query")
	}
	return s.expect(keyAndText, before)
}
